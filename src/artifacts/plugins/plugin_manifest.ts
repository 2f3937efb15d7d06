import type { PathProblem } from "../../document/document.ts";
import { isObject, member } from "../../document/json/value.ts";
import { LEFT_TO_VENDOR } from "../../engine/standing_gaps.ts";
import { kindOf, quote } from "../../text/phrases.ts";
import type { ArtifactFacts, ArtifactFormat } from "../format.ts";
import type { Inspection } from "../inspection.ts";
import { KNOWN_FORMATS } from "../known_formats.ts";
import { refusedOnlyBy } from "../schema_problems.ts";
import { declaredVersion, otherVersionReason, shapeProblems, unknownMembers } from "./plugin_json.ts";
import { pluginManifest as rule } from "./rules.ts";
import { AUTHOR_MEMBERS, MANIFEST_MEMBERS } from "./schemas.ts";
import { checkVendorManifest, isVendorManifest } from "./vendor_manifest.ts";

export const PLUGIN_MANIFEST: ArtifactFormat = {
  ...KNOWN_FORMATS.pluginManifest,
  rules: [rule],
  recognises(artifact) {
    const { json, name, url } = artifact;
    if (declaredVersion(json, "plugin") || isVendorManifest(artifact)) return "surely";
    return /(?:^|[\\/])plugin\.json$/.test(url?.pathname ?? name) ? "perhaps" : undefined;
  },
  check(artifact, inspection) {
    if (!isVendorManifest(artifact)) return checkPluginManifest(artifact.json, inspection);
    if (checkVendorManifest(artifact.json, inspection)) inspection.notVerified(LEFT_TO_VENDOR, rule);
    return {};
  },
};

export function checkPluginManifest(json: unknown, inspection: Inspection): ArtifactFacts {
  const reason = otherVersionReason(json, "plugin");
  if (reason) inspection.notVerified(reason, rule);
  else {
    inspection.ran(rule);
    const errors = shapeProblems(json, "plugin", rule);
    const inAuthor = unknownMembers(member(json, "author"), ["author"], AUTHOR_MEMBERS, rule, errors);
    for (const problem of [...errors, ...inAuthor]) inspection.report(problem);
    const ignored = [...unknownMembers(json, [], MANIFEST_MEMBERS, rule, errors), ...extensionProblems(json)];
    for (const problem of ignored) inspection.report(refusedOnlyBy("the Agent Plugins schema", problem));
  }
  const textAt = (key: string): string | undefined => {
    const value = member(json, key);
    return typeof value === "string" ? value : undefined;
  };
  return { name: textAt("name"), description: textAt("description"), version: textAt("version") };
}

function extensionProblems(json: unknown): PathProblem[] {
  const extensions = member(json, "extensions");
  if (extensions === undefined) return [];
  const fix = 'write an object for each client, as in "extensions": { "com.example": {} }';
  if (!isObject(extensions)) {
    return [{ rule, path: ["extensions"], message: `extensions is ${kindOf(extensions)}, not an object`, fix }];
  }
  return Object.entries(extensions).filter(([, value]) => !isObject(value)).map(([key, value]) => {
    return { rule, path: ["extensions", key], message: `${quote(key)} is ${kindOf(value)}, not an object`, fix };
  });
}
