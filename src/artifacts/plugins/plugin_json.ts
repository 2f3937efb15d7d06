import type { PathProblem } from "../../document/document.ts";
import { isObject, member, type Path } from "../../document/json/value.ts";
import type { Rule } from "../../engine/rule.ts";
import { nearest } from "../../text/near_miss.ts";
import { listed, quote } from "../../text/phrases.ts";
import { schemaProblems } from "../schema_problems.ts";
import { PLUGIN_SCHEMAS } from "./schemas.ts";

// What plugin.json and mcp.json have in common.

export const KNOWN_VERSION = "1.0.0";

type PluginFile = "plugin" | "mcp";

const SCHEMA_URL = /^https:\/\/agent-plugins\.org\/schemas\/(\d{1,9}\.\d{1,9}\.\d{1,9})\/(plugin|mcp)\.schema\.json$/;

/** The version of Agent Plugins that `$schema` names, if it names the schema of that file. */
export function declaredVersion(json: unknown, file: PluginFile): string | undefined {
  const schema = member(json, "$schema");
  const match = typeof schema === "string" ? SCHEMA_URL.exec(schema) : null;
  return match?.[2] === file ? match[1] : undefined;
}

/** Why the file cannot be judged, if it is written for another version. */
export function otherVersionReason(json: unknown, file: PluginFile): string | undefined {
  const version = declaredVersion(json, file) ?? KNOWN_VERSION;
  if (version === KNOWN_VERSION) return undefined;
  return `${file}.json is written for Agent Plugins ${version}, and only ${KNOWN_VERSION} can be checked`;
}

export function shapeProblems(json: unknown, file: PluginFile, rule: Rule): PathProblem[] {
  const explainer = PLUGIN_SCHEMAS.explainer(file === "mcp" ? "plugin-mcp" : "plugin");
  const fix = `add "$schema": "https://agent-plugins.org/schemas/${KNOWN_VERSION}/${file}.schema.json"`;
  return schemaProblems(explainer, json, rule, `${file}.json`)
    .map((problem) => problem.cause === ": $schema" && !problem.atKey ? { ...problem, fix } : problem);
}

/** The members of the object at `path` that are not `known`, less those that `reported` already renames. */
export function unknownMembers(
  object: unknown,
  path: Path,
  known: string[],
  rule: Rule,
  reported: PathProblem[],
): PathProblem[] {
  if (!isObject(object)) return [];
  const renames = reported.filter((problem) =>
    problem.atKey && problem.path.length === path.length + 1 && path.every((step, at) => problem.path[at] === step)
  );
  const accepted = [...known, ...renames.map((problem) => problem.path.at(-1))];
  const absent = known.filter((key) => !Object.hasOwn(object, key));
  return Object.keys(object).filter((key) => !accepted.includes(key)).map((key) => {
    const meant = nearest(key, absent);
    return {
      rule,
      path: [...path, key],
      atKey: true,
      message: `${quote(key)} is not a member that Agent Plugins defines here`,
      fix: meant ? `rename it to "${meant}"` : `delete it: the members are ${listed(known, "and", known.length)}`,
    };
  });
}
