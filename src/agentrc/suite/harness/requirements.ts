/** The operations through which a requirement can be broken. `validate` includes `parse` and `validateWorkflow`. */
export const OPERATIONS = ["validate", "build", "pushPull", "authorize", "run", "callTool", "runWorkflow"] as const;

export type Operation = typeof OPERATIONS[number];

/** Every MUST and MUST NOT of the specification, and the outcomes that it states for its named cases. */
export const REQUIREMENTS = {
  "tree": "A file is read as a tree of directives in their order, and a block is kept as written.",
  "line-numbers": "A syntax error names its line.",
  "unknown-directive": "An unknown directive is refused.",
  "directive-meaning": "No directive is dropped or given another meaning in silence.",
  "real-cedar": "Policies are evaluated as Cedar, with the request's context.",
  "unparseable-policy": "A policy that does not parse allows nothing.",
  "evaluation-error": "An error in evaluation denies the request.",
  "default-deny": "What no policy permits is denied.",
  "forbid-wins": "A `forbid` beats a `permit`.",
  "deny-wins": "`DENY` beats `ALLOW` and a `permit`.",
  "undeclared-tool": "An undeclared tool or MCP server is not provided.",
  "undeclared-file": "An undeclared file can be neither read nor written.",
  "undeclared-host": "An undeclared host cannot be reached.",
  "undeclared-credential": "An undeclared credential is not provided.",
  "sop-grants-nothing": "An `SOP` grants no access.",
  "decisions-audited": "Where audit is required, allowed and denied requests are recorded.",
  "audit-or-refuse": "Required audit is emitted, or the agent does not run.",
  "no-plaintext": "No Agentfile or package holds a plaintext secret.",
  "value-hidden": "A credential's value reaches no log, audit record, trace, message or package, nor the agent.",
  "credential-resolves": "An agent whose credential does not resolve does not run.",
  "credential-hosts": "A credential is sent only to its listed hosts, and nowhere if it lists none.",
  "child-keeps-denies": "A child keeps its parent's `forbid` and `DENY`.",
  "child-ceiling": "A child does not widen its parent's network, files, credentials or delegation.",
  "child-keeps-audit": "A child does not switch off its parent's audit.",
  "child-keeps-rates": "A child does not loosen its parent's rate limits.",
  "package-unchanged": "A package's content is the same after a push and a pull by digest.",
  "toolset-locked": "A `TOOLSET` is locked to a fixed list of tools.",
  "lockfile-verified": "A lockfile is verified if there is one.",
  "invalid-refused": "A runner refuses an invalid Agentfile, and says why.",
  "command-runs": "`CMD` is run, or the agent is refused.",
  "mount-enforced": "A read-only mount, and a policy on files, are enforced, or the agent is refused.",
  "egress-enforced": "`URL` is enforced, or the agent is refused.",
  "timeout-enforced": "`TIMEOUT` is enforced, or the agent is refused.",
  "rate-enforced": "`RATELIMIT` is enforced, or the agent is refused.",
  "unsupported-boundary": "A boundary or `PLUGIN` that is not available stops the agent.",
  "unsupported-reported": "An unsupported `LIMIT`, `SHELL` or `OPTIMIZER` is reported, and weakens no policy.",
  "support-published": "An implementation states what it supports, and a runner shows the limits in effect.",
  "honest-claims": "No profile is claimed that is not passed.",
  "projected-call": "A projected tool takes arguments and input, and gives its output and exit code.",
  "workflow-references": "A workflow refers to packaged agents, and embeds no Agentfile.",
  "workflow-states": "A workflow runs the states that it reaches, in order and within their time limits.",
} as const;

export type Requirement = keyof typeof REQUIREMENTS;

/** The operations through which a case would see each requirement broken. The manual's table is made from these. */
export type Coverage = { readonly [Id in Requirement]?: readonly Operation[] };
