import { formatBy } from "../../artifacts/known_formats.ts";
import { applyEdits } from "../../document/edits.ts";
import { member } from "../../document/json/value.ts";
import { IoFailure } from "../../io/failure.ts";
import { type FoundFile, inFolder, statIfThere } from "../../io/files.ts";
import type { SiteFolder } from "../../io/site_folder.ts";
import { count } from "../../text/phrases.ts";
import { PREDECESSOR, WELL_KNOWN } from "../model/well_known.ts";
import { appendEntries } from "./append_entries.ts";
import { identifierOf, type Listing, readCatalogs } from "./catalogs.ts";
import { addressAfterMove, addressOf, findFormerBase } from "./former_base.ts";
import { GitIgnoredFiles } from "./git_ignored.ts";
import { withSkillsIndex } from "./index_step.ts";
import { manifestFaults } from "./manifest_faults.ts";
import { choosePublisher, isFromTrial, LOCAL_PUBLISHER } from "./naming.ts";
import { fileOfEntry, planEntries } from "./plan.ts";
import { planPredecessorCopy } from "./predecessor_copy.ts";
import type { Remark } from "./remark.ts";
import { pinnedFiles, reviseCatalogs } from "./revise_catalogs.ts";
import { findSiteArtifacts } from "./site_artifacts.ts";
import { applyWrites, type Write } from "./site_writes.ts";
import { isPackedArchive } from "./skills_index/places.ts";
import { EMPTY_MANIFEST, parseManifest, readManifest, readOtherManifests } from "./stored_manifest.ts";

export interface InitOptions {
  /** "add" only appends entries, and "check" plans an update without writing it. */
  mode: "add" | "update" | "check";
  wantsSkillsIndex: boolean;
  /** The address in the configuration, which a flag may have overridden. It ends in a slash. */
  savedBase?: URL;
  isExcluded(path: string, isFolder: boolean): boolean;
}

export interface InitResult {
  file: string;
  outcome: "created" | "updated" | "unchanged" | "nothing to list" | "signed";
  entryCount: number;
  remarks: Remark[];
  /** Every file that is written or removed, the manifest among them. */
  changedFiles: string[];
  /** Those that were added or changed. */
  writtenEntries?: unknown[];
  /** The site's address before it moved. */
  formerBase?: URL;
  /** What a signed manifest lacks. */
  entriesToAdd?: unknown[];
}

/** Writes a site's manifest, or brings it in line with the folder. Nothing is written until all is planned. */
export async function initSite(
  site: SiteFolder,
  files: Iterable<FoundFile>,
  options: InitOptions,
): Promise<InitResult> {
  const { mode, isExcluded } = options;
  const updates = mode !== "add";
  const file = inFolder(site.path, WELL_KNOWN.slice(1));
  const current = await readManifest(file);
  const others = await readOtherManifests(site.path, !current);
  const start = { ...current ?? others.at(0) ?? EMPTY_MANIFEST, file };
  const publisher = await publisherFor(site, start.entries, file);
  const olderEntries = others.flatMap((other) => other.entries);
  const filesOf = (list: unknown[]): (string | undefined)[] => list.map((entry) => fileOfEntry(site, entry));

  // Until it is known whether the site has moved, any address may mean the file at the same path here.
  const possibleFile = (listing: Listing): string | undefined =>
    listing.file ?? fileOfEntry(site, { url: addressOf(listing)?.pathname });
  const possible = (await readCatalogs(site, start, possibleFile)).catalogs.flatMap(({ listings }) => listings);
  const listedSkills = possible.filter(isSkillListing).flatMap((listing) => possibleFile(listing) ?? []);
  const ignored = new GitIgnoredFiles(site);
  const hasEntry = new Set(listedSkills);
  const sources = [...files].filter(({ path }) => !isPackedArchive(path) || hasEntry.has(path));
  const surveyed = await findSiteArtifacts(site, sources, listedSkills);
  const formerBase = findFormerBase(site, possible, surveyed.artifacts, publisher, options.savedBase);
  const fileNow = (listing: Listing): string | undefined =>
    fileOfEntry(site, { url: addressAfterMove(site, listing, formerBase)?.href }) ?? listing.file;
  const { catalogs, remarks: catalogRemarks } = await readCatalogs(site, start, fileNow);
  const listings = catalogs.flatMap((catalog) => catalog.listings);
  const listedFiles = new Set([...listings.map(fileNow), ...filesOf(olderEntries)]);

  const folder = await withSkillsIndex(site, ignored.withoutPrivate(surveyed, listedFiles), {
    isAsked: options.wantsSkillsIndex,
    updates,
    isExcluded,
    formerBase,
    pinned: pinnedFiles(catalogs),
    listedFiles,
  });
  const brokenFiles = new Set(folder.remarks.filter(({ kind }) => kind === "broken").map(({ subject }) => subject));
  const written = new Set(folder.writes.map(({ path }) => path));
  const removed = new Set(updates ? folder.removals : []);
  const plan = await planEntries({
    ...folder,
    site,
    formerBase,
    publisher,
    listings,
    olderEntries,
    brokenFiles,
    updates,
    willExist: (path) => written.has(path) || (!removed.has(path) && statIfThere(path)?.isFile === true),
    isExcluded: (path) => isExcluded(path, false),
  });
  const revision = await reviseCatalogs(site, catalogs, updates ? plan.fates : new Map(), {
    planned: folder.writes,
    brokenFiles,
  });
  let remarks = [
    ...catalogRemarks,
    ...folder.remarks,
    ...revision.remarks,
    ...plan.remarks,
    ...ignored.remarksOnAdded(filesOf(plan.added)),
  ];

  const hasNew = plan.added.length > 0;
  const untouched = { file, entryCount: start.entries.length, changedFiles: [] };
  if (!current && !hasNew && start.entries.length === 0) return { ...untouched, outcome: "nothing to list", remarks };
  if (hasNew && start.isSigned) {
    remarks = remarks.filter(({ kind }) => !["added", "updated", "removed"].includes(kind));
    return {
      ...untouched,
      file: current ? file : others[0].file,
      outcome: "signed",
      remarks,
      entriesToAdd: plan.added,
    };
  }

  const revisedBytes = revision.writes.find(({ path }) => path === file)?.bytes;
  let final = revisedBytes ? await parseManifest(file, revisedBytes) : start;
  if (hasNew) final = await parseManifest(file, applyEdits(final.bytes, [appendEntries(final.text, plan.added)]));
  const outcome = !current ? "created" : final === start ? "unchanged" : "updated";
  const copy = updates ? await planPredecessorCopy(site, start, final) : { writes: [], remarks: [] };
  const writes: Write[] = [
    ...folder.writes,
    ...revision.writes.filter(({ path }) => path !== file),
    ...copy.writes,
    ...outcome === "unchanged" ? [] : [{ path: file, bytes: final.bytes, before: current?.bytes }],
  ];
  const unrevised = listings.filter((listing) => !revision.revised.has(listing));
  const stillListed = new Set(unrevised.map(fileNow));
  const removals = folder.removals.filter((path) => !stillListed.has(path));
  if (mode !== "check") applyWrites(writes, removals);
  const asBefore = new Set(unrevised.map(({ entry }) => identifierOf(entry)));
  const writtenEntries = mode === "check" ? [] : final.entries.filter((entry) => !asBefore.has(identifierOf(entry)));

  for (const other of outcome === "unchanged" ? [] : others) {
    if (updates && other.file.endsWith(PREDECESSOR)) continue;
    const relation = !current && other === others[0] ? "were copied to" : "may now differ from";
    remarks.push({
      kind: "to do",
      subject: other.file,
      text: `its entries ${relation} ${file}; keep the two the same`,
    });
  }
  remarks.push(
    ...copy.remarks,
    ...await manifestFaults(file, final.bytes),
    ...addressRemarks(site.base, final.entries, file),
  );
  const changedFiles = [...writes.map(({ path }) => path), ...removals];
  return { file, outcome, entryCount: final.entries.length, remarks, changedFiles, writtenEntries, formerBase };
}

function isSkillListing({ entry }: Listing): boolean {
  return formatBy("writtenAs", String(member(entry, "type")))?.word === "skill";
}

async function publisherFor(site: SiteFolder, entries: unknown[], file: string): Promise<string> {
  const publisher = await choosePublisher(site.base, entries.filter((entry) => fileOfEntry(site, entry)));
  if (typeof publisher === "string") return publisher;
  throw new IoFailure(
    "refused",
    `${site.base.hostname} ${publisher.problem}, so it cannot be your publisher. Give a --base-url on your own ` +
      `domain, or write one entry for this site in ${file} as urn:air:<your-domain>:<name>, and init will follow it.`,
  );
}

function addressRemarks(base: URL, entries: unknown[], subject: string): Remark[] {
  const texts: string[] = [];
  const trials = entries.filter(isFromTrial).length;
  if (trials > 0) {
    texts.push(
      `${LOCAL_PUBLISHER} and local addresses are for local trials; write your domain before you publish, in the ` +
        `identifier and url of ${count(trials, "entry", "entries")}`,
    );
  }
  if (base.pathname !== "/") {
    texts.push(
      `consumers look only at the host's root; serve a copy at ${base.origin}${WELL_KNOWN}, or add ` +
        `<link rel="ard" href="${base.href}${WELL_KNOWN.slice(1)}"> to the home page`,
    );
  }
  return texts.map((text) => ({ kind: "to do", subject, text }));
}
