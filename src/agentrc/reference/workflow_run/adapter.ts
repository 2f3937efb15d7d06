import { lossyText } from "../../../io/streams.ts";
import type { AdapterReply } from "../../protocol.ts";
import { fileSink } from "../agent/audit.ts";
import { normalPath } from "../agentfile/declarations.ts";
import type { Store } from "../store.ts";
import { admitAgents } from "./agents.ts";
import { readDefinition } from "./read.ts";
import { runWorkflow } from "./run.ts";

/** Answers the operation runWorkflow. It throws a `Refusal` for a workflow that may not run. */
export async function answerWorkflow(
  request: { workflow: string; mounts: string[]; input?: unknown; auditFile?: string },
  store: Store,
  env: (name: string) => string | undefined,
): Promise<AdapterReply> {
  const { workflow, auditFile, input = {} } = request;
  let log = "";
  const keep = (text: string): void => void (log += text);
  const sink = auditFile === undefined ? keep : fileSink(auditFile);
  const operator = { mounts: new Map(request.mounts.map((path) => [normalPath(path), path])), env, auditFile };
  const definition = await readDefinition(workflow);
  const agents = await admitAgents(workflow, definition, store, operator, sink);
  const outcome = await runWorkflow(definition, agents, input, sink, {
    stderr: (bytes) => keep(lossyText(bytes)),
    tell: (line) => keep(`${line}\n`),
  });
  return "failure" in outcome
    ? { status: "ok", exitCode: 1, message: log + outcome.failure }
    : { status: "ok", exitCode: 0, message: log, output: JSON.stringify(outcome.result) };
}
