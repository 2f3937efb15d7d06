import { kill } from "../../../io/process.ts";
import { lossyText, utf8 } from "../../../io/streams.ts";
import { quote } from "../../../text/phrases.ts";
import { printable } from "../../../text/printable.ts";
import type { Agent } from "../agent/agent.ts";
import type { Audit } from "../agent/audit.ts";
import { authorize } from "../agent/authorize.ts";
import { Refusal } from "../agent/refusal.ts";
import { entity } from "../policy/vocabulary.ts";
import { TOOL_CALL_CONTEXT } from "../runner_support.ts";
import type { Plan } from "./admission.ts";
import type { Sandboxes } from "./sandbox.ts";
import { READY } from "./tool_scripts.ts";

export const EXIT_DENIED = 77;
const EXIT_NOT_FOUND = 127;
const LONGEST_REQUEST = 1024;

/** A shell in a sandbox of its own, spoken to in lines. */
class Service {
  readonly lines: AsyncGenerator<string>;
  readonly #input: WritableStreamDefaultWriter<Uint8Array>;
  readonly #errors: Promise<string>;

  constructor(readonly child: Deno.ChildProcess) {
    this.lines = linesOf(child.stdout);
    this.#input = child.stdin.getWriter();
    this.#errors = new Response(child.stderr).text();
  }

  async ready(): Promise<void> {
    if ((await this.lines.next()).value === READY) return;
    throw new Refusal(`unsupported-boundary: tools cannot be projected: ${(await this.#errors).trim()}`);
  }

  send(line: string): Promise<void> {
    return this.#input.write(utf8(`${line}\n`));
  }

  async stop(): Promise<void> {
    kill(this.child);
    await Promise.allSettled([this.#input.close(), this.child.status, this.#errors]);
  }
}

async function* linesOf(stream: ReadableStream<Uint8Array>): AsyncGenerator<string> {
  let held = new Uint8Array();
  for await (const chunk of stream) {
    let rest = new Uint8Array([...held, ...chunk]);
    for (let end; (end = rest.indexOf(0x0a)) >= 0; rest = rest.subarray(end + 1)) {
      yield lossyText(rest.subarray(0, Math.min(end, LONGEST_REQUEST)));
    }
    held = rest.slice(0, LONGEST_REQUEST);
  }
}

/**
 * Decides, counts and records the tool calls of one run. Every tool's sandbox is set up before the agent starts: later,
 * the agent could have swapped a mounted folder for a link to somewhere else on this machine.
 */
export class ToolCalls {
  readonly #hosts = new Map<string, Service>();
  #reception?: Service;
  #serving?: Promise<string>;

  constructor(private readonly agent: Agent, private readonly plan: Plan, private readonly audit: Audit) {}

  get #services(): Service[] {
    return [this.#reception ?? [], ...this.#hosts.values()].flat();
  }

  async start(sandboxes: Sandboxes): Promise<void> {
    if (this.plan.callableTools.length === 0) return;
    const reception = this.#reception = new Service(sandboxes.startReception());
    for (const tool of this.plan.providedTools) this.#hosts.set(tool, new Service(sandboxes.startToolHost(tool)));
    for (const service of this.#services) await service.ready();
    this.#serving = this.#serve(reception);
  }

  /** Resolves, with the reason, if calls can no longer be served. */
  broken(): Promise<string> {
    const ended = this.#services.map(({ child }) => child.status.then(() => "the end of a tool's sandbox"));
    return Promise.race([this.#serving ?? [], ...ended].flat());
  }

  async stop(): Promise<void> {
    await Promise.all(this.#services.map((service) => service.stop()));
    await this.#serving;
    await Promise.all(this.#services.map(({ lines }) => lines.return(undefined)));
  }

  async #serve(reception: Service): Promise<string> {
    try {
      for await (const line of reception.lines) {
        const [, id, tool] = /^([A-Za-z0-9]{1,64}) (.+)$/.exec(line) ?? [];
        if (!id) continue;
        const denial = await this.#whyDenied(tool);
        const turnDown = (code: number, why: string): Promise<void> =>
          reception.send(`${id} ${code} ${printable(`the tool ${quote(tool)} ${why}`)}`);
        const host = this.#hosts.get(tool);
        if (denial) await turnDown(EXIT_DENIED, `is denied: ${denial.replace(/\s+/g, " ")}`);
        else if (!host) await turnDown(EXIT_NOT_FOUND, "is not in tools/");
        else {
          this.audit.record("tool.invoked", { tool });
          await host.send(id);
        }
      }
      return "the end of a tool's sandbox";
    } catch (error) {
      return error instanceof Refusal ? error.message : `a fault in serving a tool call: ${error}`;
    }
  }

  async #whyDenied(tool: string): Promise<string | undefined> {
    const request = { action: "tool.invoke", resource: entity("Tool", tool), context: TOOL_CALL_CONTEXT };
    const { decision, reason } = await authorize(this.agent, request, this.audit);
    if (decision === "deny") return reason;
    const limit = this.plan.callLimits.take(tool, performance.now());
    if (!limit) return undefined;
    this.audit.record("rate_limit.exceeded", { tool, limit, decision: "deny" });
    return `it is over ${limit}`;
  }
}
