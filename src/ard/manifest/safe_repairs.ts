/** Keeps repairs from doing harm that the check of one term cannot see. */
import type { Complaint } from "../../document/document.ts";
import { member, type Sequence } from "../../document/json/value.ts";
import { LEFT_FOR_SIGNER } from "../../document/repair_rounds.ts";
import { withoutSlips } from "../model/identifier.ts";
import { sharedValues, versionClashes } from "./checks/identifier_unique.ts";

/** The identifier that an entry has once this fault is repaired, if the repair changes it. */
export function identifierAfter(fault: Complaint, entry: unknown): unknown {
  const { path, atKey, replacement } = fault;
  if (replacement === undefined || path.length !== 1) return undefined;
  if (atKey) return replacement === "identifier" ? member(entry, path[0]) : undefined;
  return path[0] === "identifier" ? replacement : undefined;
}

export interface IdentifierRepair {
  identifier: unknown;
  fault: Complaint;
}

type IdentifierRepairs = ReadonlyMap<number, IdentifierRepair>;

function withdraw(fault: Complaint): void {
  fault.replacement = fault.rewrite = undefined;
}

/** Withdraws a repair, and says why. */
export function leaveToSigner(fault: Complaint): void {
  withdraw(fault);
  fault.fix += LEFT_FOR_SIGNER;
}

/** Withdraws each repair that would leave two entries under one identifier, whichever other repairs are made. */
export function withdrawCollisions(repairs: IdentifierRepairs, written: readonly unknown[], entries: Sequence): void {
  if (repairs.size === 0) return;
  const certain = new Map([...repairs].filter(([, { fault }]) => !fault.isSuggested));
  for (const made of certain.size === repairs.size ? [certain] : [certain, repairs]) {
    if (made.size === 0) continue;
    const after = written.map((old, index) => {
      const identifier = made.get(index)?.identifier ?? old;
      return typeof identifier === "string" ? withoutSlips(identifier) : identifier;
    });
    for (const [, indexes] of sharedValues(after)) {
      if (!indexes.some((index) => made.has(index))) continue;
      const wereAlike = indexes.every((index) => made.has(index) && written[index] === written[indexes[0]]);
      if (wereAlike && written[indexes[0]] !== undefined && versionClashes(indexes, entries).length === 0) continue;
      for (const fault of indexes.flatMap((index) => made.get(index)?.fault ?? [])) {
        if (made !== certain && !fault.isSuggested) continue;
        withdraw(fault);
        fault.fix += ", but another entry would have the same identifier: rename one of them";
      }
    }
  }
}

/** The entries that share an identifier are versions of one resource, so they all get the same suggestion or none. */
export function withdrawSplits(repairs: IdentifierRepairs, written: readonly unknown[]): void {
  if (![...repairs.values()].some(({ fault }) => fault.isSuggested)) return;
  for (const [identifier, indexes] of sharedValues(written)) {
    const faults = indexes.map((index) => repairs.get(index)?.fault);
    if (identifier === undefined || new Set(faults.map((fault) => fault?.replacement)).size === 1) continue;
    for (const fault of faults) if (fault?.isSuggested) withdraw(fault);
  }
}
