import { isObject, type JsonObject, toPointer } from "../../document/json/value.ts";
import type { Finding } from "../../engine/finding.ts";
import { entryFinder, type ListedEntry } from "../../engine/inventory.ts";
import { emptyHistory, type EntryHistory } from "../../engine/scope.ts";
import type { CheckedManifest } from "../manifest/check_manifest.ts";
import { plainNameOf } from "../model/type_names.ts";
import { type Reach, reachOf, UNFOLLOWED } from "./entry_depth.ts";
import type { WalkOptions } from "./walk_options.ts";

export interface Walked {
  /** The target's own, then the catalogs that they link to. */
  manifests: readonly CheckedManifest[];
  /** For each manifest, by the entry's pointer. */
  histories?: ReadonlyMap<CheckedManifest, ReadonlyMap<string, EntryHistory>>;
}

const NARROWED: Reach = { verified: "nothing", notVerified: "--only left out the other checks" };

/** Every entry that a walk met. One that an earlier document has too is listed once, as it stands there. */
export function listEntries(walked: Walked, findings: readonly Finding[], options: WalkOptions): ListedEntry[] {
  const { manifests, histories } = walked;
  const { only } = options;
  const listed: ListedEntry[] = [];
  const repeats = new Set<ListedEntry>();
  const firstHolders = new Map<string, CheckedManifest>();

  function lower(entry: ListedEntry, fault: Pick<Finding, "rule" | "severity" | "isLowered">): void {
    if (only && !only.has(fault.rule)) return;
    if (fault.severity === "error" || fault.isLowered) entry.state = "failed";
    else if (fault.severity === "warning" && entry.state !== "failed") entry.state = "warnings";
  }

  for (const manifest of manifests) {
    const inlineCatalogs = new Set(manifest.lists.slice(1).map(({ pathOf }) => toPointer(pathOf(0).slice(0, -3))));
    for (const { entries, pathOf } of manifest.lists) {
      let index = 0;
      for (const written of entries) {
        const terms = isObject(written) ? written : {};
        const pointer = toPointer(pathOf(index++));
        const history = histories?.get(manifest)?.get(pointer);
        const unread = inlineCatalogs.has(pointer) ? undefined : whyUnread(terms, options);
        const entry = listedEntry(terms, manifest.source.name, pointer, only ? NARROWED : reachFrom(history, unread));
        for (const report of history?.reports ?? []) lower(entry, report);
        listed.push(entry);
        if (manifests.length === 1) continue;
        const key = JSON.stringify(
          entry.identifier ? [entry.identifier, entry.version, entry.type, entry.url] : [written],
        );
        if (!firstHolders.has(key)) firstHolders.set(key, manifest);
        else if (firstHolders.get(key) !== manifest) repeats.add(entry);
      }
    }
  }

  const faults = findings.filter(({ severity }) => severity !== "note");
  const entryOf = entryFinder(faults.length > 0 ? listed : []);
  for (const fault of faults) {
    // By its place alone: the histories hold what was found in artifacts.
    const entry = entryOf({ ...fault, entry: undefined });
    if (entry) lower(entry, fault);
  }
  return listed.filter((entry) => !repeats.has(entry));
}

function reachFrom(history: EntryHistory | undefined, unread: string | undefined): Reach {
  if (!history && unread) return { verified: "entry", notVerified: unread };
  return reachOf(history ?? emptyHistory(), unread);
}

function whyUnread({ url, data }: JsonObject, { mayFollow }: WalkOptions): string {
  if (typeof url === "string") return mayFollow ? "its artifact could not be checked" : UNFOLLOWED;
  return data === undefined ? "it names no artifact" : "its inline data could not be checked";
}

function textOf(term: unknown): string | undefined {
  return typeof term === "string" ? term : undefined;
}

function listedEntry(terms: JsonObject, document: string, pointer: string, reach: Reach): ListedEntry {
  return {
    identifier: textOf(terms.identifier),
    displayName: textOf(terms.displayName),
    type: textOf(terms.type),
    kind: typeof terms.type === "string" ? plainNameOf(terms.type) : undefined,
    version: textOf(terms.version),
    url: textOf(terms.url),
    description: textOf(terms.description),
    document,
    pointer,
    state: reach.verified === "nothing" ? "not-verified" : "passed",
    verified: reach.verified,
    notVerified: reach.notVerified,
  };
}
