import { archiveFormats } from "../archive/archive_formats.ts";
import { archiveRules } from "../archive/rules.ts";
import type { Artifact, ArtifactFacts, ArtifactFormat } from "../format.ts";
import type { Inspection } from "../inspection.ts";
import { checkSkillFile, SKILL_FILE_RULES } from "./skill_file.ts";

const RULES = archiveRules("skill", "SKILL.md", "Agent Skills discovery draft 0.2.0");

export const SKILL_ARCHIVE_FORMATS: ArtifactFormat[] = archiveFormats("a skill", "application/agent-skills", {
  rules: [RULES.readable, RULES.paths, RULES.layout, ...SKILL_FILE_RULES],
  async recognises(artifact) {
    const { glanceAt } = await import("../archive/glance.ts");
    const { hasSkill, hasPlugin, hasVendorPlugin } = await glanceAt(artifact);
    return hasSkill && !hasPlugin && !hasVendorPlugin ? "surely" : "perhaps";
  },
  check: checkSkillArchive,
});

/** The artifact is a zip, gzip data or a bare tar. With `wantsRoot`, a wrapper folder is an error. */
export async function checkSkillArchive(
  artifact: Artifact,
  inspection: Inspection,
  { wantsRoot = false }: { wantsRoot?: boolean } = {},
): Promise<ArtifactFacts> {
  const { openArchive } = await import("../archive/open_archive.ts");
  const archive = await openArchive(artifact, inspection, RULES);
  if (!archive?.checkLayout(wantsRoot)) return {};
  const skill = await archive.read(RULES.mainFile, RULES.readable);
  return skill ? await checkSkillFile(skill.artifact, skill.inspection, { folderName: archive.tree.wrapper }) : {};
}
