import { assessArtifact } from "../../artifacts/assess_artifact.ts";
import { isArtifactFile, readArtifactFile } from "../../artifacts/find_artifacts.ts";
import type { ArtifactFacts, ArtifactFormat } from "../../artifacts/format.ts";
import { KNOWN_FORMATS } from "../../artifacts/known_formats.ts";
import { digestOf } from "../../io/digest.ts";
import { IoFailure } from "../../io/failure.ts";
import { type FoundFile, inFolder, isFolder, statIfThere } from "../../io/files.ts";
import type { SiteFolder } from "../../io/site_folder.ts";
import type { Bytes } from "../../io/streams.ts";
import type { Remark } from "./remark.ts";
import { fileOfUrl, urlOfFile } from "./site_paths.ts";

// A path up to its first step that starts with a dot, other than .well-known.
const HIDDEN_PART = /^(.*?\/)??\.(?!well-known(\/|$))[^/]+\/?/;
const WHY_HIDDEN = "names that start with a dot are often private, and hosts drop or deny them; move what is public";

/** A file that an entry can point at. */
export interface SiteArtifact {
  file: string;
  url: URL;
  type: string;
  format: ArtifactFormat;
  facts: ArtifactFacts;
  digest: string;
}

export async function findSiteArtifacts(
  site: SiteFolder,
  files: Iterable<FoundFile>,
  listedSkills: string[] = [],
): Promise<{ artifacts: SiteArtifact[]; remarks: Remark[] }> {
  const artifacts: SiteArtifact[] = [];
  const remarks: Remark[] = [];
  const hiddenWithArtifacts = new Set<string>();
  const unrecognised = new Set<string | undefined>();
  async function take(file: string, type?: string): Promise<void> {
    const examined = await examine(site, file, type);
    if ("kind" in examined) remarks.push(examined);
    else artifacts.push(examined);
  }
  for (const found of files) {
    const file = found.path;
    const hidden = HIDDEN_PART.exec(file.slice(inFolder(site.path, "").length))?.[0];
    if (hidden) {
      if (hiddenWithArtifacts.has(hidden) || found.failure || !await isArtifactFile(found)) continue;
      hiddenWithArtifacts.add(hidden);
      remarks.push({ kind: "skipped", subject: inFolder(site.path, hidden), text: WHY_HIDDEN });
    } else if (found.failure) remarks.push({ kind: "broken", subject: file, text: found.failure.message });
    else if (isFolder(file)) remarks.push({ kind: "skipped", subject: file, text: "links to folders are not entered" });
    else {
      const isOurs = await isArtifactFile(found);
      if (!isOurs) unrecognised.add(file);
      else if (isOurs === true) await take(file);
      else remarks.push({ kind: "skipped", subject: file, text: isOurs.reason });
    }
  }
  // An index or an entry may list a skill under any file name.
  const indexed = artifacts.flatMap(({ facts, url }) =>
    facts.listedAddresses?.map((each) => fileOfUrl(site, each, url))
  );
  for (const file of [...indexed, ...listedSkills]) {
    if (file && unrecognised.delete(file)) {
      await take(file, /\.md$/i.test(file) ? KNOWN_FORMATS.skillFile.types[0] : undefined);
    }
  }
  return { artifacts, remarks };
}

async function examine(site: SiteFolder, file: string, statedType?: string): Promise<SiteArtifact | Remark> {
  const skipped = (text: string): Remark => ({ kind: "skipped", subject: file, text });
  const broken = (text: string): Remark => ({ kind: "broken", subject: file, text });
  if (!statIfThere(file)?.isFile) return broken("it is not a regular file, or is a link that leads nowhere");
  if (!site.contains(file)) return skipped("it is a link that leaves the folder");
  const url = urlOfFile(site, file);
  if (site.fileAt(url) !== file) return skipped("no address leads to a file with this name; rename it");
  const source = await readArtifactFile(file, statedType);
  if (source instanceof IoFailure) return broken(source.message);

  // A consumer gets a skill by its address alone, without the plugin around it.
  const served = { ...source, url, isInPlugin: source.isInPlugin && !file.endsWith("SKILL.md") };
  const folderFor = (address: URL): SiteFolder | undefined => site.holds(address) ? site : undefined;
  const { observations, format, facts = {} } = await assessArtifact(file, served, { folderFor });
  const errors = observations.findings.filter(({ severity }) => severity === "error");
  if (errors.length > 0 || !format) {
    const more = errors.length > 1 ? `, and ${errors.length - 1} more` : "";
    return broken(errors[0] ? `${errors[0].message} [${errors[0].rule.id}]${more}` : "it could not be checked");
  }
  const [type] = format.types;
  if (!type) return skipped("a plugin is listed as one file; pack its folder as a .zip or .tar.gz");
  if (!facts.name?.trim() && !facts.listedAddresses) return skipped("it states no name; write its entry by hand");
  return { file, url, type, format, facts, digest: await digestOf(source.bytes) };
}

/** For an index or archive that init is about to write. What it points to is not read, as that may not be there yet. */
export async function plannedArtifact(site: SiteFolder, file: string, bytes: Bytes): Promise<SiteArtifact[]> {
  const url = urlOfFile(site, file);
  const { format, facts = {} } = await assessArtifact(file, { name: file, bytes, url }, {});
  return format ? [{ file, url, type: format.types[0], format, facts, digest: await digestOf(bytes) }] : [];
}
