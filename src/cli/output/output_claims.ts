import { fileIdentity, STDIN } from "../../io/files.ts";
import { UsageError } from "../usage/command.ts";

/** The files that this run will write, by the flag that names each. */
const claims = new Map<string, string>();

export function claimOutput(flag: string, path: string): void {
  claims.set(flag, path);
}

export function flagClaiming(path: string): string | undefined {
  return [...claims].find(([, claimed]) => claimed === path)?.[0];
}

/** Refuses if the output of `flag` is one of the `used` files, under whatever name. */
export function refuseOverwrite(flag: string, used: Iterable<string>): void {
  const identity = fileIdentity(claims.get(flag)!);
  if (identity === undefined) return;
  for (const path of used) {
    if (fileIdentity(path === STDIN ? "/dev/stdin" : path) !== identity) continue;
    const name = path === STDIN ? "standard input" : path;
    throw new UsageError(`--${flag} would overwrite ${name}, which this run also uses. Name another file.`);
  }
}

/** Refuses if `path`, which `usedBy` names, is the output of another flag. */
export function refuseIfOutput(path: string, usedBy: string): void {
  for (const flag of claims.keys()) if (flag !== usedBy) refuseOverwrite(flag, [path]);
}
