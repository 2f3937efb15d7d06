import type { Complaint } from "../../document/document.ts";
import type { MemberChange } from "../../document/json/member_edits.ts";
import { isObject, type JsonObject, type Path } from "../../document/json/value.ts";
import { bareName } from "../../text/near_miss.ts";
import { textAt } from "./shape.ts";

const addressOf = (date: string): string => `https://static.modelcontextprotocol.io/schemas/${date}/server.schema.json`;
const CURRENT = "2025-12-11";
const SNAKE_CASE_EDITION = "2025-07-09";
const SUPERSEDED = [SNAKE_CASE_EDITION, "2025-09-16", "2025-09-29", "2025-10-11", "2025-10-17"];
export const WRITE_EDITION = `write "$schema": "${addressOf(CURRENT)}"`;

/** Every member that the edition of July 2025 spelled in snake_case. */
const CAMEL_CASE_MEMBERS = new Map(
  ("websiteUrl registryType registryBaseUrl fileSha256 runtimeHint runtimeArguments packageArguments " +
    "environmentVariables valueHint isRequired isSecret isRepeated mimeType").split(" ")
    .map((name) => [inSnakeCase(name), name]),
);
/** Optional members that are known in any case. The schema reports the required ones. */
const OPTIONAL_MEMBERS = new Map(
  [
    ...CAMEL_CASE_MEMBERS.values(),
    ..."title repository icons packages remotes headers variables".split(" "),
    ..."sizes theme value default format choices placeholder description".split(" "),
  ].map((name) => [bareName(name), name]),
);
const LISTS_OF_OBJECTS = /^(icons|packages|remotes|headers|(runtime|package)Arguments|environmentVariables)$/;

export function inSnakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

export function isSnakeCaseEdition(server: JsonObject): boolean {
  return server.$schema === addressOf(SNAKE_CASE_EDITION);
}

/** Before the first dated edition, the version stood in an object of its own. */
export function isPreview(server: JsonObject): boolean {
  return isObject(server.version_detail) && server.version === undefined;
}

export function editionComplaint(server: JsonObject): Complaint | undefined {
  const { $schema } = server;
  if ($schema === addressOf(CURRENT)) return undefined;
  if ($schema === undefined) {
    return {
      path: [],
      message: 'the server.json has no "$schema", which the MCP registry demands',
      fix: WRITE_EDITION,
    };
  }
  const date = SUPERSEDED.find((each) => textAt(server, "$schema") === addressOf(each));
  const message = date
    ? `$schema names the superseded edition ${date}, which the MCP registry's publishing tool wants updated`
    : "$schema names no schema that the MCP registry is known to accept";
  const renaming = date === SNAKE_CASE_EDITION ? ', and spell members in camelCase, as in "registryType"' : "";
  return {
    path: ["$schema"],
    cause: date ? "superseded $schema" : "unknown $schema",
    message,
    fix: WRITE_EDITION + renaming,
  };
}

/** From the edition of July 2025 to today's. */
export function editionUpdate(server: JsonObject): MemberChange[] {
  const renames = snakeCaseMembers(server).map(({ path, name }) => ({ path, renameTo: name }));
  return [{ path: ["$schema"], becomes: addressOf(CURRENT) }, ...renames];
}

export interface MisspelledMember {
  path: Path;
  name: string;
}

/** The members that are spelled in snake_case, each with today's name. */
export function snakeCaseMembers(server: JsonObject): MisspelledMember[] {
  return membersToRename(server, (key) => CAMEL_CASE_MEMBERS.get(key));
}

/** The members that are in another wrong case, such as "IsSecret". */
export function miscasedMembers(server: JsonObject): MisspelledMember[] {
  return membersToRename(
    server,
    (key) => CAMEL_CASE_MEMBERS.has(key) ? undefined : OPTIONAL_MEMBERS.get(bareName(key)),
  );
}

function membersToRename(server: JsonObject, nameFor: (key: string) => string | undefined): MisspelledMember[] {
  const found: MisspelledMember[] = [];
  const pending: [unknown, Path][] = [[server, []]];
  for (const [owner, path] of pending) {
    // No defined member lies deeper than one of a variable of a header of a package's transport.
    if (!isObject(owner) || path.length > 7) continue;
    for (const [key, value] of Object.entries(owner)) {
      const name = nameFor(key);
      const at = [...path, key];
      if (name && !(name in owner)) found.push({ path: at, name });
      if (key === "transport") pending.push([value, at]);
      else if (key === "variables" && isObject(value)) {
        for (const [variable, each] of Object.entries(value)) pending.push([each, [...at, variable]]);
      } else if (LISTS_OF_OBJECTS.test(CAMEL_CASE_MEMBERS.get(key) ?? name ?? key) && Array.isArray(value)) {
        value.forEach((each, index) => pending.push([each, [...at, index]]));
      }
    }
  }
  return found;
}
