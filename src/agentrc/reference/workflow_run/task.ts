import { member } from "../../../document/json/value.ts";
import { concat, utf8 } from "../../../io/streams.ts";
import { sizeInWords } from "../../../limits.ts";
import { shorten } from "../../../text/phrases.ts";
import type { Agent } from "../agent/agent.ts";
import type { AuditSink } from "../agent/audit.ts";
import { Refusal } from "../agent/refusal.ts";
import { auditLevel, timeoutSeconds } from "../agentfile/declarations.ts";
import type { Directive } from "../agentfile/parse.ts";
import { type Console, runAgent, TIMED_OUT } from "../runner/run.ts";
import { EXIT_DENIED } from "../runner/tool_calls.ts";
import { type AdmittedAgent, refuseMovedFolders } from "./agents.ts";
import { ONE_JSON_VALUE, parseData } from "./data.ts";
import type { Task } from "./definition.ts";
import { ERRORS, TaskError, WorkflowError } from "./errors.ts";
import { RUN_LIMITS } from "./limits.ts";

/** A workflow keeps standard input and output for its data. */
export type WorkflowConsole = Omit<Console, "stdin" | "stdout">;

const DEFAULT_TIMEOUT_SECONDS = 60;
const LONGEST_CAUSE = 2000;
const RAISABLE_NAME = /^(?!States\.|Runner\.)\S{1,256}$/;

/** Runs a task's agent once, and gives what it printed. */
export async function attemptTask(
  task: Task,
  input: unknown,
  admitted: AdmittedAgent,
  sink: AuditSink,
  console: WorkflowConsole,
): Promise<unknown> {
  refuseMovedFolders(admitted);
  const { agent, operator } = admitted;
  const chunks: Uint8Array[] = [];
  let size = 0;
  let stop: () => void;
  const interrupted = new Promise<void>((resolve) => stop = resolve);
  console.interrupted?.then(() => stop());
  function keep(bytes: Uint8Array): void {
    size += bytes.length;
    if (size > RUN_LIMITS.dataBytes) stop();
    else chunks.push(bytes.slice());
  }
  let wasDenied = false;
  function watch(record: string): void {
    wasDenied ||= JSON.parse(record).decision === "deny";
    if (auditLevel(agent.directives) !== "off") sink(record);
  }
  const { exitCode, stoppedBy } = await runAgent(supervised(agent, task), operator, watch, {
    ...console,
    stdin: utf8(`${JSON.stringify(input)}\n`),
    stdout: keep,
    interrupted,
  });

  if (size > RUN_LIMITS.dataBytes) {
    const reason = `the agent printed more than the limit of ${sizeInWords(RUN_LIMITS.dataBytes)}`;
    throw new WorkflowError(ERRORS.dataLimit, reason);
  }
  const output = parseData(concat(chunks));
  const hasFailed = exitCode !== 0 || stoppedBy !== undefined || output === undefined;
  if (exitCode === EXIT_DENIED || (wasDenied && hasFailed)) {
    throw new Refusal("policy-denied: the task's agent failed after a denial, which is never retried or caught");
  }
  if (stoppedBy === TIMED_OUT) throw new TaskError(ERRORS.timeout, "the agent ran out of time");
  if (stoppedBy) throw new WorkflowError(ERRORS.stopped, `the agent was stopped by ${stoppedBy}`);
  if (exitCode !== 0) throw raisedError(output, exitCode);
  if (output === undefined) throw new TaskError(ERRORS.invalidOutput, `the agent did not print ${ONE_JSON_VALUE}`);
  return output;
}

/**
 * The runner obeys the shortest TIMEOUT, so a task can shorten its agent's but never lengthen it. AUDIT is always on,
 * because its records are how denials are seen.
 */
function supervised(agent: Agent, task: Task): Agent {
  const own = timeoutSeconds(agent.directives);
  const seconds = task.timeoutSeconds ?? (Number.isFinite(own) ? own : DEFAULT_TIMEOUT_SECONDS);
  const added = (keyword: Directive["keyword"], value: string): Directive => ({
    keyword,
    arguments: [value],
    line: 0,
    offsets: [],
  });
  const audit = auditLevel(agent.directives) === "off" ? [added("AUDIT", "basic")] : [];
  return { ...agent, directives: [...audit, ...agent.directives, added("TIMEOUT", String(seconds))] };
}

function raisedError(output: unknown, exitCode: number): TaskError {
  const name = member(output, "Error") ?? member(output, "error");
  const cause = member(output, "Cause") ?? member(output, "cause");
  return new TaskError(
    typeof name === "string" && RAISABLE_NAME.test(name) ? name : ERRORS.taskFailed,
    typeof cause === "string" ? shorten(cause, LONGEST_CAUSE) : `the agent exited with ${exitCode}`,
  );
}
