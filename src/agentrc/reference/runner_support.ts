import { quote } from "../../text/phrases.ts";
import { type Keyword, RATE } from "./agentfile/grammar.ts";
import type { Directive } from "./agentfile/parse.ts";
import { toolId, toolIds } from "./agentfile/declarations.ts";

/** What the runner does with a directive that it does not carry out. It never weakens one quietly. */
export type Support = { refusal: string } | { notice: string } | undefined;

export const OUTPUT_LIMIT = "max_output";
export const CALL_LIMIT = "tool_calls";

/** The runner does not know what a tool's arguments mean, so it tells the policy nothing of them. */
export const TOOL_CALL_CONTEXT = {};

const refuse = (code: string, why: string): Support => ({ refusal: `${code}: ${why}` });
const noEgress = (): Support =>
  refuse("unsupported-boundary", "this runner gives no network at all, and cannot limit egress to declared hosts");
const notProvided = (): Support => ({ notice: "is not provided to the agent" });
const ignored = (): Support => ({ notice: "is ignored" });
const only = (values: string[], code: string) => ([value]: string[]): Support =>
  values.includes(value) ? undefined : refuse(code, `this runner has only ${values.join(" and ")}`);

const LIMITED_SUPPORT: Partial<Record<Keyword, (args: string[]) => Support>> = {
  URL: noEgress,
  SERVER: noEgress,
  MCP: noEgress,
  SLICE: () => refuse("unsupported-boundary", "this runner cannot limit CPU or memory"),
  LIMIT: ([name, value]) =>
    ([OUTPUT_LIMIT, CALL_LIMIT].includes(name) && /^\d+$/.test(value)) || (name === CALL_LIMIT && RATE.test(value))
      ? undefined
      : refuse("unsupported-boundary", `this runner enforces only ${OUTPUT_LIMIT}, in bytes, and ${CALL_LIMIT}`),
  ISOLATION: only(["local", "container"], "unsupported-boundary"),
  BACKEND: () => refuse("unsupported-boundary", "this runner runs agents only on this machine"),
  PLUGIN: only(["filesystem", "secrets"], "unsupported-plugin"),
  BROKER: only(["local"], "unsupported-credential"),
  CRED: ([name, source, ...options]) => {
    if (!source.startsWith("env:")) return refuse("unsupported-credential", `${quote(name)} is not from env:`);
    return options.some((option) => option.startsWith("host:"))
      ? refuse("unsupported-credential", `this runner gives no network, so nothing can inject ${quote(name)}`)
      : { notice: `${quote(name)} names no host, so its value is substituted nowhere` };
  },
  SHELL: () => refuse("unsupported-shell", "this runner has no agent framework"),
  TOOLSET: notProvided,
  FUNCTION: notProvided,
  SKILL: notProvided,
  MEMORY: notProvided,
  IMAGE: ignored,
  TRACE: ignored,
  HEALTHCHECK: ignored,
  OPTIMIZER: ignored,
};

export function supportFor({ keyword, arguments: args }: Directive): Support {
  return LIMITED_SUPPORT[keyword]?.(args);
}

export function uncountedRates(directives: readonly Directive[]): { directive: Directive; refusal: string }[] {
  const declared = toolIds(directives);
  return directives.flatMap((directive) => {
    const { keyword, arguments: [tool] } = directive;
    if (keyword !== "RATELIMIT" || declared.includes(toolId(tool))) return [];
    return {
      directive,
      refusal: `unsupported-boundary: RATELIMIT counts only tool calls, and no TOOL is ${quote(tool)}`,
    };
  });
}

export const SUPPORT_STATEMENT: Record<string, string> = {
  "agentfile": "v0.1 (draft.4); all 32 directives are parsed",
  "policy": "Cedar; one that may deny a path below a mount stops the run",
  "sops": "blocks and packaged files, at /agentrc/sops; any other reference stops the run",
  "credentials": "none is injected: one with a host stops the run, and one from env: without a host is a placeholder",
  "tools": "the files in tools/, at /agentrc/tools/<name>; a denied call exits with 77",
  "isolation": "bubblewrap, with no network; it shares this machine's kernel and /usr",
  "enforced": `MOUNT, BIND, TOOL, RATELIMIT, TIMEOUT, AUDIT, and LIMIT ${OUTPUT_LIMIT} and ${CALL_LIMIT}`,
  "audit": "JSON, one record a line",
  "limited": `${
    Object.keys(LIMITED_SUPPORT).join(", ")
  }: a boundary among these stops the run, and the rest are reported`,
};
