import type { PathProblem } from "../../document/document.ts";
import { isObject, member } from "../../document/json/value.ts";
import type { ArtifactFormat } from "../format.ts";
import type { Inspection } from "../inspection.ts";
import { KNOWN_FORMATS } from "../known_formats.ts";
import { credentialProblems, credentialsOf, withoutShowing } from "./credentials.ts";
import { declaredVersion, otherVersionReason, shapeProblems, unknownMembers } from "./plugin_json.ts";
import { remoteComplaints } from "./remote_server.ts";
import { pluginMcp as rule } from "./rules.ts";
import { MCP_CONFIG_MEMBERS, REMOTE_MEMBERS, STDIO_MEMBERS } from "./schemas.ts";
import { stdioComplaints } from "./stdio_server.ts";

export const PLUGIN_MCP_CONFIG: ArtifactFormat = {
  ...KNOWN_FORMATS.pluginMcpConfig,
  rules: [rule],
  recognises({ json, name, url }) {
    if (declaredVersion(json, "mcp")) return "surely";
    const isNamedSo = /(?:^|[\\/])mcp\.json$/.test(url?.pathname ?? name);
    return isNamedSo && member(json, "mcpServers") !== undefined ? "perhaps" : undefined;
  },
  check({ json }, inspection) {
    const reason = otherVersionReason(json, "mcp");
    if (reason) inspection.notVerified(reason, rule);
    else checkMcpConfig(json, inspection);
    return {};
  },
};

export function checkMcpConfig(json: unknown, inspection: Inspection): void {
  inspection.ran(rule);
  const shape = shapeProblems(json, "mcp", rule);
  const servers = member(json, "mcpServers");
  const problems = [
    ...shape,
    ...unknownMembers(json, [], MCP_CONFIG_MEMBERS, rule, shape),
    ...Object.entries(isObject(servers) ? servers : {}).flatMap(([name, server]) =>
      serverProblems(name, server, shape)
    ),
  ];
  const credentials = credentialsOf(servers);
  const discreet = withoutShowing(credentials, inspection);
  for (const problem of [...problems, ...credentialProblems(credentials, problems)]) discreet.report(problem);
}

function serverProblems(name: string, server: unknown, shape: PathProblem[]): PathProblem[] {
  if (!isObject(server)) return [];
  const isStdio = server.type === "stdio";
  // Which members belong depends on the type, whose fault the schema reports.
  if (!isStdio && server.type !== "streamable-http" && server.type !== "sse") return [];
  const at = ["mcpServers", name];
  const complaints = isStdio ? stdioComplaints(server) : remoteComplaints(server);
  return [
    ...unknownMembers(server, at, isStdio ? STDIO_MEMBERS : REMOTE_MEMBERS, rule, shape),
    ...complaints.map((complaint) => ({ ...complaint, rule, path: [...at, ...complaint.path] })),
  ];
}
