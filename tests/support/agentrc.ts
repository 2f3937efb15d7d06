import { lintAgentfile } from "../../src/agentrc/reference/lint/lint_agentfile.ts";
import { whyNoSandbox } from "../../src/agentrc/reference/runner/sandbox.ts";
import { Store } from "../../src/agentrc/reference/store.ts";
import { networkTransport } from "../../src/io/http/network.ts";
import { Secrets } from "../../src/io/secrets.ts";
import { utf8 } from "../../src/io/streams.ts";

export const HAS_SANDBOX = await whyNoSandbox() === undefined;
export const PERMIT_ALL = "POLICY\npermit(principal, action, resource);\nEND";

export const newStore = (login) =>
  new Store({ transport: networkTransport, headers: [], timeoutSeconds: 60, secrets: new Secrets() }, login);

/** A clean file of four lines, then `lines`. */
export function agentfile(...lines) {
  return ["# syntax=agentrc.agentfile/v0.1", "AGENT notes", "CMD /bin/sh src/main.sh", "AUDIT basic", ...lines, ""]
    .join("\n");
}

export async function lint(text) {
  return (await lintAgentfile({ name: "Agentfile", bytes: typeof text === "string" ? utf8(text) : text })).observations;
}

export const onTool = (effect, tool, rest = "") =>
  `${effect}(principal, action == AgentRC::Action::"tool.invoke", resource == AgentRC::Tool::"${tool}")${rest};`;
export const policy = (...statements) => ["POLICY", ...statements, "END"].join("\n");
