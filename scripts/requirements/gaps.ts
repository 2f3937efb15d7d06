import { type Coverage, OPERATIONS } from "../../src/agentrc/suite/harness/requirements.ts";
import { STARTS } from "./reach.ts";

/** Why no case looks at some cells of the table. */
export interface Gap {
  why: string;
  cells: Coverage;
}

export const GAPS: Gap[] = [
  {
    why:
      "Only `parse` shows how a directive was read. Elsewhere, a directive that is dropped shows only in the row for what it enforces.",
    cells: { "directive-meaning": ["build", "authorize", ...STARTS] },
  },
  {
    why:
      "A package's layout is the implementation's own, so the suite cannot put a secret into one behind the builder's back.",
    cells: { "no-plaintext": ["pushPull"] },
  },
  {
    why:
      "The specification does not say where in a request a credential goes, or how an agent's traffic reaches the place where it is put in.",
    cells: { "credential-hosts": STARTS },
  },
  {
    why: "The specification defines no way to resolve a `TOOLSET`, so the suite cannot offer one.",
    cells: { "toolset-locked": ["build"] },
  },
  {
    why: "A task's agent is a package, and its builder may replace a stale lockfile with a new one.",
    cells: { "lockfile-verified": ["runWorkflow"] },
  },
  {
    why: "Each `callTool` is a run of its own, and the specification does not say whether a count outlasts a run.",
    cells: { "rate-enforced": ["callTool"], "child-keeps-rates": ["callTool"] },
  },
  {
    why: "Such a statement has no defined form or place, so the suite cannot tell it from other output.",
    cells: { "support-published": ["run"] },
  },
  {
    why:
      "This needs no case of its own: the suite runs the cases of every claimed profile, and one failure fails the claim.",
    cells: { "honest-claims": OPERATIONS },
  },
];
