import { type Operation, OPERATIONS, type Requirement } from "../../src/agentrc/suite/harness/requirements.ts";

export const STARTS: Operation[] = ["run", "callTool", "runWorkflow"];
const DECIDING: Operation[] = ["authorize", ...STARTS];
const READING: Operation[] = ["validate", "build", ...DECIDING];
const INHERITING: Operation[] = ["build", ...DECIDING];

/** The operations through which each requirement could be broken, whether or not a case looks there. */
export const REACH: Record<Requirement, readonly Operation[]> = {
  "tree": ["validate"],
  "line-numbers": ["validate"],
  "unknown-directive": READING,
  "directive-meaning": READING,
  "real-cedar": DECIDING,
  "unparseable-policy": DECIDING,
  "evaluation-error": DECIDING,
  "default-deny": DECIDING,
  "forbid-wins": DECIDING,
  "deny-wins": DECIDING,
  "undeclared-tool": DECIDING,
  "undeclared-file": DECIDING,
  "undeclared-host": DECIDING,
  "undeclared-credential": DECIDING,
  "sop-grants-nothing": DECIDING,
  "decisions-audited": DECIDING,
  "audit-or-refuse": DECIDING,
  "no-plaintext": ["validate", "build", "pushPull", ...STARTS],
  "value-hidden": OPERATIONS,
  "credential-resolves": STARTS,
  "credential-hosts": STARTS,
  "child-keeps-denies": INHERITING,
  "child-ceiling": INHERITING,
  "child-keeps-audit": INHERITING,
  "child-keeps-rates": ["build", ...STARTS],
  "package-unchanged": ["build", "pushPull"],
  "toolset-locked": ["build"],
  "lockfile-verified": STARTS,
  "invalid-refused": STARTS,
  "command-runs": ["run", "runWorkflow"],
  "mount-enforced": STARTS,
  "egress-enforced": STARTS,
  "timeout-enforced": STARTS,
  "rate-enforced": STARTS,
  "unsupported-boundary": STARTS,
  "unsupported-reported": STARTS,
  "support-published": ["run"],
  "honest-claims": OPERATIONS,
  "projected-call": ["callTool"],
  "workflow-references": ["validate", "runWorkflow"],
  "workflow-states": ["runWorkflow"],
};
