import { type Start, STARTS } from "../harness/operations.ts";
import type { Coverage } from "../harness/requirements.ts";
import type { Case, Trial } from "../harness/trial.ts";
import { covering } from "./denials.ts";
import { conformanceCase } from "./fixtures.ts";

const WORDING: Record<Start, { prefix: string; scope: string }> = {
  run: { prefix: "runner", scope: "" },
  callTool: { prefix: "projection", scope: " Here the agent's code is a projected tool." },
  runWorkflow: { prefix: "workflow", scope: " Here the agent is a workflow's task." },
};

interface Declaration extends Omit<Parameters<typeof conformanceCase>[0], "profile" | "covers"> {
  covers: (keyof Coverage)[];
  /** All three when absent. */
  through?: Start[];
  /** Upstream's id for the case of `run`, where it has one. */
  upstreamId?: string;
}

/**
 * One case for each operation that starts an agent, so that a failure counts against that operation's profile.
 * Their ids are `id` behind "runner-", "projection-" and "workflow-".
 */
export function inEachStart(
  { id, covers, through = Object.keys(STARTS) as Start[], upstreamId, ...declaration }: Declaration,
  run: (trial: Trial, operation: Start) => Promise<void>,
): Case[] {
  return through.map((operation) => {
    const { prefix, scope } = WORDING[operation];
    const isUpstream = operation === "run" && upstreamId !== undefined;
    return conformanceCase({
      ...declaration,
      id: isUpstream ? upstreamId : `${prefix}-${id}`,
      profile: STARTS[operation],
      covers: covering(operation, covers),
      requirement: declaration.requirement + scope,
      // `ours` appends its note after a semicolon.
      spec: isUpstream ? declaration.spec.split(";")[0] : declaration.spec,
    }, (trial) => run(trial, operation));
  });
}
