import type { PathProblem } from "../../../document/document.ts";
import type { SchemaFault } from "../../../document/json/schema_fault.ts";
import type { Rule, RuleExample } from "../../../engine/rule.ts";
import type { Machine } from "./machines.ts";

export interface Workflow {
  value: unknown;
  schemaFaults: SchemaFault[];
  /** The state machine in `spec`, then those in its branches and iterators. */
  machines: Machine[];
}

export interface WorkflowCheck {
  rule: Rule;
  /** Without a state machine, the rule ends as not verified. */
  needsMachine?: boolean;
  /** With a fault in the shape, the rule ends as not verified. */
  needsShape?: boolean;
  run(workflow: Workflow): Iterable<PathProblem>;
}

const GOOD = `apiVersion: agentrc.workflow/v0.1
kind: AgentWorkflow
metadata: { name: digest }
spec:
  startAt: Collect
  states:
    Collect: { type: Task, agent: example.com/collect:1.0.0, next: Send }
    Send: { type: Task, agent: example.com/send:1.0.0, end: true }`;

export function changing(from: string, to: string): RuleExample {
  return { kind: "workflow", bad: GOOD.replace(from, to), good: GOOD };
}
