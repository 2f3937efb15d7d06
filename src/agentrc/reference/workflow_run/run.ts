import type { AuditSink } from "../agent/audit.ts";
import type { AdmittedAgent } from "./agents.ts";
import type { Definition } from "./definition.ts";
import { ERRORS, WorkflowError } from "./errors.ts";
import { runMachine, type WorkflowEnd } from "./machine.ts";
import { attemptTask, type WorkflowConsole } from "./task.ts";

/** Runs a workflow whose agents are admitted. A `Refusal` ends it at once, past every retry and catch. */
export function runWorkflow(
  definition: Definition,
  agents: ReadonlyMap<string, AdmittedAgent>,
  input: unknown,
  sink: AuditSink,
  console: WorkflowConsole,
): Promise<WorkflowEnd> {
  let isInterrupted = false;
  console.interrupted?.then(() => isInterrupted = true);
  function stopIfInterrupted(): void {
    if (isInterrupted) throw new WorkflowError(ERRORS.stopped, "it was interrupted");
  }
  return runMachine(definition, input, {
    tell: console.tell,
    attempt(task, taskInput) {
      stopIfInterrupted();
      // Ctrl-C may reach the agent first, and its death must not pass for a failure to retry or catch.
      return attemptTask(task, taskInput, agents.get(task.agent)!, sink, console).finally(stopIfInterrupted);
    },
    wait: (seconds) =>
      new Promise((resume) => {
        const timer = setTimeout(resume, seconds * 1000);
        console.interrupted?.then(() => {
          clearTimeout(timer);
          resume();
        });
      }),
  });
}
