import type { Complaint } from "../../document/document.ts";
import { isObject, member } from "../../document/json/value.ts";
import { isLoopbackHost } from "../../io/http/url.ts";
import { quote } from "../../text/phrases.ts";
import type { ArtifactFormat } from "../format.ts";
import type { Inspection } from "../inspection.ts";
import { KNOWN_FORMATS } from "../known_formats.ts";
import { declaredVersion, otherVersionReason, shapeProblems, unknownMembers } from "./plugin_json.ts";
import { pluginMcp as rule } from "./rules.ts";
import { MCP_CONFIG_MEMBERS } from "./schemas.ts";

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
  const problems = shapeProblems(json, "mcp", rule);
  for (const problem of [...problems, ...unknownMembers(json, [], MCP_CONFIG_MEMBERS, rule, problems)]) {
    inspection.report(problem);
  }
  const servers = member(json, "mcpServers");
  for (const [name, server] of Object.entries(isObject(servers) ? servers : {})) {
    const complaint = serverComplaint(server);
    if (complaint) inspection.at("mcpServers", name).report({ ...complaint, rule });
  }
}

function serverComplaint(server: unknown): Complaint | undefined {
  if (!isObject(server)) return undefined;
  const { type, command, url } = server;
  if (type === "stdio" && typeof command === "string") return commandComplaint(command);
  if ((type === "streamable-http" || type === "sse") && typeof url === "string") return urlComplaint(url);
}

// Neither message quotes the whole value, since arguments and URLs often carry keys.

function commandComplaint(command: string): Complaint | undefined {
  if (!/\s/.test(command)) return undefined;
  const mayBeOnePath = command.startsWith("./") && !/\s[-./$]/.test(command);
  return {
    path: ["command"],
    severity: mayBeOnePath ? "warning" : "error",
    message: "the command has white space, but clients take all of it for the name of one program",
    fix: `write the command ${quote(command.trim().split(/\s/, 1)[0])}, and put the rest in "args"`,
  };
}

function urlComplaint(text: string): Complaint | undefined {
  const path = ["url"];
  const fix = 'write a whole URL that starts with "https://"';
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) return { path, message: "the url is not an HTTP URL", fix };
  const { protocol, hostname } = new URL(text);
  if (protocol === "https:" || isLoopbackHost(hostname)) return undefined;
  return { path, message: `the url uses plain HTTP for ${quote(hostname)}, which is allowed only on loopback`, fix };
}
