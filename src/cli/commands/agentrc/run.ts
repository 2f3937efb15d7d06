import { normalPath } from "../../../agentrc/reference/agentfile/declarations.ts";
import { type Console, runAgent } from "../../../agentrc/reference/runner/run.ts";
import { EXIT, type Invocation, UsageError } from "../../command.ts";
import { interrupted } from "../../../io/signals.ts";
import { complain, stderr, stdout } from "../../terminal.ts";
import { auditSink, withStore } from "./common.ts";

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
    const console: Console = {
      stdin: "inherit",
      stdout: (bytes) => stdout.write(bytes),
      stderr: (bytes) => stderr.write(bytes),
      tell: complain,
      interrupted: interrupted(),
    };
    const { exitCode, stoppedBy } = await runAgent(agent, operator, auditSink(invocation), console);
    if (stoppedBy) complain(`the agent was stopped by ${stoppedBy}`);
    else if (exitCode !== 0) complain(`the agent exited with ${exitCode}`);
    return exitCode === 0 && !stoppedBy ? EXIT.pass : EXIT.fail;
  });
}
