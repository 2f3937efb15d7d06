import schema from "../../../schemas/config.schema.json" with { type: "json" };
import { REVISIONS } from "../../ard/model/revision.ts";
import { nameOfPath } from "../../document/json/schema_fault.ts";
import { isObject, type Path } from "../../document/json/value.ts";
import type { Severity } from "../../engine/rule.ts";
import { inFolder, statIfThere } from "../../io/files.ts";
import { didYouMean } from "../../text/near_miss.ts";
import { kindOf, listed, number, quote } from "../../text/phrases.ts";
import { siteAddress } from "../options/ard_options.ts";
import { UsageError } from "../usage/command.ts";

/** The content of an ard-check.json that has no mistakes. */
export interface Settings {
  rules?: Record<string, Severity | "off">;
  exclude?: string[];
  baseline?: string;
  baseUrl?: string;
  spec?: string;
  strict?: boolean;
}

export interface Mistake {
  path: Path;
  /** The key is at fault, not its value. */
  atKey?: boolean;
  message: string;
}

const KEYS = Object.keys(schema.properties);
const LEVELS = schema.$defs.level.enum;
const { maxItems: MOST_PATTERNS, items: { maxLength: LONGEST_PATTERN } } = schema.properties.exclude;

/** What other linters call the same things. */
const OTHER_WORDS = new Map([
  ["ignore", "off"],
  ["none", "off"],
  ["false", "off"],
  ["info", "note"],
  ["hint", "note"],
  ["revision", "spec"],
]);

/** `folder` is the one that holds the file. */
export async function mistakesIn(settings: unknown, folder: string): Promise<Mistake[]> {
  if (!isObject(settings)) return [wrongKind([], settings, "an object")];
  const mistakes = await Promise.all(
    Object.entries(settings).map(([key, value]) => settingMistakes(key, value, folder)),
  );
  return mistakes.flat();
}

function settingMistakes(key: string, value: unknown, folder: string): Mistake[] | Promise<Mistake[]> {
  const path = [key];
  switch (key) {
    case "rules":
      return ruleMistakes(value);
    case "exclude":
      return patternMistakes(value, folder);
    case "$schema":
    case "baseline":
      return textMistakes(path, value);
    case "baseUrl":
      return typeof value === "string" ? refusalOf(path, () => siteAddress(value, key)) : textMistakes(path, value);
    case "spec":
      return choiceMistakes(path, value, REVISIONS);
    case "strict":
      return typeof value === "boolean" ? [] : [wrongKind(path, value, "true or false")];
    default: {
      const advice = guess(key, KEYS) || ` The settings are ${listed(KEYS.filter((each) => each !== "$schema"))}.`;
      return [{ path, atKey: true, message: `there is no setting ${quote(key)}.${advice}` }];
    }
  }
}

async function ruleMistakes(rules: unknown): Promise<Mistake[]> {
  if (!isObject(rules)) return [wrongKind(["rules"], rules, 'an object such as { "root-members": "off" }')];
  const { ruleNamed } = await import("../options/all_rules.ts");
  return Object.entries(rules).flatMap(([id, level]): Mistake[] => {
    const path = ["rules", id];
    const [unknown] = refusalOf(path, () => ruleNamed(id));
    if (unknown) return [{ ...unknown, atKey: true }];
    const { precondition, severity } = ruleNamed(id);
    if (precondition && level !== severity) {
      return [{ path, message: `${id} must stay ${quote(severity)}: it means that the target was not checked.` }];
    }
    return choiceMistakes(path, level, LEVELS);
  });
}

function patternMistakes(patterns: unknown, folder: string): Mistake[] {
  if (!Array.isArray(patterns)) return [wrongKind(["exclude"], patterns, 'an array such as ["fixtures/**"]')];
  if (patterns.length > MOST_PATTERNS) {
    return [{ path: ["exclude"], message: `exclude has more than the limit of ${number(MOST_PATTERNS)} patterns.` }];
  }
  return patterns.flatMap((pattern, index) => {
    const path = ["exclude", index];
    const fault = typeof pattern === "string" && patternFault(pattern, folder);
    return fault ? [{ path, message: `${nameOfPath(path)} ${fault}.` }] : textMistakes(path, pattern);
  });
}

/** A pattern that would silently match nothing must not leave its files open to --fix. */
function patternFault(pattern: string, folder: string): string | undefined {
  if (pattern.length > LONGEST_PATTERN) return `is longer than the limit of ${LONGEST_PATTERN} characters`;
  if (/(^!?|\/)\.\.(\/|$)|^[a-z]:\//i.test(pattern)) return "must be a path below this file's folder";
  if (/\\[\w.]|\w\\\*/.test(pattern)) return 'has a backslash; write "/" between folders on every system';
  if (/\{.*,.*\}/.test(pattern)) return "has alternatives in braces; write one pattern for each";
  if (/[\r\n]/.test(pattern)) return "has a line break; write one pattern for each line";
  if (pattern.startsWith("#")) return 'starts with "#", which makes it a comment';
  if (/\[[^\]]*$/.test(pattern.replace(/\\./g, ""))) return 'has a "[" that no "]" closes';
  if (isAbsolutePath(pattern.replace(/^!/, ""), folder)) {
    return "is an absolute path; write it relative to this file's folder";
  }
}

/** A leading "/" also ties a pattern to `folder`, and a short one such as /var/cache may exist in both places. */
function isAbsolutePath(pattern: string, folder: string): boolean {
  if (pattern.startsWith("~/")) return true;
  if (!pattern.startsWith("/")) return false;
  const steps = pattern.split("/").filter(Boolean);
  if (statIfThere(inFolder(folder, steps.slice(0, 2).join("/")))) return false;
  const home = Deno.realPathSync(folder);
  const isBelowHome = home.lastIndexOf("/") > 0 && `${pattern}/`.startsWith(`${home}/`);
  return isBelowHome || (steps.length >= 3 && statIfThere(`/${steps.slice(0, 3).join("/")}`) !== undefined);
}

function textMistakes(path: Path, value: unknown): Mistake[] {
  if (typeof value !== "string") return [wrongKind(path, value, "a string")];
  return value.trim() === "" ? [{ path, message: `${nameOfPath(path)} is empty.` }] : [];
}

function choiceMistakes(path: Path, value: unknown, choices: readonly string[]): Mistake[] {
  if (choices.some((choice) => choice === value)) return [];
  const found = typeof value === "string" ? quote(value) : kindOf(value);
  const advice = typeof value === "object" ? "" : guess(String(value), choices);
  return [{ path, message: `${nameOfPath(path)} takes ${listed(choices.map(quote), "or")}, not ${found}.${advice}` }];
}

function wrongKind(path: Path, value: unknown, wanted: string): Mistake {
  return { path, message: `${nameOfPath(path) || "the configuration"} is ${kindOf(value)}, but must be ${wanted}.` };
}

/** What a flag would be refused for is a mistake in the file too. */
function refusalOf(path: Path, read: () => unknown): Mistake[] {
  try {
    read();
    return [];
  } catch (error) {
    if (error instanceof UsageError) return [{ path, message: error.message }];
    throw error;
  }
}

function guess(word: string, candidates: readonly string[]): string {
  return didYouMean(OTHER_WORDS.get(word) ?? word, candidates);
}
