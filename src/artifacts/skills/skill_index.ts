import pLimit from "p-limit";
import { isObject, type JsonObject, member } from "../../document/json/value.ts";
import { LIMITS } from "../../limits.ts";
import { kindOf, number, quote } from "../../text/phrases.ts";
import type { Artifact, ArtifactFacts, ArtifactFormat } from "../format.ts";
import type { Inspection } from "../inspection.ts";
import { KNOWN_FORMATS } from "../known_formats.ts";
import { schemaProblems } from "../schema_problems.ts";
import { nameFault } from "./fields.ts";
import { listingProblems } from "./index_fields.ts";
import {
  INDEX_SCHEMA,
  indexAgreement,
  indexContentType,
  indexDigest,
  indexFields,
  indexInstaller,
  indexTarget,
  indexVersion,
} from "./index_rules.ts";
import { checkIndexServing } from "./index_serving.ts";
import { ListedSkills, type Listing, NEEDING_FETCH } from "./listed_skill.ts";
import { SKILL_SCHEMAS } from "./schemas.ts";
import { SKILL_ARCHIVE_FORMATS } from "./skill_archive.ts";
import { SKILL_FILE_RULES } from "./skill_file.ts";

export const MOST_SKILLS_READ = 10_000;

const CONTENT_RULES = new Set([...SKILL_FILE_RULES, ...SKILL_ARCHIVE_FORMATS.flatMap(({ rules }) => rules)]);
const AGENT_CARD_MEMBERS = ["url", "supportedInterfaces", "capabilities", "protocolVersion", "defaultInputModes"];

export const SKILL_INDEX: ArtifactFormat = {
  ...KNOWN_FORMATS.skillIndex,
  rules: [
    indexVersion,
    indexFields,
    indexTarget,
    indexDigest,
    indexAgreement,
    indexContentType,
    indexInstaller,
    ...CONTENT_RULES,
  ],
  recognises({ json, name }) {
    if (!isObject(json)) return undefined;
    if (typeof json.$schema === "string" && /^https:\/\/(schemas\.)?agentskills\.io\//.test(json.$schema)) {
      // Other documents name a schema on that site too.
      if (/discovery/.test(json.$schema) || "skills" in json || /index\.json$/.test(name)) return "surely";
    }
    if (/skills[\\/]index\.json$/.test(name)) return Array.isArray(json.skills) ? "surely" : "perhaps";
    // An A2A card has `skills` too.
    if (!Array.isArray(json.skills) || AGENT_CARD_MEMBERS.some((key) => key in json)) return undefined;
    const hasFiles = json.skills.some((skill) => member(skill, "digest") ?? member(skill, "files"));
    const isBare = Object.keys(json).every((key) => key === "skills" || key === "$schema");
    return hasFiles || isBare ? "surely" : "perhaps";
  },
  check: checkSkillIndex,
};

async function checkSkillIndex(artifact: Artifact, inspection: Inspection): Promise<ArtifactFacts> {
  const { json } = artifact;
  checkIndexServing(artifact, inspection);
  const version = member(json, "$schema");
  inspection.ran(indexFields);
  for (const problem of schemaProblems(SKILL_SCHEMAS.explainer("skill-index"), json, indexFields, "the index")) {
    inspection.report(problem);
  }
  if (isObject(json)) checkVersion(json, inspection);
  const skills = member(json, "skills");
  if (!Array.isArray(skills)) return {};
  inspection.ran(indexInstaller);
  if (skills.length === 0) inspection.notOffered("the index lists no skills", indexTarget, indexDigest, indexAgreement);

  const listings: Listing[] = [];
  const listedAddresses: string[] = [];
  for (const [position, fields] of skills.entries()) {
    if (!isObject(fields)) continue;
    const atSkill = inspection.at("skills", position);
    const listsFiles = isOldListing(fields, version);
    for (const problem of listingProblems(fields, listsFiles)) atSkill.report(problem);
    const reference = referenceOf(fields, listsFiles);
    if (reference) listedAddresses.push(reference);
    if (position >= MOST_SKILLS_READ) continue;
    if (reference) listings.push({ fields, reference, listsFiles, inspection: atSkill });
    else inspection.notVerified(`skills[${position}] gives no address`, ...NEEDING_FETCH);
  }
  if (skills.length > MOST_SKILLS_READ) {
    inspection.notVerified(`only the first ${number(MOST_SKILLS_READ)} skills of an index are read`, ...NEEDING_FETCH);
  }
  // The fetcher limits requests, but not how many local files are held at once.
  const limit = pLimit(LIMITS.requestsAtOnce);
  const listed = new ListedSkills();
  await Promise.all(listings.map((listing) => limit(() => listed.check(listing))));
  const capabilities = skills.map((skill) => member(skill, "name")).filter((name) => typeof name === "string");
  return { capabilities, listedAddresses };
}

/** Whether a skill is listed as in version 0.1, even if the index fails to say so. */
function isOldListing(skill: unknown, version: unknown): boolean {
  if (!isObject(skill) || version === INDEX_SCHEMA) return false;
  const hasNewFields = ["type", "url", "digest"].some((key) => key in skill);
  return version === undefined ? "files" in skill || !hasNewFields : "files" in skill && !hasNewFields;
}

function checkVersion({ $schema: version, skills }: JsonObject, inspection: Inspection): void {
  const rule = indexVersion;
  inspection.ran(rule);
  if (version === INDEX_SCHEMA) return;
  const fix = `write "$schema": "${INDEX_SCHEMA}"`;
  if (version === undefined) {
    const message = 'the index has no "$schema", so clients read it as the superseded version 0.1';
    const problem = { rule, path: [], message, fix: `${fix}, and give each skill a type, url and digest` };
    const lacksFiles = Array.isArray(skills) && skills.some((skill) => isObject(skill) && !("files" in skill));
    if (!lacksFiles) return inspection.report(problem);
    const loss = ', in which each skill needs "files"; the skills installer drops the whole index';
    return inspection.report({ ...problem, severity: "error", message: message + loss, cause: message });
  }
  const shown = typeof version === "string" ? quote(version) : kindOf(version);
  const message = `$schema is ${shown}, which names no known version`;
  const isOld = Array.isArray(skills) && skills.some((skill) => isOldListing(skill, version));
  const oldFix = `delete "$schema", which version 0.1 lacks; or ${fix}, and give each skill a type, url and digest`;
  inspection.report({ rule, severity: "error", path: ["$schema"], message, fix: isOld ? oldFix : fix });
}

function referenceOf({ name, url }: JsonObject, listsFiles: boolean): string | undefined {
  if (listsFiles) return nameFault(name) ? undefined : `${name}/SKILL.md`;
  return typeof url === "string" ? url : undefined;
}
