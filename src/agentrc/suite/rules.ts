import type { Rule } from "../../engine/rule.ts";
import { ALL_PROFILES, PROFILES } from "../profiles.ts";
import { CEDAR_CASES } from "./cases/cedar.ts";
import { CORE_CASES } from "./cases/core.ts";
import { CREDENTIAL_CASES } from "./cases/credentials.ts";
import { DENIED_TOOL_CASES } from "./cases/denied_tools.ts";
import { INHERITANCE_CASES } from "./cases/inheritance.ts";
import { PACKAGE_CASES } from "./cases/packages.ts";
import { PROJECTION_CASES } from "./cases/projection.ts";
import { RUNNER_CASES } from "./cases/runner.ts";
import { WORKFLOW_CASES } from "./cases/workflow.ts";
import type { Case } from "./harness/trial.ts";

export const CASES: Case[] = [
  CORE_CASES,
  CEDAR_CASES,
  CREDENTIAL_CASES,
  PACKAGE_CASES,
  INHERITANCE_CASES,
  PROJECTION_CASES,
  RUNNER_CASES,
  WORKFLOW_CASES,
  DENIED_TOOL_CASES,
]
  .flat().sort((a, b) => ALL_PROFILES.indexOf(a.rule.profile) - ALL_PROFILES.indexOf(b.rule.profile));

export const adapterDescribes: Rule = {
  id: "adapter-describes",
  profile: PROFILES.core,
  severity: "error",
  precondition: true,
  requirement: "The adapter answers describe, and it or --claim names at least one known profile.",
  why: "With nothing claimed nothing is tested, and that must not look like a pass.",
  spec: "ard-check's adapter protocol",
  example: () => ({
    kind: "implementation",
    bad: '{"status": "ok", "profiles": []}',
    good: `{"status": "ok", "profiles": ["${PROFILES.core}"]}`,
  }),
};

export const SUITE_RULES: Rule[] = [adapterDescribes, ...CASES.map(({ rule }) => rule)];
