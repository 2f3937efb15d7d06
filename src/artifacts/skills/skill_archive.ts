import type { Rule } from "../../engine/rule.ts";
import type { Archive } from "../archive/open_archive.ts";
import { archiveRules } from "../archive/rules.ts";
import type { Artifact, ArtifactFacts, ArtifactFormat } from "../format.ts";
import type { Inspection } from "../inspection.ts";
import { KNOWN_FORMATS } from "../known_formats.ts";
import { checkSkillFile, SKILL_FILE_RULES } from "./skill_file.ts";
import type { SkillPlace } from "./skill_place.ts";

const RULES = archiveRules("skill", "SKILL.md", "Agent Skills discovery draft 0.2.0");

export const SKILL_ARCHIVE_FORMATS: ArtifactFormat[] = [KNOWN_FORMATS.skillZip, KNOWN_FORMATS.skillTar].map((
  known,
) => ({
  ...known,
  rules: [RULES.readable, RULES.paths, RULES.layout, ...SKILL_FILE_RULES],
  async recognises(artifact) {
    const { glanceAt } = await import("../archive/glance.ts");
    const { hasSkill, hasPlugin, hasVendorPlugin } = await glanceAt(artifact);
    return hasSkill && !hasPlugin && !hasVendorPlugin ? "surely" : "perhaps";
  },
  check: checkSkillArchive,
}));

/** The artifact is a zip, gzip data or a bare tar. If an index lists it, a wrapper folder is an error. */
export async function checkSkillArchive(
  artifact: Artifact,
  inspection: Inspection,
  { isListed = false }: { isListed?: boolean } = {},
): Promise<ArtifactFacts> {
  const { openArchive } = await import("../archive/open_archive.ts");
  const archive = await openArchive(artifact, inspection, RULES, isListed && artifact.shape !== "zip");
  if (!archive?.checkLayout(isListed)) return {};
  return await checkSkillMember(archive, RULES.mainFile, RULES.readable, {
    folderName: archive.tree.wrapper,
    isListed,
  });
}

/** Checks every copy of a SKILL.md in an archive. The facts are those of the last. */
export async function checkSkillMember(
  archive: Archive,
  path: string,
  readable: Rule,
  { folderName, isInPlugin, isListed }: SkillPlace,
): Promise<ArtifactFacts> {
  const root = path.slice(0, -"SKILL.md".length);
  const place = {
    folderName,
    isInPlugin,
    isListed,
    files: { namesIn: (folder: string) => archive.namesIn(root + folder) },
  };
  const skill = await archive.read(path, readable);
  const facts = skill ? await checkSkillFile(skill.artifact, skill.inspection, place) : {};
  for await (const copy of archive.readReplaced(path, readable)) {
    await checkSkillFile(copy.artifact, copy.inspection, place);
  }
  return facts;
}
