import { rulesOf } from "../../../engine/rule.ts";
import { PROFILES } from "../../profiles.ts";
import { type Definition, obstaclesOf } from "../workflow_run/definition.ts";
import { changing, type WorkflowCheck } from "./check.ts";

const rule = rulesOf(PROFILES.workflow)({
  id: "workflow-not-runnable",
  severity: "note",
  requirement: 'The workflow uses only what "ard-check agentrc run" carries out.',
  why: "The file may be valid and run on another engine, but this one refuses it.",
  spec: "agentrc §19",
  example: () => changing("type: Task, agent: example.com/send:1.0.0, end: true", "type: Succeed"),
});

export const referenceRuns: WorkflowCheck = {
  rule,
  needsShape: true,
  run: ({ value }) =>
    obstaclesOf(value as { spec: Definition }).map(({ what, path }) => {
      return { rule, path, message: `"agentrc run" refuses this workflow, because it does not run ${what}` };
    }),
};
