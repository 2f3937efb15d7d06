import { folderOf } from "../../io/files.ts";
import type { SiteFolder } from "../../io/site_folder.ts";
import type { Remark } from "./remark.ts";
import type { SiteArtifact } from "./site_artifacts.ts";
import { fileOfUrl } from "./site_paths.ts";

const WELL_KNOWN_CARD = /(^|\/)\.well-known\/agent(-card)?\.json$/;
const SECOND_CHOICE = /(^|\/)(agent\.json|server\.json|mcp\.json)$|\.md$/i;
const MISCASED_SKILL = /(^|\/)(?!SKILL\.md$)[Ss][Kk][Ii][Ll][Ll]\.[Mm][Dd]$/;

/** The artifacts that need an entry: one for each resource that no listed file already stands for. */
export function withoutDuplicates(
  site: SiteFolder,
  artifacts: SiteArtifact[],
  isListed: (artifact: SiteArtifact) => boolean,
): { wanted: SiteArtifact[]; remarks: Remark[] } {
  const wanted = new Set<SiteArtifact>();
  const remarks: Remark[] = [];
  const skip = ({ file }: SiteArtifact, text: string) => remarks.push({ kind: "skipped", subject: file, text });

  const indexOfFile = new Map<string | undefined, SiteArtifact>();
  for (const index of artifacts.filter(({ facts }) => facts.listedAddresses)) {
    const files = index.facts.listedAddresses!.map((address) => fileOfUrl(site, address, index.url));
    if (!isListed(index) && !files.includes(undefined)) {
      skip(index, "it lists no skill outside the folder, and searches find skills better one by one");
      continue;
    }
    if (!isListed(index)) wanted.add(index);
    for (const file of files) indexOfFile.set(file, index);
  }

  // The current form of a card comes before the old, and an archive, which holds the whole skill, before a SKILL.md.
  const rank = (each: SiteArtifact): number => {
    if (isListed(each) || indexOfFile.has(each.file)) return 0;
    if (MISCASED_SKILL.test(each.file)) return 3;
    return SECOND_CHOICE.test(each.file) ? 2 : 1;
  };
  const byDigest = new Map<string, SiteArtifact>();
  const byName = new Map<string, SiteArtifact>();
  for (const artifact of artifacts.filter(({ facts }) => !facts.listedAddresses).sort((a, b) => rank(a) - rank(b))) {
    const name = resourceName(artifact);
    const namesake = byName.get(name);
    // Two files of one format that differ are two resources, such as two releases.
    const isOtherForm = namesake?.format !== artifact.format || WELL_KNOWN_CARD.test(artifact.file);
    const original = byDigest.get(artifact.digest) ?? (isOtherForm ? namesake : undefined);
    const index = indexOfFile.get(artifact.file);
    if (!original) byDigest.set(artifact.digest, artifact);
    if (!namesake) byName.set(name, original ?? artifact);
    if (isListed(artifact)) continue;
    if (index) skip(artifact, `the entry for ${index.file} covers it`);
    else if (original) skip(artifact, `it is the same resource as ${original.file}`);
    else wanted.add(artifact);
  }
  return { wanted: artifacts.filter((artifact) => wanted.has(artifact)), remarks };
}

function resourceName(artifact: SiteArtifact): string {
  const { file, facts: { name, version, description } } = artifact;
  if (WELL_KNOWN_CARD.test(file)) return JSON.stringify([folderOf(file), name]);
  return JSON.stringify([artifact.format.word, name, version ?? description?.trim()]);
}
