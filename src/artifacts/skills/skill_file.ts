import type { Problem } from "../../document/document.ts";
import { isObject, type JsonObject, type Path } from "../../document/json/value.ts";
import type { Rule } from "../../engine/rule.ts";
import { lossyText } from "../../io/streams.ts";
import { nearest } from "../../text/near_miss.ts";
import { kindOf, quote } from "../../text/phrases.ts";
import type { Artifact, ArtifactFacts, ArtifactFormat } from "../format.ts";
import type { Inspection } from "../inspection.ts";
import { KNOWN_FORMATS } from "../known_formats.ts";
import { checkBody } from "./body.ts";
import { type FieldFlaw, LONGEST_DESCRIPTION, nameFault, textFault } from "./fields.ts";
import { type FrontMatter, readFrontMatter } from "./front_matter.ts";
import { AGENT_KEYS, portabilityProblems, STANDARD_KEYS } from "./portability.ts";
import {
  skillDescription,
  skillFolder,
  skillFrontMatter,
  skillLength,
  skillLinks,
  skillName,
  skillOptionalFields,
  skillPortable,
} from "./rules.ts";
import { placeOf, type SkillPlace } from "./skill_place.ts";

const LONGEST_COMPATIBILITY = 500;
const DATE = /^\d{4}-\d\d-\d\d(?:(?:[Tt]| +)\d\d?:\d\d:\d\d(?:\.\d*)? *(?:Z|[-+]\d\d?(?::\d\d)?)?)?$/;
const FIELD_RULES = [skillName, skillDescription, skillOptionalFields, skillPortable];
const BODY_RULES = [skillLinks, skillLength];

export const SKILL_FILE_RULES: Rule[] = [skillFrontMatter, ...FIELD_RULES, skillFolder, ...BODY_RULES];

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
    return checkSkillFile(artifact, inspection, placeOf(artifact));
  },
};

export function checkListedSkillFile(artifact: Artifact, inspection: Inspection): Promise<ArtifactFacts> {
  checkFileName(artifact, inspection);
  return checkSkillFile(artifact, inspection, { ...placeOf(artifact), isListed: true });
}

/** What is fetched by its address is found under any name. */
function checkFileName({ name, headers }: Artifact, inspection: Inspection): void {
  const file = name.replace(/^.*[/\\]/, "");
  if (headers || /^https?:/i.test(name) || file === "SKILL.md" || file.toLowerCase() !== "skill.md") return;
  const message = `the file is named ${quote(file)}, which installers on Linux will not find`;
  inspection.report({ rule: skillFolder, severity: "warning", message, fix: 'rename it to "SKILL.md"' });
}

export async function checkSkillFile(
  artifact: Artifact,
  from: Inspection,
  place: SkillPlace = {},
): Promise<ArtifactFacts> {
  const read = await readFrontMatter(artifact);
  const inspection = from.with({ document: read.document });
  if ("problem" in read) {
    const { message, fix, offset, length = 1, isPastLimit, repair, isSuggested } = read.problem;
    for (const error of read.errorsSeen ?? []) inspection.report(error);
    if (isPastLimit) inspection.notVerified(message, skillFrontMatter, ...FIELD_RULES, ...BODY_RULES);
    else {
      inspection.ran(skillFrontMatter);
      const range = [offset, offset + length] as const;
      inspection.report({ rule: skillFrontMatter, message, fix, range, blocks: true, repair, isSuggested });
      inspection.notVerified("the front matter cannot be read", ...FIELD_RULES, ...BODY_RULES);
    }
    return {};
  }

  const { fields } = read;
  inspection.ran(skillFrontMatter, ...FIELD_RULES);
  const misspelt = [misspellingOf("name", fields), misspellingOf("description", fields)];
  const problems = [
    ...read.formProblems.map(({ isSkipped, ...problem }): Problem =>
      isSkipped && place.isListed ? { ...problem, severity: "error" } : problem
    ),
    ...textProblems(read, place),
    ...optionalProblems(read),
    ...portabilityProblems(read, misspelt),
  ];
  for (const problem of problems) inspection.report(problem);
  checkBody(read.text, read.bodyStart, place, inspection);
  const name = typeof fields.name === "string" ? fields.name : undefined;
  // A name that must change anyway is not compared: one cause gives one finding.
  if (name !== undefined && !isError(nameFault(name))) checkFolder(name, place, inspection);
  return { name, description: typeof fields.description === "string" ? fields.description : undefined };
}

function isError(fault: FieldFlaw | undefined): boolean {
  return fault !== undefined && fault.severity === undefined;
}

function* textProblems(read: FrontMatter, { folderName, isListed }: SkillPlace): Generator<Problem> {
  const { fields } = read;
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
    const refuser = rule === skillOptionalFields ? undefined : 'the "skills" installer';
    let fault = isBareScalar ? notAString(key, value, refuser) : faultOf(value) ?? bareDate(key, [key], read);
    if (isBareScalar && key === "name") fault = bareNameFault(read.sourceOf([key]), fault!, folderName);
    if (isBareScalar && refuser && isListed) fault = { ...fault!, severity: undefined };
    if (fault) yield { rule, path: [key], atKey: value === null, ...fault };
  }
}

/** Quotes are enough only if the text is a good name. Otherwise no installer takes the skill. */
function bareNameFault(written: string, asScalar: FieldFlaw, folderName: string | undefined): FieldFlaw {
  if (!nameFault(written) && (folderName ?? written) === written) return asScalar;
  const fix = folderName && !nameFault(folderName)
    ? `write ${quote(folderName)}`
    : "write a name of a-z, 0-9 and hyphens";
  return { message: asScalar.cause!, fix };
}

function bareDate(name: string, path: Path, { sourceOf }: FrontMatter): FieldFlaw | undefined {
  if (!DATE.test(sourceOf(path))) return undefined;
  const message = `${name} is a date to readers of YAML 1.1, but should be a string`;
  return { message, fix: "put the value in double quotes", severity: "warning" };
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

/** `refuser` is a tool that is known to refuse the value. */
function notAString(name: string, value: unknown, refuser?: string): FieldFlaw {
  if (value === null) return { message: `${name} is empty`, fix: "give it a value, or delete it", severity: "warning" };
  const fix = typeof value === "object"
    ? "write it as one line of text, unless an agent reads this structure"
    : "put the value in double quotes";
  const cause = `${name} is ${kindOf(value)}, but should be a string`;
  return { message: refuser ? `${cause}, so ${refuser} rejects the skill` : cause, cause, fix, severity: "warning" };
}

function* optionalProblems(read: FrontMatter): Generator<Problem> {
  const { fields } = read;
  const rule = skillOptionalFields;
  for (const key of ["license", "allowed-tools"]) {
    const value = fields[key];
    if (value === undefined) continue;
    const refuser = Array.isArray(value) || (key === "license" && isObject(value)) ? "gh" : undefined;
    const flaw = typeof value === "string" ? bareDate(key, [key], read) : notAString(key, value, refuser);
    if (flaw) yield { rule, path: [key], ...flaw };
  }
  const { metadata } = fields;
  if (isObject(metadata)) {
    for (const [key, value] of Object.entries(metadata)) {
      const path = ["metadata", key];
      const label = `${quote(key)} in metadata`;
      const flaw = typeof value === "string" ? bareDate(label, path, read) : notAString(label, value);
      // A plain word, such as "model", may well describe the skill.
      const isMisplaced = AGENT_KEYS.includes(key) && key.includes("-") && !(key in fields);
      if (isMisplaced) {
        const message = `${quote(key)} has no effect under metadata`;
        const fix = "move it to the top level of the front matter, where agents read it";
        yield { rule, path, atKey: true, severity: "warning", message, cause: flaw?.message, fix };
      } else if (key.startsWith("github-")) {
        const message = `${label} marks an installed copy, which "gh skill publish" rejects`;
        yield { rule, path, atKey: true, severity: "warning", message, fix: "delete it before you publish the skill" };
      } else if (key === "internal" && value === true) {
        const message = `${label} makes the "skills" installer hide the skill`;
        const fix = "delete it if the skill is meant for others";
        yield { rule, path, severity: "warning", message, cause: flaw?.message, fix };
      } else if (flaw) yield { rule, path, ...flaw };
    }
  } else if (metadata !== undefined) {
    const cause = `metadata is ${kindOf(metadata)}, but should be a mapping of strings`;
    const message = metadata === null ? cause : `${cause}, so gh rejects the skill`;
    yield { rule, path: ["metadata"], severity: "warning", message, cause, fix: 'indent "key: value" lines below it' };
  }
}

function checkFolder(name: string, { folderName, isInPlugin }: SkillPlace, inspection: Inspection): void {
  if (folderName === undefined) return inspection.notOffered("the skill is not in a folder of its own", skillFolder);
  inspection.ran(skillFolder);
  if (folderName.normalize("NFKC") === name.normalize("NFKC")) return;
  const cause = `the skill is named ${quote(name)}, but its folder is ${quote(folderName)}`;
  inspection.report({
    rule: skillFolder,
    severity: isInPlugin ? "error" : "warning",
    path: ["name"],
    message: `${cause}, which gh and the reference validator reject`,
    cause,
    fix: `rename the folder to ${quote(name)}, or the skill after its folder`,
  });
}
