import type { Finding } from "./finding.ts";

/** What became of a target, whatever the gate makes of it. Totals and charts list these in this order. */
export const STANDINGS = [
  "conforming",
  "broken",
  "publishes-nothing",
  "blocked",
  "unreachable",
  "not-verified",
] as const;
export type Standing = typeof STANDINGS[number];

/** The furthest that the checks of an entry came: its own terms, the artifact that it names, or its signature too. */
export type Depth = "nothing" | "entry" | "artifact" | "signature";

/** One thing that a target offers. */
export interface ListedEntry {
  identifier?: string;
  displayName?: string;
  type?: string;
  /** What that type is called in plain words, such as "MCP server". */
  kind?: string;
  version?: string;
  /** Absent when the artifact is inline. */
  url?: string;
  description?: string;
  /** Where the entry is written. */
  document: string;
  pointer: string;
  /** From the findings on it and on its artifact, also those that are ignored or baselined. Under --only, none passes. */
  state: "passed" | "warnings" | "failed" | "not-verified";
  verified: Depth;
  /** Why the checks came no further, when there was more to check. */
  notVerified?: string;
}

type Clues = Pick<Finding, "document" | "pointer" | "entry" | "subject">;

/** Gives the entry that a finding is about. */
export function entryFinder(entries: readonly ListedEntry[]): (finding: Clues) => ListedEntry | undefined {
  // Made when first needed, since a long list takes time to index.
  let byPlace: Map<string | undefined, Map<string, ListedEntry[]>> | undefined;
  let byIdentifier: Map<string | undefined, ListedEntry> | undefined;
  return ({ document, pointer, entry, subject }) => {
    byPlace ??= new Map(
      [...Map.groupBy(entries, (each) => each.document)].map((
        [name, own],
      ) => [name, Map.groupBy(own, (each) => each.pointer)]),
    );
    const byPointer = byPlace.get(document);
    // The innermost entry first, since catalogs nest.
    for (let at = pointer; at !== undefined; at = at === "" ? undefined : at.slice(0, at.lastIndexOf("/"))) {
      const found = byPointer?.get(at);
      // Two scripts in one page may each have an entry at this pointer.
      if (found) return found.find(({ identifier }) => identifier === subject) ?? found[0];
    }
    if (entry === undefined) return undefined;
    byIdentifier ??= new Map(entries.map((each) => [each.identifier, each]));
    return byIdentifier.get(entry);
  };
}
