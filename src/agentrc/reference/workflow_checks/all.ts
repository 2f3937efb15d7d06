import type { Rule } from "../../../engine/rule.ts";
import type { WorkflowCheck } from "./check.ts";
import { referenceRuns } from "./reference_runs.ts";
import { shape } from "./shape.ts";
import { unknownState } from "./unknown_state.ts";
import { unreachableState } from "./unreachable_state.ts";
import { YAML_RULE } from "./yaml.ts";

/** Both the catalogue and the schedule. */
export const WORKFLOW_CHECKS: readonly WorkflowCheck[] = [
  shape,
  unknownState,
  unreachableState,
  referenceRuns,
];

export const WORKFLOW_RULES: Rule[] = [YAML_RULE, ...WORKFLOW_CHECKS.map(({ rule }) => rule)];
