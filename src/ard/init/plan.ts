import { hasArtifactName } from "../../artifacts/find_artifacts.ts";
import { formatBy } from "../../artifacts/known_formats.ts";
import { isObject, type JsonObject, member } from "../../document/json/value.ts";
import { parseUrl } from "../../io/http/url.ts";
import type { SiteFolder } from "../../io/site_folder.ts";
import { listed } from "../../text/phrases.ts";
import { publisherOf } from "../model/identifier.ts";
import { WELL_KNOWN } from "../model/well_known.ts";
import { identifierOf, isCatalogEntry, type Listing, subjectOf } from "./catalogs.ts";
import { withoutDuplicates } from "./duplicates.ts";
import { differences, entryFor, missingTerms } from "./entries.ts";
import { addressAfterMove, addressOf, identifierAfterMove } from "./former_base.ts";
import { movedArtifactOf } from "./moved_entries.ts";
import { isNamedAfter, pairAcrossHosts, pairDisplacedFiles, pairMovedFiles } from "./moved_files.ts";
import { identifiersFor, LOCAL_PUBLISHER } from "./naming.ts";
import type { Remark } from "./remark.ts";
import type { SiteArtifact } from "./site_artifacts.ts";
import { fileOfUrl } from "./site_paths.ts";

export interface Survey {
  site: SiteFolder;
  formerBase?: URL;
  publisher: string;
  artifacts: SiteArtifact[];
  /** Archives made for the skill index. They get no entry, but one that the owner wrote follows them. */
  packed: SiteArtifact[];
  listings: Listing[];
  /** Those of the owner's manifests at other paths. */
  olderEntries: unknown[];
  /** Files that could not be read as what they are. */
  brokenFiles: ReadonlySet<string>;
  /** Whether entries will be changed, and not only added. */
  updates: boolean;
  willExist(file: string): boolean;
  isExcluded(file: string): boolean;
}

/** What has become of an entry's file. `url` and `identifier` are given where they have to change. */
export interface Fate {
  file: string;
  artifact?: SiteArtifact;
  url?: string;
  identifier?: string;
  isGone?: boolean;
}

export interface EntryPlan {
  /** An entry for an endpoint or another site has none. */
  fates: Map<Listing, Fate>;
  added: JsonObject[];
  remarks: Remark[];
}

export function fileOfEntry(site: SiteFolder, entry: unknown): string | undefined {
  return fileOfUrl(site, member(entry, "url"), new URL(`.${WELL_KNOWN}`, site.base));
}

/** Compares the entries of a site's catalogs with the folder's artifacts. */
export async function planEntries(survey: Survey): Promise<EntryPlan> {
  const { site, publisher, artifacts, listings, updates } = survey;
  const artifactAt = new Map<string | undefined, SiteArtifact>(artifacts.map((each) => [each.file, each]));
  const { fates, lost } = locateFiles(survey, artifactAt);
  followDisplacedFiles(survey, fates);
  const listedFiles = new Set([...fates.values()].map(({ file }) => file));
  const inlineCards = new Set(
    listings.map(({ entry }) => [member(entry, "type"), member(member(entry, "data"), "name")])
      .filter(([, name]) => typeof name === "string").map((pair) => pair.join(" ")),
  );
  const isListed = ({ file, type, facts }: SiteArtifact): boolean =>
    listedFiles.has(file) || inlineCards.has(`${type} ${facts.name}`);
  const remarks: Remark[] = [];

  for (const candidates of lost.size > 0 ? [survey.packed, withoutDuplicates(site, artifacts, isListed).wanted] : []) {
    const seeking = new Map([...lost].filter(([, file]) => candidates !== survey.packed || !/\.md$/i.test(file)));
    for (const [listing, artifact] of pairMovedFiles(seeking, candidates)) {
      fates.set(listing, { file: artifact.file, artifact, url: respelled(listing, artifact.url) });
      listedFiles.add(artifact.file);
      lost.delete(listing);
    }
  }
  // An entry on another host may mean a file here too. It is not changed, and not doubled.
  const elsewhere = listings.filter((each) => !fates.has(each) && !lost.has(each));
  // With no entry on this host, the domain may have changed along with every path.
  const isNewHost = !survey.formerBase && !listings.some(({ file }) => file);
  const atOtherPaths = new Map(isNewHost ? pairAcrossHosts(elsewhere.filter(addressOf), artifacts) : []);
  for (const listing of elsewhere) {
    const { entry } = listing;
    const artifact = movedArtifactOf(site, entry, artifactAt) ?? atOtherPaths.get(listing);
    if (!artifact || listedFiles.has(artifact.file)) continue;
    remarks.push(movedRemark(entry, artifact, publisher));
    listedFiles.add(artifact.file);
  }

  const suspect = [...survey.brokenFiles].find((file) => !listedFiles.has(file));
  for (const [listing, file] of lost) {
    const say = (kind: Remark["kind"], advice: string) =>
      remarks.push({ kind, subject: subjectOf(listing.entry), text: `there is no ${file}; ${advice}` });
    const byHand = "remove the entry, unless your server makes that reply";
    if (!updates) say("gone", byHand);
    else if (mayBeEndpoint(listing, file)) say("to do", byHand);
    else if (suspect) say("gone", `the entry is kept until ${suspect} is repaired, since it may have moved there`);
    else fates.set(listing, { file, isGone: true });
  }

  const kept = listings.filter((listing) => !fates.get(listing)?.isGone);
  const taken = new Set(kept.map(({ entry }) => identifierOf(entry).toLowerCase()));
  if (updates) remarks.push(...followMove(survey, fates, taken));
  else remarks.push(...[...fates].flatMap(([listing, fate]) => staleRemarks(listing, fate, survey)));

  const packedListed = survey.packed.filter(isListed);
  const { wanted, remarks: duplicates } = withoutDuplicates(site, [...artifacts, ...packedListed], isListed);
  const detached = kept.filter((listing) => !fates.has(listing)).map(({ entry }) => entry);
  const fresh = await newEntries(survey, wanted, detached, taken);
  for (const entry of [...kept.map(({ entry }) => entry), ...fresh.added]) {
    const missing = missingTerms(entry);
    if (missing.length > 0) {
      remarks.push({ kind: "to do", subject: subjectOf(entry), text: `write ${listed(missing)}` });
    }
  }
  return { fates, added: fresh.added, remarks: [...remarks, ...fresh.remarks, ...duplicates] };
}

/** Finds each entry's file at its address, or at the same path below the site's former address. */
function locateFiles(
  { site, listings, formerBase, willExist, isExcluded }: Survey,
  artifactAt: ReadonlyMap<string | undefined, SiteArtifact>,
): { fates: Map<Listing, Fate>; lost: Map<Listing, string> } {
  const fates = new Map<Listing, Fate>();
  const lost = new Map<Listing, string>();
  for (const listing of listings) {
    const moved = addressAfterMove(site, listing, formerBase);
    const movedFile = moved && site.fileAt(moved);
    const file = [listing.file, movedFile].find((each) => each && willExist(each));
    if (file) {
      const url = moved && file === movedFile ? respelled(listing, moved) : undefined;
      // A page, such as the index.html of an endpoint's folder, is not what the entry stands for.
      if (!url || !file.endsWith("/index.html")) fates.set(listing, { file, artifact: artifactAt.get(file), url });
      continue;
    }
    const missing = listing.file ?? movedFile;
    // A registry, or an address such as /api/mcp, is answered by a program and never had a file.
    if (!missing || !hasArtifactName(missing) && !isSkillEntry(listing, missing)) continue;
    if (!/registry/i.test(String(member(listing.entry, "type"))) && !isExcluded(missing)) lost.set(listing, missing);
  }
  return { fates, lost };
}

/** An entry follows its resource even where another one has taken its path. */
function followDisplacedFiles({ site, artifacts }: Survey, fates: Map<Listing, Fate>): void {
  const displaced = new Map<Listing, SiteArtifact>();
  for (const [listing, { artifact }] of fates) {
    if (artifact?.facts.name && !isNamedAfter(listing.entry, artifact)) displaced.set(listing, artifact);
  }
  if (displaced.size === 0) return;
  const listedFiles = new Set([...fates.values()].map(({ file }) => file));
  const { wanted } = withoutDuplicates(site, artifacts, ({ file }) => listedFiles.has(file));
  const moves = new Map(pairDisplacedFiles(displaced, wanted));
  const occupied = new Set([...fates].filter(([listing]) => !moves.has(listing)).map(([, { file }]) => file));
  for (const [listing, artifact] of moves) {
    if (occupied.has(artifact.file)) continue;
    fates.set(listing, { file: artifact.file, artifact, url: respelled(listing, artifact.url) });
  }
}

/** An index may list a skill under any name. */
function isSkillEntry({ entry }: Listing, file: string): boolean {
  return /\.md$/i.test(file) && formatBy("writtenAs", String(member(entry, "type")))?.word === "skill";
}

/** Only what init could have listed itself is surely a file. */
function mayBeEndpoint(listing: Listing, file: string): boolean {
  const isKnown = isCatalogEntry(listing.entry) || formatBy("writtenAs", String(member(listing.entry, "type")));
  return !isKnown || !/\.\w+$/.test(file) || /^\?(?!v(ersion)?=)/.test(addressOf(listing)!.search);
}

/** A new address in the manner of the old: with its query and fragment, and with no host if it had none. */
function respelled(listing: Listing, url: URL): string {
  const { search, hash } = addressOf(listing)!;
  const isRelative = !parseUrl(String(member(listing.entry, "url")).trim());
  return (isRelative ? "" : url.origin) + url.pathname + search + hash;
}

/** Gives the entries that move with the site its publisher, and names those that stay behind. */
function followMove(
  { site, formerBase, publisher, listings }: Survey,
  fates: Map<Listing, Fate>,
  taken: Set<string>,
): Remark[] {
  if (!formerBase) return [];
  const remarks: Remark[] = [];
  const others = new Set(taken);
  for (const listing of listings) {
    const fate = fates.get(listing);
    if (!fate && !listing.file && addressAfterMove(site, listing, formerBase)) {
      const text =
        `it is no file of the folder, so it keeps its address on ${formerBase.host}; change it if that moved too`;
      remarks.push({ kind: "to do", subject: subjectOf(listing.entry), text });
    }
    const identifier = fate?.url && identifierAfterMove(listing.entry, formerBase, publisher);
    if (!identifier || others.has(identifier.toLowerCase())) continue;
    fate.identifier = identifier;
    taken.add(identifier.toLowerCase());
  }
  return remarks;
}

/** What a run without --update says in place of a change. */
function staleRemarks({ entry, file }: Listing, { artifact, url }: Fate, { publisher, willExist }: Survey): Remark[] {
  if (!artifact) return [];
  const subject = subjectOf(entry);
  if (!url || file === artifact.file) {
    return differences(entry, artifact).map((text) => ({ kind: "changed", subject, text }));
  }
  const gone: Remark[] = file && !willExist(file)
    ? [{ kind: "gone", subject, text: `there is no ${file}; --update follows the move` }]
    : [];
  return [movedRemark(entry, artifact, publisher), ...gone];
}

/** `detached` are the entries with no file here. One that has the identifier of a new entry stands for its file. */
async function newEntries(
  { site, publisher, olderEntries }: Survey,
  wanted: SiteArtifact[],
  detached: unknown[],
  taken: Set<string>,
): Promise<{ added: JsonObject[]; remarks: Remark[] }> {
  const keyOf = (entry: unknown): string =>
    `${identifierOf(entry).replace(`:${LOCAL_PUBLISHER}:`, `:${publisher}:`)} ${member(entry, "type")}`;
  const namesakes = new Map(detached.map((entry) => [keyOf(entry), entry]));
  const isFree = (identifier: string): boolean => !taken.has(identifier.toLowerCase());
  const olderAt = new Map(olderEntries.map((entry) => [fileOfEntry(site, entry), entry]));
  const added: JsonObject[] = [];
  const remarks: Remark[] = [];
  for (const artifact of wanted) {
    const candidates = await identifiersFor(artifact, publisher, site.base);
    const key = candidates.map((each) => `${each} ${artifact.type}`).find((each) => namesakes.has(each));
    if (key) {
      remarks.push(movedRemark(namesakes.get(key), artifact, publisher));
      namesakes.delete(key);
      continue;
    }
    let identifier = candidates.find(isFree);
    for (let copy = 2; !identifier; copy++) identifier = [`${candidates.at(-1)}-${copy}`].find(isFree);
    const older = olderAt.get(artifact.file);
    const isReusable = isObject(older) && identifierOf(older) !== "" && isFree(identifierOf(older));
    const entry = isReusable ? older : entryFor(artifact, identifier);
    taken.add(identifierOf(entry).toLowerCase());
    added.push(entry);
    remarks.push({ kind: "added", subject: subjectOf(entry), text: `${artifact.file}, ${artifact.format.title}` });
  }
  return { added, remarks };
}

/** Under the site's own publisher, another host may be meant, such as that of a CDN. A trial has its own remark. */
function movedRemark(entry: unknown, { file, url }: SiteArtifact, publisher: string): Remark {
  const subject = subjectOf(entry);
  const text = `it seems to mean ${file}, which was not added; that file's url is ${url.href}`;
  const stated = publisherOf(subject)?.toLowerCase();
  const isSameHost = parseUrl(String(member(entry, "url")).trim(), url)?.origin === url.origin;
  if (stated === publisher && isSameHost) return { kind: "changed", subject, text, isFault: true };
  if (stated === publisher || [stated, publisher].includes(LOCAL_PUBLISHER)) return { kind: "changed", subject, text };
  const advice =
    `if the site has moved, write that url and the publisher ${publisher}, or else add an entry for the file`;
  return { kind: "changed", subject, text: `${text}; ${advice}`, isFault: true };
}
