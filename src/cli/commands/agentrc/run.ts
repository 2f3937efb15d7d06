import { normalPath } from "../../../agentrc/reference/agentfile/declarations.ts";
import { withAuditFile } from "../../../agentrc/reference/runner/mounts.ts";
import { runAgent } from "../../../agentrc/reference/runner/run.ts";
import { EXIT, type Invocation, UsageError } from "../../usage/command.ts";
import { interrupted } from "../../../io/signals.ts";
import { complain } from "../../output/terminal.ts";
import { auditSink, withStore } from "./common.ts";
import { RunStreams } from "./run_streams.ts";

export function run(invocation: Invocation): Promise<number> {
  const [path = "."] = invocation.expectOperands(0, 1);
  const mounts = new Map(
    invocation.all("mount").map((written) => {
      const [, target, folder] = /^(\/[^=]*)=(.+)$/.exec(written) ?? [];
      if (!target) {
        throw new UsageError("--mount takes PATH=FOLDER, where PATH is the absolute path that the Agentfile declares.");
      }
      return [normalPath(target), folder];
    }),
  );
  return withStore(invocation, async (store) => {
    const operator = { mounts, env: (name: string) => Deno.env.get(name), auditFile: invocation.one("audit") };
    if (/\.ya?ml$/i.test(path)) {
      return (await import("./run_workflow.ts")).runWorkflowFile(path, invocation, store, operator);
    }
    const agent = await store.agent(path);
    const audited = withAuditFile(operator, [agent]);
    const streams = new RunStreams(auditSink(invocation), audited.auditFile, interrupted());
    const { exitCode, stoppedBy } = await runAgent(agent, audited, streams.sink, streams).finally(() =>
      streams.endLine()
    );
    if (stoppedBy) complain(`the agent was stopped by ${stoppedBy}`);
    else if (exitCode !== 0) complain(`the agent exited with ${exitCode}`);
    return exitCode === 0 && !stoppedBy ? EXIT.pass : EXIT.fail;
  });
}
