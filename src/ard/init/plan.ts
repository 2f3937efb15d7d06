import { hasArtifactName } from "../../artifacts/find_artifacts.ts";
import { isObject, type JsonObject, member } from "../../document/json/value.ts";
import { statIfThere } from "../../io/files.ts";
import { parseUrl } from "../../io/http/url.ts";
import type { SiteFolder } from "../../io/site_folder.ts";
import { listed } from "../../text/phrases.ts";
import { publisherOf, withoutSlips } from "../model/identifier.ts";
import { WELL_KNOWN } from "../model/well_known.ts";
import { withoutDuplicates } from "./duplicates.ts";
import { differences, entryFor, missingTerms } from "./entries.ts";
import { formerBaseOf, formerFileOf, movedArtifactOf } from "./moved_entries.ts";
import { identifiersFor, LOCAL_PUBLISHER } from "./naming.ts";
import type { Remark } from "./remark.ts";
import type { SiteArtifact } from "./site_artifacts.ts";
import { fileOfUrl } from "./site_paths.ts";

export interface Survey {
  site: SiteFolder;
  publisher: string;
  artifacts: SiteArtifact[];
  entries: unknown[];
  /** Those of the owner's manifests at other paths. */
  olderEntries: unknown[];
}

export function fileOfEntry(site: SiteFolder, entry: unknown): string | undefined {
  return fileOfUrl(site, member(entry, "url"), new URL(`.${WELL_KNOWN}`, site.base));
}

/** Compares a manifest's entries with the folder's artifacts. */
export async function planEntries(survey: Survey): Promise<{ added: JsonObject[]; remarks: Remark[] }> {
  const { site, publisher, artifacts, entries } = survey;
  const artifactAt = new Map<string | undefined, SiteArtifact>(artifacts.map((each) => [each.file, each]));
  const remarks: Remark[] = [];
  const say = (kind: Remark["kind"], entry: unknown, text: string) =>
    remarks.push({ kind, subject: identifierOf(entry) || "an entry with no identifier", text });

  const sayIfGone = (entry: unknown, file: string | undefined): void => {
    // A registry, or an address such as /api/mcp, is answered by a program and never had a file.
    if (!file || !hasArtifactName(file) || /registry/i.test(String(member(entry, "type")))) return;
    if (statIfThere(file)?.isFile) return;
    say("gone", entry, `there is no ${file}; remove the entry, unless your server makes that reply`);
  };

  const listedFiles = new Set<string>();
  const inlineCards = new Set<string>();
  // Entries with no file here, which may yet mean an artifact that has moved.
  const detached = new Map<string, unknown>();
  const keyOf = (entry: unknown): string =>
    `${identifierOf(entry).replace(`:${LOCAL_PUBLISHER}:`, `:${publisher}:`)} ${member(entry, "type")}`;
  for (const entry of entries) {
    const file = fileOfEntry(site, entry);
    const artifact = artifactAt.get(file);
    const inlineName = member(member(entry, "data"), "name");
    if (typeof inlineName === "string") inlineCards.add(`${member(entry, "type")} ${inlineName}`);
    if (artifact) { for (const text of differences(entry, artifact)) say("changed", entry, text); }
    if (file && statIfThere(file)?.isFile) listedFiles.add(file);
    else {
      sayIfGone(entry, file);
      detached.set(keyOf(entry), entry);
    }
  }

  const movedFiles = new Set<string>();
  const formerBases = new Set<string>();
  for (const entry of entries.filter((each) => !listedFiles.has(fileOfEntry(site, each) ?? ""))) {
    const artifact = movedArtifactOf(site, entry, artifactAt);
    if (!artifact || listedFiles.has(artifact.file)) continue;
    const remark = movedRemark(entry, artifact, publisher);
    remarks.push(remark);
    if (remark.isFault) formerBases.add(formerBaseOf(site, entry, artifact).href);
    movedFiles.add(artifact.file);
    detached.delete(keyOf(entry));
  }
  for (const entry of detached.values()) {
    if (!fileOfEntry(site, entry)) sayIfGone(entry, formerFileOf(site, entry, formerBases));
  }

  const isListed = ({ file, type, facts }: SiteArtifact): boolean =>
    listedFiles.has(file) || movedFiles.has(file) || inlineCards.has(`${type} ${facts.name}`);
  const { wanted, remarks: duplicates } = withoutDuplicates(site, artifacts, isListed);
  const taken = new Set(entries.map((entry) => identifierOf(entry).toLowerCase()));
  const isFree = (identifier: string): boolean => !taken.has(identifier.toLowerCase());
  const olderAt = new Map(survey.olderEntries.map((entry) => [fileOfEntry(site, entry), entry]));
  const added: JsonObject[] = [];
  for (const artifact of wanted) {
    const candidates = await identifiersFor(artifact, publisher, site.base);
    const key = candidates.map((each) => `${each} ${artifact.type}`).find((each) => detached.has(each));
    if (key) {
      remarks.push(movedRemark(detached.get(key), artifact, publisher));
      detached.delete(key);
      continue;
    }
    let identifier = candidates.find(isFree);
    for (let copy = 2; !identifier; copy++) identifier = [`${candidates.at(-1)}-${copy}`].find(isFree);
    const older = olderAt.get(artifact.file);
    const isReusable = isObject(older) && identifierOf(older) !== "" && isFree(identifierOf(older));
    const entry = isReusable ? older : entryFor(artifact, identifier);
    taken.add(identifierOf(entry).toLowerCase());
    added.push(entry);
    say("added", entry, `${artifact.file}, ${artifact.format.title}`);
  }

  for (const entry of [...entries, ...added]) {
    const missing = missingTerms(entry);
    if (missing.length > 0) say("to do", entry, `write ${listed(missing)}`);
  }
  return { added, remarks: [...remarks, ...duplicates] };
}

/** Under the site's own publisher, another host may be meant, such as that of a CDN. A trial has its own remark. */
function movedRemark(entry: unknown, { file, url }: SiteArtifact, publisher: string): Remark {
  const subject = identifierOf(entry) || "an entry with no identifier";
  const text = `it seems to mean ${file}, which was not added; that file's url is ${url.href}`;
  const stated = publisherOf(subject)?.toLowerCase();
  const isSameHost = parseUrl(String(member(entry, "url")).trim(), url)?.origin === url.origin;
  if (stated === publisher && isSameHost) return { kind: "changed", subject, text, isFault: true };
  if (stated === publisher || [stated, publisher].includes(LOCAL_PUBLISHER)) return { kind: "changed", subject, text };
  const advice =
    `if the site has moved, write that url and the publisher ${publisher}, or else add an entry for the file`;
  return { kind: "changed", subject, text: `${text}; ${advice}`, isFault: true };
}

function identifierOf(entry: unknown): string {
  const identifier = member(entry, "identifier");
  return typeof identifier === "string" ? withoutSlips(identifier) : "";
}
