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
      "The specification does not say where a runner puts a credential in a request, or how an agent's traffic reaches the place where that is done.",
    cells: { "credential-hosts": STARTS },
  },
  {
    why: "The specification defines no way to resolve a `TOOLSET`, so the suite cannot offer one.",
    cells: { "toolset-locked": ["build"] },
  },
  {
    why:
      "The specification does not say which bytes a lockfile's hashes cover, so the suite cannot write one that every runner must accept.",
    cells: { "lockfile-verified": STARTS },
  },
  {
    why: "Such a report or statement has no defined form or place, so the suite cannot tell it from other output.",
    cells: { "support-published": ["run"], "unsupported-reported": STARTS },
  },
  {
    why:
      "This needs no case of its own: the suite runs the cases of every claimed profile, and one failure fails the claim.",
    cells: { "honest-claims": OPERATIONS },
  },
];
