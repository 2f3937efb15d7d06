import type { JsonObject } from "../../document/json/value.ts";
import type { Rule } from "../../engine/rule.ts";
import { digestOf } from "../../io/digest.ts";
import { number, quote } from "../../text/phrases.ts";
import type { Artifact, ArtifactFacts } from "../format.ts";
import type { Inspection } from "../inspection.ts";
import { isUnpackedTar, type ReadArtifact, readArtifact } from "../read_artifact.ts";
import { nameFault } from "./fields.ts";
import { isFilePath, isSkillFile, statedDigest } from "./index_fields.ts";
import { indexAgreement, indexDigest, indexInstaller, indexTarget } from "./index_rules.ts";
import { checkSkillServing } from "./index_serving.ts";
import { skillFrontMatter } from "./rules.ts";
import { checkSkillArchive } from "./skill_archive.ts";
import { checkListedSkillFile, SKILL_FILE } from "./skill_file.ts";

const MOST_FILES_READ = 100;

const NEEDING_CONTENT: Rule[] = [skillFrontMatter, indexAgreement, indexInstaller];
const NEEDING_FILE: Rule[] = [indexDigest, ...NEEDING_CONTENT];

export const NEEDING_FETCH: Rule[] = [indexTarget, ...NEEDING_FILE];

/** One member of an index's `skills`. */
export interface Listing {
  fields: JsonObject;
  /** Where its file is, as the index writes or implies it. */
  reference: string;
  /** It is of version 0.1. */
  listsFiles: boolean;
  /** Reports at the member. */
  inspection: Inspection;
}

/** Checks the files that one index lists. A file that it lists twice is judged once. */
export class ListedSkills {
  readonly #checked = new Map<string, Promise<ArtifactFacts>>();

  async check(listing: Listing): Promise<void> {
    const { reference, inspection } = listing;
    if (!URL.canParse(reference, "https://site.invalid/")) {
      return reportTarget(listing, `${quote(reference)} is not an address`, "write the address of the skill's file");
    }
    const fetched = await inspection.fetch(reference);
    if (fetched.state !== "found") {
      const reason = `the skill at ${quote(reference)} was not read: ${fetched.reason}`;
      if (fetched.state === "unknown") return inspection.notVerified(reason, ...NEEDING_FETCH);
      const message = `the skill at ${quote(reference)} is missing: ${fetched.reason}`;
      return reportTarget(listing, message, "publish the file there, or correct the address");
    }
    const read = await readArtifact(fetched.source, inspection);
    const { artifact } = read;
    if (artifact.shape === "html") {
      const message = `${quote(reference)} returns an HTML page, not a skill`;
      return reportTarget(listing, message, "point at the raw file, and check that it is deployed", "warning");
    }
    inspection.ran(indexTarget);
    const digest = await digestOf(artifact.bytes);
    if (!await hasStatedType(listing, artifact)) return checkDigest(listing, artifact, digest, false);
    checkSkillServing(artifact, reference, inspection);
    if (listing.listsFiles) await checkOtherFiles(listing);

    const key = `${digest} ${artifact.name}`;
    if (!this.#checked.has(key)) this.#checked.set(key, checkListedContent(read));
    const facts = await this.#checked.get(key)!;
    // Under another name or none, the fault may lie in the url or the file, and a new digest would hide that.
    const isMeant = facts.name !== undefined && facts.name === listing.fields.name;
    checkDigest(listing, artifact, digest, isMeant && artifact.headers === undefined);
    compare(listing, facts);
  }
}

/** Checks a SKILL.md or an archive as one that an index lists. */
export async function checkListedContent({ artifact, inspection }: ReadArtifact): Promise<ArtifactFacts> {
  if (!isArchive(artifact)) return await checkListedSkillFile(artifact, inspection);
  const { checkInstallerUnpacks } = await import("./installer_archive.ts");
  await checkInstallerUnpacks(artifact, inspection);
  return await checkSkillArchive(artifact, inspection, { isListed: true });
}

async function checkOtherFiles({ fields: { name, files }, inspection }: Listing): Promise<void> {
  if (!Array.isArray(files)) return;
  const rule = indexInstaller;
  if (files.length > MOST_FILES_READ) {
    inspection.notVerified(`only the first ${number(MOST_FILES_READ)} files of a skill are looked for`, rule);
  }
  for (const [position, file] of files.slice(0, MOST_FILES_READ).entries()) {
    if (!isFilePath(file) || isSkillFile(file)) continue;
    const fetched = await inspection.fetch(`${name}/${file}`);
    if (fetched.state === "found") continue;
    if (fetched.state === "unknown") inspection.notVerified(`${quote(file)} was not read: ${fetched.reason}`, rule);
    else {
      const message = `${quote(file)} is missing, so the skills installer installs the skill without it`;
      const fix = "publish the file, or take it off the list";
      inspection.report({ rule, severity: "warning", path: ["files", position], message, fix });
    }
  }
}

function isArchive(artifact: Artifact): boolean {
  return artifact.shape === "zip" || artifact.shape === "gzip" || isUnpackedTar(artifact);
}

function reportTarget(
  { listsFiles, reference, inspection }: Listing,
  message: string,
  fix: string,
  severity?: "warning",
) {
  const path = listsFiles ? ["name"] : ["url"];
  inspection.ran(indexTarget);
  inspection.report({ rule: indexTarget, path, message, fix, severity, blocks: true });
  inspection.notVerified(`there is no skill at ${quote(reference)}`, ...NEEDING_FILE);
}

function checkDigest(
  { fields, reference, inspection }: Listing,
  artifact: Artifact,
  actual: string,
  isRepairable: boolean,
): void {
  const stated = statedDigest(fields);
  if (!stated) {
    return inspection.notVerified(
      `the index has no usable digest of ${quote(reference)}; it is ${actual}`,
      indexDigest,
    );
  }
  if (stated.digest !== actual && isUnpackedTar(artifact)) {
    const reason = `${quote(reference)} arrived unpacked, so the bytes of the .tar.gz are not known`;
    return inspection.notVerified(reason, indexDigest);
  }
  inspection.ran(indexDigest);
  if (stated.digest === actual) return;
  inspection.report({
    rule: indexDigest,
    path: [stated.key],
    message: `the digest does not match ${quote(reference)}, whose digest is ${actual}`,
    cause: `digest of ${quote(reference)}`,
    fix: `if that is the file that you meant to publish, write "digest": "${actual}"`,
    replacement: isRepairable ? actual : undefined,
  });
}

/** Without a known type, a file is checked only if it looks like a skill. */
async function hasStatedType(
  { fields: { type }, reference, inspection }: Listing,
  artifact: Artifact,
): Promise<boolean> {
  const actual = isArchive(artifact) ? "archive" : "skill-md";
  if (type === actual) return true;
  if (type === "archive" || type === "skill-md") {
    const found = actual === "archive" ? "an archive" : "not a zip or gzip archive";
    inspection.report({
      rule: indexTarget,
      path: ["type"],
      message: `the type is "${type}", but ${quote(reference)} is ${found}`,
      fix: `write "${actual}", or correct the url`,
      blocks: true,
    });
  } else if (actual === "archive" || await SKILL_FILE.recognises(artifact)) return true;
  inspection.notVerified(`${quote(reference)} was not read as a skill, because of its type`, ...NEEDING_CONTENT);
  return false;
}

function compare({ fields, reference, inspection }: Listing, { name, description }: ArtifactFacts): void {
  const rule = indexAgreement;
  if (name === undefined || description === undefined) {
    inspection.notVerified(`no name and description could be read from ${quote(reference)}`, rule);
  } else inspection.ran(rule);
  if (name !== undefined && typeof fields.name === "string" && fields.name !== name && !nameFault(fields.name)) {
    const message = `the index says ${quote(fields.name)}, but the skill is named ${quote(name)}`;
    inspection.report({ rule, path: ["name"], message, fix: "write the same name in both" });
  }
  if (description === undefined || typeof fields.description !== "string") return;
  // YAML may fold a description over lines, and end it with a line break.
  const words = (text: string): string => text.trim().replace(/\s+/g, " ");
  if (words(fields.description) === words(description)) return;
  const message = `the description differs from the one in ${quote(reference)}`;
  inspection.report({ rule, severity: "note", path: ["description"], message, fix: "copy it from the front matter" });
}
