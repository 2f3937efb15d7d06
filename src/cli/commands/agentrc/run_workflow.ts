import type { Operator } from "../../../agentrc/reference/runner/admission.ts";
import type { Store } from "../../../agentrc/reference/store.ts";
import { admitAgents, registriesOf } from "../../../agentrc/reference/workflow_run/agents.ts";
import { ONE_JSON_VALUE, parseData } from "../../../agentrc/reference/workflow_run/data.ts";
import { readDefinition } from "../../../agentrc/reference/workflow_run/read.ts";
import { RUN_LIMITS } from "../../../agentrc/reference/workflow_run/limits.ts";
import { runWorkflow } from "../../../agentrc/reference/workflow_run/run.ts";
import { readInput, STDIN } from "../../../io/files.ts";
import { utf8 } from "../../../io/streams.ts";
import { listed } from "../../../text/phrases.ts";
import { printable } from "../../../text/printable.ts";
import { EXIT, type Invocation, UsageError } from "../../usage/command.ts";
import { interrupted } from "../../../io/signals.ts";
import { complain } from "../../output/terminal.ts";
import { auditSink } from "./common.ts";
import { RunStreams } from "./run_streams.ts";

export async function runWorkflowFile(
  path: string,
  invocation: Invocation,
  store: Store,
  operator: Operator,
): Promise<number> {
  const definition = await readDefinition(path);
  const registries = registriesOf(definition);
  if (invocation.has("username") && registries.length > 1) {
    throw new UsageError(
      `--username would send one password to ${listed(registries)}. Pull some agents into layouts first.`,
    );
  }
  const hasInput = !Deno.stdin.isTerminal() && !invocation.has("password-stdin");
  const input = hasInput ? parseData(await readInput(STDIN, RUN_LIMITS.dataBytes)) : {};
  if (input === undefined) throw new UsageError(`A workflow's standard input must be empty, or ${ONE_JSON_VALUE}.`);

  const sink = auditSink(invocation);
  const agents = await admitAgents(path, definition, store, operator, sink);
  const auditFile = [...agents.values()].at(0)?.operator.auditFile;
  const streams = new RunStreams(sink, auditFile, interrupted());
  const outcome = await runWorkflow(definition, agents, input, streams.sink, streams).finally(() => streams.endLine());
  if ("failure" in outcome) {
    complain(outcome.failure);
    return EXIT.fail;
  }
  streams.stdout(utf8(`${printable(JSON.stringify(outcome.result))}\n`));
  return EXIT.pass;
}
