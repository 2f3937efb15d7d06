import { count } from "../../../text/phrases.ts";
import type { Walk } from "../client/checked_client.ts";
import { type Exchange, Unverifiable } from "../client/connection.ts";
import { sampleOf } from "../client/paged_reply.ts";
import type { Suspicion } from "./comparison.ts";

/** The entries that a request gave, or that follow from what other requests gave. */
export interface EntrySet {
  identifiers: string[];
  /** No further page and no cap can hide more of them. */
  isWhole: boolean;
  exchanges: Exchange[];
}

export function entrySet({ items, pages }: Pick<Walk, "items" | "pages">, isWhole: boolean): EntrySet {
  const identifiers = [...new Set(items.map(({ identifier }) => identifier))];
  return { identifiers, isWhole, exchanges: [pages[0].exchange] };
}

export function union(...sets: EntrySet[]): EntrySet {
  return {
    identifiers: [...new Set(sets.flatMap(({ identifiers }) => identifiers))],
    isWhole: sets.every(({ isWhole }) => isWhole),
    exchanges: sets.flatMap(({ exchanges }) => exchanges),
  };
}

export function intersection(a: EntrySet, b: EntrySet): EntrySet {
  return { ...union(a, b), identifiers: a.identifiers.filter((identifier) => b.identifiers.includes(identifier)) };
}

/**
 * How `found` differs from `owed`, which `source` puts in words: "each value gives on its own". An entry counts as
 * absent only from a whole set. With `among`, only its entries count, since others may lie below a cutoff.
 */
export function difference(
  message: string,
  found: EntrySet,
  owed: EntrySet,
  source: string,
  among?: EntrySet,
): Suspicion | undefined {
  const onlyIn = (set: EntrySet, other: EntrySet): string[] =>
    set.identifiers.filter((each) => !other.identifiers.includes(each) && (among?.identifiers.includes(each) ?? true));
  const suspicion = (detail: string): Suspicion => ({
    message,
    expected: `the ${count(owed.identifiers.length, "entry", "entries")} that ${source}`,
    actual: `${count(found.identifiers.length, "entry", "entries")}, ${detail}`,
    exchanges: [...owed.exchanges, ...found.exchanges],
  });
  const [missing, extra] = [onlyIn(owed, found), onlyIn(found, owed)];
  if (extra.length > 0 && owed.isWhole) return suspicion(`among them ${sampleOf(extra)}`);
  if (missing.length === 0) return undefined;
  if (!found.isWhole) throw new Unverifiable("a set was too large to compare");
  return suspicion(`without ${sampleOf(missing)}`);
}
