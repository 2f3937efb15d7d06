import type { Problem } from "../../document/document.ts";
import type { JsonObject } from "../../document/json/value.ts";
import { kindOf, quote } from "../../text/phrases.ts";
import { LONGEST_DESCRIPTION, nameFault, textFault } from "./fields.ts";
import { indexFields as rule, indexInstaller } from "./index_rules.ts";

const DIGEST_IN_WORDS = '"sha256:" and the 64 lower-case hex digits of the file\'s SHA-256';

export interface StatedDigest {
  key: "digest" | "sha256";
  /** In the form that the draft asks for, however it was written. */
  digest: string;
}

/** Also reads the usual wrong forms, so that a digest which is stale as well is found in the same run. */
export function statedDigest(skill: JsonObject): StatedDigest | undefined {
  const key = "digest" in skill ? "digest" : "sha256";
  const value = skill[key];
  const digits = typeof value === "string" && /^(?:sha-?256[:-])?([0-9a-f]{64})$/i.exec(value.trim())?.[1];
  return digits ? { key, digest: `sha256:${digits.toLowerCase()}` } : undefined;
}

/** Paths start at the skill. Version 0.1 lists `files` where 0.2.0 has a type, a url and a digest. */
export function* listingProblems(skill: JsonObject, listsFiles: boolean): Generator<Problem> {
  const { name, description, type, url } = skill;
  const badName = name !== undefined && nameFault(name);
  if (badName) {
    const { message, severity, cause = message } = badName;
    const loss = severity ? `; the skills installer drops ${listsFiles ? "the whole index" : "the skill"}` : "";
    yield { rule, path: ["name"], ...badName, message: message + loss, cause };
  }
  if (description !== undefined) yield* descriptionProblems(description, listsFiles);
  // The lack of "files" is reported once, with the index's version.
  if (listsFiles) return "files" in skill ? yield* filesProblems(skill.files) : undefined;

  const typeFix = 'write "type": "skill-md" for a SKILL.md, or "archive" for a .zip or .tar.gz';
  if (type === undefined) yield { rule, message: 'the skill has no "type"', fix: typeFix };
  else if (typeof type === "string" && type !== "skill-md" && type !== "archive") {
    const message = `the type ${quote(type)} is unknown, so clients skip the skill`;
    yield { rule, path: ["type"], message, fix: typeFix };
  }
  if (url === undefined) {
    yield { rule, message: 'the skill has no "url"', fix: 'add "url" with the address of its SKILL.md or archive' };
  }
  if (typeof url === "string" && /^(?:https?:)?\/\/[^/?#]+@/i.test(url)) {
    const message = "the skills installer drops a skill whose url holds a user name or password";
    yield { rule: indexInstaller, path: ["url"], message, fix: "publish the file where it needs neither" };
  }
  const badDigest = digestProblem(skill);
  if (badDigest) yield badDigest;
}

function* descriptionProblems(description: unknown, listsFiles: boolean): Generator<Problem> {
  const path = ["description"];
  const fault = textFault("description", description, LONGEST_DESCRIPTION);
  const units = typeof description === "string" ? description.length : 0;
  const isInstalled = units > 0 && (listsFiles || units <= LONGEST_DESCRIPTION);
  if (fault) yield { rule, path, ...fault, severity: isInstalled ? "warning" : fault.severity };
  else if (!isInstalled) {
    yield {
      rule: indexInstaller,
      path,
      message: "the skills installer drops the skill: it counts an emoji as two, and so finds the description too long",
      fix: `shorten it by ${units - LONGEST_DESCRIPTION}`,
    };
  }
}

function* filesProblems(files: unknown): Generator<Problem> {
  const loss = "so the skills installer drops the whole index";
  if (!Array.isArray(files)) {
    const message = `"files" is ${kindOf(files)}, not a list of paths, ${loss}`;
    return yield { rule, path: ["files"], message, fix: 'write "files": ["SKILL.md"], and add any other files' };
  }
  for (const [position, file] of files.entries()) {
    if (isFilePath(file)) continue;
    const fault = typeof file === "string" ? `${quote(file)} is empty, absolute or holds ".."` : `is ${kindOf(file)}`;
    const fix = 'write a path from the skill\'s folder, such as "references/ports.md"';
    yield { rule, path: ["files", position], message: `the path ${fault}, ${loss}`, fix };
  }
  if (files.every(isFilePath) && !files.some(isSkillFile)) {
    yield { rule, path: ["files"], message: `"files" lacks "SKILL.md", ${loss}`, fix: 'list "SKILL.md", spelled so' };
  }
}

/** Whether a member of `files` in version 0.1 is a path that clients take. */
export function isFilePath(file: unknown): file is string {
  return typeof file === "string" && !/^$|^[\\/]|\.\./.test(file) && !file.includes("\0");
}

export function isSkillFile(file: string): boolean {
  return file.toLowerCase() === "skill.md";
}

function digestProblem(skill: JsonObject): Problem | undefined {
  const { digest } = skill;
  const stated = statedDigest(skill);
  if (stated && stated.digest === digest) return undefined;
  const fix = stated ? `write "digest": "${stated.digest}"` : `write "digest" as ${DIGEST_IN_WORDS}`;
  if (digest !== undefined) {
    const shown = typeof digest === "string" ? quote(digest) : kindOf(digest);
    const message = `the digest is ${shown}, but must be "sha256:" and 64 lower-case hex digits`;
    return { rule, path: ["digest"], message, cause: "malformed digest", fix };
  }
  if (!("sha256" in skill)) return { rule, message: 'the skill has no "digest"', fix };
  return { rule, path: ["sha256"], atKey: true, message: 'the skill has "sha256" where "digest" is expected', fix };
}
