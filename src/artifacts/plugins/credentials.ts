import type { PathProblem } from "../../document/document.ts";
import { JsonDocument } from "../../document/json/json_document.ts";
import { isObject, member, type Path, toPointer } from "../../document/json/value.ts";
import { isTargetsCredential } from "../../io/credentials.ts";
import { quote } from "../../text/phrases.ts";
import type { Inspection } from "../inspection.ts";
import { pluginMcp as rule } from "./rules.ts";
import { textEntries } from "./server_values.ts";

/** A value in a server's `env` or `headers` whose name says that it is a credential. */
export interface Credential {
  path: Path;
  name: string;
  value: string;
}

const SHORTEST_KEY = 12;
const REFERENCE = /^[./~]|^\w+:\/\/|[$<{]/;

export function credentialsOf(servers: unknown): Credential[] {
  return Object.entries(isObject(servers) ? servers : {}).flatMap(([serverName, server]) =>
    ["env", "headers"].flatMap((map) =>
      textEntries(member(server, map))
        .filter(([name, value]) => isTargetsCredential(name, value) || /^cookie$/i.test(name))
        .map(([name, value]) => ({ path: ["mcpServers", serverName, map, name], name, value }))
    )
  );
}

/** Only warnings, because a name and a look cannot prove that a value is secret. */
export function credentialProblems(credentials: Credential[], reported: PathProblem[]): PathProblem[] {
  const atFault = new Set(reported.map(({ path }) => toPointer(path)));
  return credentials.filter(({ path, value }) => looksLikeKey(value) && !atFault.has(toPointer(path)))
    .map(({ path, name }) => ({
      rule,
      path,
      severity: "warning",
      message: `${quote(name)} seems to hold a credential, which everyone who installs the plugin can read`,
      fix: "delete it, and replace the credential: Agent Plugins forbids secrets in env and headers",
    }));
}

function looksLikeKey(value: string): boolean {
  return value.length >= SHORTEST_KEY && /\d|[a-z][A-Z]/.test(value) && !REFERENCE.test(value);
}

/** An inspection whose findings show their lines without these values. */
export function withoutShowing(credentials: Credential[], inspection: Inspection): Inspection {
  const { document, prefix } = inspection.scope;
  if (credentials.length === 0 || !(document instanceof JsonDocument)) return inspection;
  const paths = credentials.map(({ path }) => [...prefix ?? [], ...path]);
  return inspection.with({ document: document.withHidden(paths), prefix });
}
