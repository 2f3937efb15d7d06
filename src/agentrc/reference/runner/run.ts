import { scratchFolder } from "../../../io/scratch.ts";
import { lossyText } from "../../../io/streams.ts";
import { count } from "../../../text/phrases.ts";
import { type Agent, valid } from "../agent/agent.ts";
import { Audit, type AuditSink } from "../agent/audit.ts";
import { Refusal } from "../agent/refusal.ts";
import { admit, type Operator, type Plan, type ToolCall } from "./admission.ts";
import { Redactor } from "./redaction.ts";
import { type AgentInput, Sandboxes, whyNoSandbox } from "./sandbox.ts";
import { stopSandbox } from "./stop_sandbox.ts";
import { ToolCalls } from "./tool_calls.ts";

/** Where a run meets whoever started it. */
export interface Console {
  stdin: AgentInput;
  stdout(bytes: Uint8Array): void;
  stderr(bytes: Uint8Array): void;
  /** One line from the runner itself. */
  tell(line: string): void;
  /** Resolves when the operator wants the agent stopped. */
  interrupted?: Promise<void>;
}

export const TIMED_OUT = "its TIMEOUT";

export interface Ending {
  exitCode: number;
  /** Why the runner ended the agent, if it did. */
  stoppedBy?: string;
}

/** Admission first, then the command in a sandbox. A `Refusal` means that the command did not run. */
export async function runAgent(
  agent: Agent,
  operator: Operator,
  sink: AuditSink,
  console: Console,
  call?: ToolCall,
): Promise<Ending> {
  const audit = new Audit(valid(agent).directives, sink);
  audit.record("run.requested", { mounts: Object.fromEntries(operator.mounts) });
  let plan: Plan;
  try {
    plan = await admit(agent, operator, audit, call);
    const obstacle = await whyNoSandbox();
    if (obstacle) throw new Refusal(`unsupported-boundary: ${obstacle}, so nothing can be enforced`);
  } catch (error) {
    if (error instanceof Refusal) audit.record("run.refused", { reason: error.message });
    throw error;
  }
  for (const line of [effectiveLimits(plan), ...plan.notices]) console.tell(line);

  const scratch = scratchFolder();
  const tools = new ToolCalls(agent, plan, audit);
  try {
    const sandboxes = await Sandboxes.prepare(plan, scratch.path);
    await tools.start(sandboxes);
    audit.record("run.started", { program: plan.command[0] });
    const ending = await supervise(sandboxes.startAgent(console.stdin), plan, console, tools);
    audit.record("run.ended", ending);
    return ending;
  } finally {
    await tools.stop();
    // The agent may have left a folder that even its owner cannot enter.
    if (!scratch.remove()) console.tell(`${scratch.path} could not be removed`);
  }
}

function effectiveLimits({ mounts, env, providedTools, callLimits, timeoutSeconds, maxOutput }: Plan): string {
  return [
    "running under bubblewrap with no network",
    ...mounts.map(({ path, source, isWritable, isCopy }) => {
      return `${path} is ${source ? `${isCopy ? "a copy of " : ""}${source}` : "an empty folder"} (${
        isWritable ? "rw" : "ro"
      })`;
    }),
    ...providedTools.length > 0 ? [`${count(providedTools.length, "tool")} at /agentrc/tools`] : [],
    ...callLimits.written,
    ...Object.keys(env).map((name) => `${name} holds a placeholder`),
    Number.isFinite(timeoutSeconds) ? `timeout ${count(timeoutSeconds, "second")}` : "no timeout",
    ...Number.isFinite(maxOutput) ? [`at most ${count(maxOutput, "byte")} of output`] : [],
  ].join("; ");
}

async function supervise(
  child: Deno.ChildProcess,
  { secrets, timeoutSeconds, maxOutput }: Plan,
  console: Console,
  tools: ToolCalls,
): Promise<Ending> {
  let stoppedBy: string | undefined;
  function stop(reason: string): void {
    if (stoppedBy) return;
    stoppedBy = reason;
    void stopSandbox(child);
  }
  const timer = Number.isFinite(timeoutSeconds) ? setTimeout(stop, timeoutSeconds * 1000, TIMED_OUT) : undefined;
  console.interrupted?.then(() => stop("an interrupt"));
  tools.broken().then(stop);

  let room = maxOutput;
  let opening: string | undefined;
  async function relay(stream: ReadableStream<Uint8Array>, write: (bytes: Uint8Array) => void): Promise<void> {
    const redactor = new Redactor(secrets);
    function pass(bytes: Uint8Array): void {
      write(bytes.subarray(0, Math.max(0, room)));
      if ((room -= bytes.length) < 0) stop("its LIMIT on output");
    }
    for await (const chunk of stream) {
      opening ??= lossyText(chunk.subarray(0, 20));
      pass(redactor.push(chunk));
    }
    pass(redactor.end());
  }
  const [{ code }] = await Promise.all([
    child.status,
    relay(child.stdout, console.stdout),
    relay(child.stderr, console.stderr),
  ]);
  clearTimeout(timer);
  if (code === 1 && opening?.startsWith("bwrap: ")) {
    stoppedBy ??= opening.startsWith("bwrap: execvp")
      ? "unsupported-entrypoint: CMD could not be started"
      : "a fault in setting up its sandbox";
  }
  return { exitCode: code, stoppedBy };
}
