import type { Problem } from "../../document/document.ts";
import { isObject, type JsonObject } from "../../document/json/value.ts";
import type { Rule } from "../../engine/rule.ts";
import { lossyText } from "../../io/streams.ts";
import { nearest } from "../../text/near_miss.ts";
import { kindOf, quote } from "../../text/phrases.ts";
import type { Artifact, ArtifactFacts, ArtifactFormat } from "../format.ts";
import type { Inspection } from "../inspection.ts";
import { KNOWN_FORMATS } from "../known_formats.ts";
import { type FieldFlaw, LONGEST_DESCRIPTION, nameFault, textFault } from "./fields.ts";
import { readFrontMatter } from "./front_matter.ts";
import { AGENT_KEYS, portabilityProblems, STANDARD_KEYS } from "./portability.ts";
import {
  skillDescription,
  skillFolder,
  skillFrontMatter,
  skillName,
  skillOptionalFields,
  skillPortable,
} from "./rules.ts";

const LONGEST_COMPATIBILITY = 500;
const FIELD_RULES = [skillName, skillDescription, skillOptionalFields, skillPortable];

export const SKILL_FILE_RULES: Rule[] = [skillFrontMatter, ...FIELD_RULES, skillFolder];

/** Where a SKILL.md lies. */
export interface SkillPlace {
  folderName?: string;
  isInPlugin?: boolean;
}

export const SKILL_FILE: ArtifactFormat = {
  ...KNOWN_FORMATS.skillFile,
  rules: SKILL_FILE_RULES,
  recognises({ name, url, bytes }) {
    const opening = lossyText(bytes.subarray(0, 4096)).trimStart();
    const hasFrontMatter = opening.startsWith("---");
    if (hasFrontMatter && /^name:/m.test(opening) && /^description:/m.test(opening)) return "surely";
    return hasFrontMatter || /skill\.md$/i.test(url?.pathname ?? name) ? "perhaps" : undefined;
  },
  check(artifact, inspection) {
    checkFileName(artifact, inspection);
    return checkSkillFile(artifact, inspection, {
      folderName: folderIn(artifact.url),
      isInPlugin: artifact.isInPlugin,
    });
  },
};

/** What is fetched by its address is found under any name. */
function checkFileName({ name, headers }: Artifact, inspection: Inspection): void {
  const file = name.replace(/^.*[/\\]/, "");
  if (headers || /^https?:/i.test(name) || file === "SKILL.md" || file.toLowerCase() !== "skill.md") return;
  const message = `the file is named ${quote(file)}, which installers on Linux will not find`;
  inspection.report({ rule: skillFolder, severity: "warning", message, fix: 'rename it to "SKILL.md"' });
}

/** A file with another name, such as tides.md, is not laid out as a skill's folder. */
function folderIn(url: URL | undefined): string | undefined {
  const [file, folder] = url?.pathname.split("/").reverse() ?? [];
  if (file?.toLowerCase() !== "skill.md" || !folder) return undefined;
  try {
    return decodeURIComponent(folder);
  } catch {
    return folder;
  }
}

export async function checkSkillFile(
  artifact: Artifact,
  from: Inspection,
  place: SkillPlace = {},
): Promise<ArtifactFacts> {
  const read = await readFrontMatter(artifact);
  const inspection = from.with({ document: read.document });
  if ("problem" in read) {
    const { message, fix, offset, length = 1, isPastLimit } = read.problem;
    for (const error of read.errorsSeen ?? []) inspection.report(error);
    if (isPastLimit) inspection.notVerified(message, skillFrontMatter, ...FIELD_RULES);
    else {
      inspection.ran(skillFrontMatter);
      inspection.report({ rule: skillFrontMatter, message, fix, range: [offset, offset + length], blocks: true });
      inspection.notVerified("the front matter cannot be read", ...FIELD_RULES);
    }
    return {};
  }

  const { fields } = read;
  inspection.ran(skillFrontMatter, ...FIELD_RULES);
  if (read.hasBom) {
    inspection.report({
      rule: skillFrontMatter,
      severity: "warning",
      message: "a byte order mark comes before the front matter, so some agents will not find it",
      fix: "save the file as UTF-8 without a byte order mark",
      range: [0, 3],
    });
  }
  const misspelt = [misspellingOf("name", fields), misspellingOf("description", fields)];
  for (
    const problem of [...textProblems(fields), ...optionalProblems(fields), ...portabilityProblems(read, misspelt)]
  ) {
    inspection.report(problem);
  }
  const name = typeof fields.name === "string" ? fields.name : undefined;
  // A name that must change anyway is not compared: one cause gives one finding.
  if (name !== undefined && !isError(nameFault(name))) checkFolder(name, place, inspection);
  return { name, description: typeof fields.description === "string" ? fields.description : undefined };
}

function isError(fault: FieldFlaw | undefined): boolean {
  return fault !== undefined && fault.severity === undefined;
}

function* textProblems(fields: JsonObject): Generator<Problem> {
  const texts: [string, Rule, (value: unknown) => FieldFlaw | undefined][] = [
    ["name", skillName, nameFault],
    ["description", skillDescription, (value) => textFault("description", value, LONGEST_DESCRIPTION)],
    ["compatibility", skillOptionalFields, (value) => textFault("compatibility", value, LONGEST_COMPATIBILITY)],
  ];
  for (const [key, rule, faultOf] of texts) {
    const value = fields[key];
    if (value === undefined) {
      if (rule !== skillOptionalFields) yield missingKey(fields, key, rule);
      continue;
    }
    // Some YAML readers, the reference validator's among them, take every scalar for a string.
    const isBareScalar = typeof value === "number" || typeof value === "boolean";
    const fault = isBareScalar ? notAString(key, value) : faultOf(value);
    if (fault) yield { rule, path: [key], atKey: value === null, ...fault };
  }
}

function misspellingOf(key: string, fields: JsonObject): string | undefined {
  if (key in fields) return undefined;
  const unknown = Object.keys(fields).filter((each) => !STANDARD_KEYS.includes(each));
  return nearest(key, unknown, key === "name" ? 0 : 2);
}

function missingKey(fields: JsonObject, key: string, rule: Rule): Problem {
  const written = misspellingOf(key, fields);
  const message = `the front matter has no "${key}"`;
  if (written) return { rule, message, fix: `rename ${quote(written)} to "${key}"`, path: [written], atKey: true };
  return { rule, message, fix: `add a line "${key}: …"`, range: [0, 3] };
}

function notAString(name: string, value: unknown): FieldFlaw {
  if (value === null) return { message: `${name} is empty`, fix: "give it a value, or delete it", severity: "warning" };
  const fix = typeof value === "object"
    ? "write it as one line of text, unless an agent reads this structure"
    : "put the value in double quotes";
  return { message: `${name} is ${kindOf(value)}, but should be a string`, fix, severity: "warning" };
}

function* optionalProblems(fields: JsonObject): Generator<Problem> {
  const rule = skillOptionalFields;
  for (const key of ["license", "allowed-tools"]) {
    const value = fields[key];
    if (value !== undefined && typeof value !== "string") yield { rule, path: [key], ...notAString(key, value) };
  }
  const { metadata } = fields;
  if (isObject(metadata)) {
    for (const [key, value] of Object.entries(metadata)) {
      const path = ["metadata", key];
      const flaw = typeof value === "string" ? undefined : notAString(`${quote(key)} in metadata`, value);
      // A plain word, such as "model", may well describe the skill.
      const isMisplaced = AGENT_KEYS.includes(key) && key.includes("-") && !(key in fields);
      if (isMisplaced) {
        const message = `${quote(key)} has no effect under metadata`;
        const fix = "move it to the top level of the front matter, where agents read it";
        yield { rule, path, atKey: true, severity: "warning", message, cause: flaw?.message, fix };
      } else if (flaw) yield { rule, path, ...flaw };
    }
  } else if (metadata !== undefined) {
    const message = `metadata is ${kindOf(metadata)}, but should be a mapping of strings`;
    yield { rule, path: ["metadata"], severity: "warning", message, fix: 'indent "key: value" lines below it' };
  }
}

function checkFolder(name: string, { folderName, isInPlugin }: SkillPlace, inspection: Inspection): void {
  if (folderName === undefined) return inspection.notOffered("the skill is not in a folder of its own", skillFolder);
  inspection.ran(skillFolder);
  if (folderName.normalize("NFKC") === name.normalize("NFKC")) return;
  inspection.report({
    rule: skillFolder,
    severity: isInPlugin ? "error" : "warning",
    path: ["name"],
    message: `the skill is named ${quote(name)}, but its folder is ${quote(folderName)}`,
    fix: `rename the folder to ${quote(name)}, or the skill after its folder`,
  });
}
