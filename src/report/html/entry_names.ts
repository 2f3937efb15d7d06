import type { Finding } from "../../engine/finding.ts";
import { entryFinder, type ListedEntry } from "../../engine/inventory.ts";
import type { TargetResult } from "../../engine/result.ts";
import { quote } from "../../text/phrases.ts";
import { entryName } from "./plain_names.ts";

/** Turns the pointers and identifiers by which checks know entries into the names by which people do. */
export interface EntryNamer {
  entryOf: (finding: Finding) => ListedEntry | undefined;
  ofIdentifier: (identifier: string) => string;
  /** A sentence of a finding, with a name for each pointer to an entry in it. */
  reworded: (finding: Finding, sentence: string) => string;
}

// A pointer stands alone; the same characters inside a URL or a quoted value are the target's own.
const ENTRY_POINTER = /(?<=^|[\s(])((?:\/data)?\/entries\/\d+)+(?=$|[\s),.;:/])/g;

export function entryNamer({ entries = [] }: Pick<TargetResult, "entries">): EntryNamer {
  const entryOf = entryFinder(entries);
  return {
    entryOf,
    ofIdentifier(identifier: string): string {
      const entry = entryOf({ entry: identifier });
      return entry ? entryName(entry) : identifier;
    },
    reworded: (finding, sentence) =>
      sentence.replace(ENTRY_POINTER, (pointer) => {
        const entry = entryOf({ ...finding, pointer, entry: undefined });
        return entry?.pointer === pointer ? `the entry ${quote(entryName(entry))}` : pointer;
      }),
  };
}
