import type { Complaint, PathProblem } from "../../document/document.ts";
import { changed, withChanges } from "../../document/json/member_edits.ts";
import { nameOfPath } from "../../document/json/schema_fault.ts";
import { isObject, type JsonObject, member, type Path } from "../../document/json/value.ts";
import { count, listed } from "../../text/phrases.ts";
import { withSoundRepairs } from "../card_repairs.ts";
import type { Artifact } from "../format.ts";
import type { Inspection } from "../inspection.ts";
import { schemaProblems } from "../schema_problems.ts";
import { registryRefusals } from "./registry_refusals.ts";
import { mcpCardShape, mcpRegistry, mcpServerJson } from "./rules.ts";
import { MCP_SCHEMAS } from "./schemas.ts";
import {
  editionComplaint,
  editionUpdate,
  inSnakeCase,
  isPreview,
  isSnakeCaseEdition,
  miscasedMembers,
  type MisspelledMember,
  snakeCaseMembers,
  WRITE_EDITION,
} from "./server_json_edition.ts";
import { CARD_SCHEMA } from "./shape.ts";

const LONGEST_SUMMARY = 100;

export function checkServerJson(artifact: Artifact, server: JsonObject, inspection: Inspection): void {
  if (isPreview(server)) return reportPreview(inspection);
  inspection.ran(mcpServerJson, mcpRegistry);
  for (const problem of withSoundRepairs(artifact, problemsOf)) inspection.report(problem);
}

function problemsOf(server: JsonObject): PathProblem[] {
  const faults = schemaFaults(server, "the server.json");
  const problems = [...faults];
  // A value that breaks the schema, or stands in a member of the wrong name, has had its finding.
  const faulty = new Set(faults.map(({ path }) => JSON.stringify(path)));
  const misspelled = snakeCaseMembers(server);
  const renamings = isSnakeCaseEdition(server) ? [] : misspelled.map(renaming);
  const miscased = miscasedMembers(server);
  const recasings = miscased.filter(({ path }) => !faulty.has(JSON.stringify(path))).map(recasing);
  const refusals = [
    ...registryRefusals(inCamelCase(server, [...misspelled, ...miscased.filter(({ name }) => name === "variables")])),
  ];
  for (const complaint of [editionProblem(server) ?? [], renamings, recasings, refusals].flat()) {
    const path = asWritten(server, complaint.path);
    const isRepeat = faulty.has(JSON.stringify(path)) &&
      (path[0] === "$schema" || !isObject(path.reduce(member, server)));
    if (!isRepeat) problems.push({ ...complaint, path, rule: mcpRegistry });
  }
  return problems;
}

/** The edition of July 2025 demands snake_case, so its members can be renamed only together with "$schema". */
function editionProblem(server: JsonObject): Complaint | undefined {
  const complaint = editionComplaint(server);
  if (!complaint || !isSnakeCaseEdition(server)) return complaint;
  const update = editionUpdate(server);
  const holds = schemaFaults(changed(server, update), "it").length === 0;
  return holds ? { ...complaint, rewrite: withChanges(update) } : complaint;
}

export function checkServerJsonAsCard(server: JsonObject, inspection: Inspection): void {
  const faults = schemaFaults(server, "it").map(({ message }) => message);
  if (faults.length === 0) inspection.ran(mcpServerJson);
  else inspection.notVerified("it is offered as a server card, so mcp-card-shape lists its faults", mcpServerJson);
  const inWords = faults.length === 0 ? "" : `; even in that shape, ${listed(faults, "and", 6)}`;
  inspection.report({
    rule: mcpCardShape,
    path: "$schema" in server ? ["$schema"] : [],
    cause: "server.json",
    message: `this is the MCP registry's server.json, not a server card${inWords}`,
    fix: `publish a copy as the card: write "$schema": "${CARD_SCHEMA}", keep "remotes", and leave out "packages"`,
  });
}

function reportPreview(inspection: Inspection): void {
  inspection.notVerified("it has a shape from before the first dated schema", mcpServerJson);
  inspection.report({
    rule: mcpRegistry,
    path: ["version_detail"],
    atKey: true,
    message: "the server.json has the shape of the MCP registry's preview, which the registry now refuses",
    fix: `${WRITE_EDITION}; replace "version_detail" with "version"; give each package "registryType", "identifier" ` +
      'and "transport", and each remote "type"; spell members in camelCase',
  });
}

function schemaFaults(server: JsonObject, whole: string): PathProblem[] {
  // The edition of July 2025 was looser in places, so there a fault by today's schema is only a warning.
  const isOlder = isSnakeCaseEdition(server);
  const judged = isOlder ? inCamelCase(server, snakeCaseMembers(server)) : server;
  const leniency = { refusedBy: "the MCP registry's schema", tolerates: () => isOlder };
  return schemaProblems(MCP_SCHEMAS.explainer("mcp-server-json"), judged, mcpServerJson, whole, leniency)
    .map((fault) => ({ ...fault, path: asWritten(server, fault.path) }))
    .map((fault) => fault.cause?.endsWith("Arguments: value") ? withValueHint(fault, server) : fault)
    .map((fault) => /^(description|title): maxLength$/.test(fault.cause ?? "") ? withExcess(fault, server) : fault);
}

function withExcess(fault: PathProblem, server: JsonObject): PathProblem {
  const { length } = [...fault.path.reduce(member, server) as string];
  return { ...fault, fix: `shorten it by ${count(length - LONGEST_SUMMARY, "character")}` };
}

/** The schema asks a positional argument for a value only where it has no hint. */
function withValueHint(fault: PathProblem, server: JsonObject): PathProblem {
  const path = [...fault.path, "value_hint"];
  if (path.reduce(member, server) !== undefined) return { ...fault, ...renaming({ path, name: "valueHint" }) };
  return { ...fault, fix: 'add "value", or "valueHint" to name what the user must supply' };
}

function renaming({ path, name }: MisspelledMember): Complaint {
  return {
    path,
    atKey: true,
    cause: `snake_case ${name}`,
    message: `${nameOfPath(path)} is spelled in snake_case, which the MCP registry no longer reads`,
    replacement: name,
    fix: `rename it to "${name}"`,
  };
}

function recasing({ path, name }: MisspelledMember): Complaint {
  return {
    path,
    atKey: true,
    cause: `miscased ${name}`,
    message: `the schema spells ${nameOfPath(path)} as "${name}", so tools that read only that name ignore it`,
    replacement: name,
    fix: `rename it to "${name}"`,
  };
}

/** A copy that has each of these members under today's name too. */
function inCamelCase(server: JsonObject, members: MisspelledMember[]): JsonObject {
  if (members.length === 0) return server;
  const copy = structuredClone(server);
  for (const { path, name } of members) {
    (path.slice(0, -1).reduce(member, copy) as JsonObject)[name] = path.reduce(member, copy);
  }
  return copy;
}

/** The path in the file for a path in that copy. */
function asWritten(server: JsonObject, path: Path): Path {
  let owner: unknown = server;
  return path.map((step) => {
    const written = typeof step === "string" && member(owner, step) === undefined ? inSnakeCase(step) : step;
    owner = member(owner, written);
    return written;
  });
}
