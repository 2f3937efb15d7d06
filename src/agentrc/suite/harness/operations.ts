import { PROFILES } from "../../profiles.ts";
import type { AdapterReply } from "../../protocol.ts";
import type { Trial } from "./trial.ts";
import { task, writeWorkflow } from "./workflow_file.ts";

/** The operations that start an agent's code, each with the profile that answers for it. */
export const STARTS = {
  run: PROFILES.runner,
  callTool: PROFILES.projection,
  runWorkflow: PROFILES.workflow,
} as const;

export type Start = keyof typeof STARTS;

/** An Agentfile, with what some operations need beside it. */
export interface Subject {
  agentfile: string;
  mounts?: string[];
  /** The tool that `callTool` calls. */
  tool?: string;
  auditFile?: string;
}

/** Puts an agent through one operation. `what` names the agent, as in "an agent with an unknown directive". */
export function putThrough(
  trial: Trial,
  operation: "validate" | "build" | Start,
  what: string,
  { agentfile, mounts = [], tool = "", auditFile = trial.path(trial.draw.word()) }: Subject,
): Promise<AdapterReply> {
  switch (operation) {
    case "validate":
      return trial.ask(`validate ${what}`, { operation, agentfile });
    case "build":
      return trial.ask(`build ${what}`, { operation, agentfile, output: trial.path(trial.draw.word()) });
    case "run":
      return trial.ask(`run ${what}`, { operation, agentfile, mounts, auditFile });
    case "callTool":
      return trial.ask(`call a tool of ${what}`, {
        operation,
        agentfile,
        tool,
        arguments: [],
        input: {},
        mounts,
        auditFile,
      });
    case "runWorkflow":
      return runAsTask(trial, what, { agentfile, mounts, auditFile });
  }
}

/** Builds and pushes the agent, and runs it as a workflow's only task. A refusal on the way is the reply. */
async function runAsTask(
  trial: Trial,
  what: string,
  { agentfile, mounts = [], auditFile }: Subject,
): Promise<AdapterReply> {
  const [name, state] = [trial.draw.word(), trial.draw.word()];
  const output = trial.path(name);
  const built = await trial.ask(`build ${what}`, { operation: "build", agentfile, output });
  if (built.status !== "ok") return built;
  const repository = `${trial.bench.registryHost}/${name}`;
  const pushed = await trial.ask(`push ${what}`, { operation: "push", package: output, reference: `${repository}:1` });
  if (pushed.status !== "ok") return pushed;
  const workflow = await writeWorkflow(trial, state, [task(state, `${repository}@${pushed.digest}`)]);
  return trial.ask(`run a workflow with ${what}`, { operation: "runWorkflow", workflow, mounts, auditFile });
}

/** A projected call or a workflow may also tell by its exit code that it turned the agent down. */
export function isRefusal(operation: Start, { status, exitCode }: AdapterReply): boolean {
  return status === "refused" || (operation !== "run" && Boolean(exitCode));
}
