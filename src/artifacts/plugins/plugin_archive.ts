import type { Rule } from "../../engine/rule.ts";
import { LEFT_TO_VENDOR } from "../../engine/standing_gaps.ts";
import { quote } from "../../text/phrases.ts";
import { isClutter, VENDOR_MANIFEST } from "../archive/layout.ts";
import type { Archive } from "../archive/open_archive.ts";
import type { Artifact, ArtifactFacts, ArtifactFormat } from "../format.ts";
import type { Inspection } from "../inspection.ts";
import { reportJsonText } from "../json_text.ts";
import { KNOWN_FORMATS } from "../known_formats.ts";
import type { ReadArtifact } from "../read_artifact.ts";
import { checkSkillMember } from "../skills/skill_archive.ts";
import { SKILL_FILE_RULES } from "../skills/skill_file.ts";
import { checkMcpConfig } from "./mcp_config.ts";
import { otherVersionReason } from "./plugin_json.ts";
import { checkPluginManifest } from "./plugin_manifest.ts";
import { PLUGIN_ARCHIVE, pluginManifest, pluginMcp, pluginSkills } from "./rules.ts";
import { checkVendorManifest } from "./vendor_manifest.ts";

const { readable, paths, layout, mainFile } = PLUGIN_ARCHIVE;

export const PLUGIN_ARCHIVE_FORMATS: ArtifactFormat[] = [KNOWN_FORMATS.pluginZip, KNOWN_FORMATS.pluginTar].map((
  known,
) => ({
  ...known,
  rules: [readable, paths, layout, pluginManifest, pluginMcp, pluginSkills, ...SKILL_FILE_RULES],
  async recognises(artifact) {
    const { glanceAt } = await import("../archive/glance.ts");
    const { hasSkill, hasPlugin, hasVendorPlugin } = await glanceAt(artifact);
    if (hasPlugin) return hasSkill ? "perhaps" : "surely";
    return hasVendorPlugin && !hasSkill ? "perhaps" : undefined;
  },
  check: checkPluginArchive,
}));

async function checkPluginArchive(artifact: Artifact, inspection: Inspection): Promise<ArtifactFacts> {
  const { openArchive } = await import("../archive/open_archive.ts");
  const archive = await openArchive(artifact, inspection, PLUGIN_ARCHIVE);
  if (!archive) return {};
  // Installers of skills read this one, whatever manifest lies beside it.
  await checkSkillMember(archive, "SKILL.md", readable, { folderName: archive.tree.wrapper });
  const vendors = [...archive.tree.members.keys()].filter((path) => VENDOR_MANIFEST.test(path));
  let hasSoundVendorManifest = false;
  for (const path of vendors) {
    const read = await readJsonMember(archive, path, pluginManifest);
    if (read && checkVendorManifest(read.artifact.json, read.inspection)) hasSoundVendorManifest = true;
  }
  if (vendors.length > 0 && !archive.tree.members.has(mainFile)) {
    if (hasSoundVendorManifest) inspection.notVerified(LEFT_TO_VENDOR, pluginManifest);
    await checkVendorSkills(archive);
    return {};
  }
  if (!archive.checkLayout()) return {};
  const manifest = await readJsonMember(archive, mainFile, pluginManifest);
  const facts = manifest ? checkPluginManifest(manifest.artifact.json, manifest.inspection) : {};
  for await (const copy of archive.readReplaced(mainFile, pluginManifest)) {
    if (isJsonMember(copy, mainFile, pluginManifest)) checkPluginManifest(copy.artifact.json, copy.inspection);
  }
  // Another version may lay out its parts in another way.
  if (otherVersionReason(manifest?.artifact.json, "plugin")) return facts;
  const servers = await readJsonMember(archive, "mcp.json", pluginMcp);
  if (servers) checkMcpConfig(servers.artifact.json, servers.inspection);
  for await (const copy of archive.readReplaced("mcp.json", pluginMcp)) {
    if (isJsonMember(copy, "mcp.json", pluginMcp)) checkMcpConfig(copy.artifact.json, copy.inspection);
  }
  await checkSkills(archive, inspection);
  return facts;
}

/** Undefined for a member that is absent or, with the reason reported under `rule`, cannot be parsed. */
async function readJsonMember(archive: Archive, path: string, rule: Rule): Promise<ReadArtifact | undefined> {
  const read = await archive.read(path, rule);
  return read && isJsonMember(read, path, rule) ? read : undefined;
}

function isJsonMember(read: ReadArtifact, path: string, rule: Rule): boolean {
  const { artifact, inspection, jsonProblem } = read;
  if (artifact.shape === "json") {
    reportJsonText(read);
    return true;
  }
  if (jsonProblem?.kind === "limit") inspection.notVerified(jsonProblem.message, rule);
  else if (jsonProblem) {
    const { message, fix, offset, length = 1 } = jsonProblem;
    inspection.report({ rule, message, fix, range: [offset, offset + length], blocks: true });
  } else {
    const message = `${path} is ${artifact.shape === "empty" ? "empty" : "not JSON"}`;
    inspection.report({ rule, message, fix: "write a JSON object", blocks: true });
  }
  return false;
}

/** A vendor's manifest may name any folder for its skills. */
async function checkVendorSkills(archive: Archive): Promise<void> {
  const skills = [...archive.tree.members.keys()].filter((path) => path.endsWith("/SKILL.md") && !isClutter(path));
  for (const path of skills) await checkSkillMember(archive, path, readable, { folderName: path.split("/").at(-2) });
}

async function checkSkills(archive: Archive, inspection: Inspection): Promise<void> {
  const inSkills = [...archive.tree.members.keys()].filter((path) => path.startsWith("skills/") && !isClutter(path));
  const candidates = new Set(inSkills.map((path) => path.split("/")[1]));
  const folders = new Set([...candidates].filter((folder) => archive.tree.fileAt(`skills/${folder}/SKILL.md`)));
  const strays = inSkills.filter((path) => /\/skill\.md$/i.test(path) && !folders.has(path.split("/")[1]));
  if (folders.size + strays.length === 0) return inspection.notOffered("the plugin has no skills", pluginSkills);
  inspection.ran(pluginSkills);
  for (const path of strays) {
    const message = `clients will not find the skill ${quote(path)}`;
    inspection.report({ rule: pluginSkills, message, fix: "move it to skills/<name>/SKILL.md, spelled exactly so" });
  }
  // The smallest come first, so that large ones do not use up the limit on parsed text.
  const sizeOf = (folder: string): number => archive.tree.fileAt(`skills/${folder}/SKILL.md`)?.bytes?.length ?? 0;
  for (const folderName of [...folders].sort((a, b) => sizeOf(a) - sizeOf(b))) {
    await checkSkillMember(archive, `skills/${folderName}/SKILL.md`, readable, { folderName, isInPlugin: true });
  }
}
