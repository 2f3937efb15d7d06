import { takeApart } from "../options/secrets.ts";

/** A target's place among those that differ from it only in their secrets. */
export interface Twin {
  ordinal: number;
  of: number;
}

/**
 * By typed name, for the targets that have twins. They are told apart by their order, because a digest would let a
 * weak password be guessed, and would change whenever a token is renewed.
 */
export function twinsAmong(typedNames: readonly string[]): Map<string, Twin> {
  const twins = new Map<string, Twin>();
  if (!typedNames.some((typed) => /[@?]/.test(typed))) return twins;
  const targets = typedNames.map((typed) => {
    const { address, userInformation, query } = takeApart(typed);
    return { typed, address, secret: userInformation || query ? `${userInformation}\n${query}` : "" };
  });
  for (const group of Map.groupBy(targets, ({ address }) => address).values()) {
    // The one with no secret comes first, and so keeps its plain name.
    const ordinals = new Map<string, number>(group.some(({ secret }) => !secret) ? [["", 1]] : []);
    for (const { secret } of group) if (!ordinals.has(secret)) ordinals.set(secret, ordinals.size + 1);
    if (ordinals.size === 1) continue;
    for (const { typed, secret } of group) twins.set(typed, { ordinal: ordinals.get(secret)!, of: ordinals.size });
  }
  return twins;
}
