import { applyEdits } from "../../document/edits.ts";
import { member } from "../../document/json/value.ts";
import { attempt, IoFailure } from "../../io/failure.ts";
import { readFoundFile } from "../../io/files.ts";
import type { SiteFolder } from "../../io/site_folder.ts";
import type { Bytes } from "../../io/streams.ts";
import type { Catalog, Listing } from "./catalogs.ts";
import { editsFor, type JsonChange } from "./json_changes.ts";
import type { Fate } from "./plan.ts";
import type { Remark } from "./remark.ts";
import { pinsContent, reviseEntry } from "./revisions.ts";
import type { Write } from "./site_writes.ts";

export interface RevisedCatalogs {
  /** Those that change, each after the ones that it lists. */
  writes: Write[];
  remarks: Remark[];
  revised: Set<Listing>;
}

/** The files whose bytes a signature vouches for, through one digest or a chain of them. */
export function pinnedFiles(catalogs: Catalog[]): Set<string | undefined> {
  const pinned = new Set<string | undefined>();
  for (const { file, listings } of catalogs.toReversed()) {
    for (const listing of listings) {
      if (pinsContent(listing) || (pinned.has(file) && member(listing.entry, "digest"))) pinned.add(listing.file);
    }
  }
  return pinned;
}

/** `planned` are the files that will have been written before any catalog. */
export async function reviseCatalogs(
  site: SiteFolder,
  catalogs: Catalog[],
  fates: ReadonlyMap<Listing, Fate>,
  { planned, brokenFiles }: { planned: Write[]; brokenFiles: ReadonlySet<string> },
): Promise<RevisedCatalogs> {
  const result: RevisedCatalogs = { writes: [], remarks: [], revised: new Set() };
  const pinned = pinnedFiles(catalogs);
  const contents = new Map(planned.map(({ path, bytes }) => [path, bytes]));
  // In a ring of catalogs, no digest can be right.
  const unsettled = new Set(catalogs.map(({ file }) => file));
  async function contentOf(file: string): Promise<Bytes | undefined> {
    if (contents.has(file)) return contents.get(file);
    if (brokenFiles.has(file) || unsettled.has(file) || !site.contains(file)) return undefined;
    const bytes = await attempt(readFoundFile(file));
    if (!(bytes instanceof IoFailure)) return bytes;
    result.remarks.push({ kind: "broken", subject: file, text: bytes.message });
  }

  for (const { file, listings, bytes: before, text } of catalogs) {
    const changes: JsonChange[] = [];
    for (const listing of listings.filter((each) => fates.has(each))) {
      const revision = await reviseEntry(listing, fates.get(listing)!, contentOf, pinned.has(file));
      changes.push(...revision.changes);
      result.remarks.push(...revision.remarks);
      if (revision.changes.length > 0) result.revised.add(listing);
    }
    const bytes = applyEdits(before, editsFor(text, changes));
    if (changes.length > 0) result.writes.push({ path: file, bytes, before });
    contents.set(file, bytes);
    unsettled.delete(file);
  }
  return result;
}
