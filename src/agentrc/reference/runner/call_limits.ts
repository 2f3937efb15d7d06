import { argumentsOf, toolId } from "../agentfile/declarations.ts";
import { RATE, SECONDS_IN } from "../agentfile/grammar.ts";
import type { Directive } from "../agentfile/parse.ts";
import { CALL_LIMIT } from "../runner_support.ts";

interface Limit {
  written: string;
  /** Absent when the calls of all tools count. */
  tool?: string;
  most: number;
  windowMs: number;
  /** When each call within the window was let through. */
  calls: number[];
}

function limitOf(written: string, value: string, tool?: string): Limit {
  const [, most = value, unit] = RATE.exec(value) ?? [];
  return { written, tool, most: Number(most), windowMs: unit ? SECONDS_IN[unit[0]] * 1000 : Infinity, calls: [] };
}

/** Every RATELIMIT and LIMIT tool_calls of one run, each over a sliding window. */
export class CallLimits {
  readonly #limits: Limit[];

  constructor(directives: readonly Directive[]) {
    this.#limits = [
      ...argumentsOf(directives, "RATELIMIT").map(([tool, rate]) =>
        limitOf(`RATELIMIT ${tool} ${rate}`, rate, toolId(tool))
      ),
      ...argumentsOf(directives, "LIMIT").filter(([name]) => name === CALL_LIMIT).map(([, value]) =>
        limitOf(`LIMIT ${CALL_LIMIT} ${value}`, value)
      ),
    ];
  }

  get written(): string[] {
    return this.#limits.map(({ written }) => written);
  }

  /** Counts a call, or else returns the limit that it would exceed. */
  take(tool: string, nowMs: number): string | undefined {
    const limits = this.#limits.filter((limit) => (limit.tool ?? tool) === tool);
    for (const { calls, windowMs } of limits) {
      while (calls.length > 0 && nowMs - calls[0] >= windowMs) calls.shift();
    }
    const reached = limits.find(({ calls, most }) => calls.length >= most);
    if (reached) return reached.written;
    for (const { calls } of limits) calls.push(nowMs);
  }
}
