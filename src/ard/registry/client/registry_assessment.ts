import { Recorder } from "../../../engine/recorder.ts";
import type { Detail } from "../../../engine/finding.ts";
import type { Observations } from "../../../engine/result.ts";
import type { Rule } from "../../../engine/rule.ts";
import { statusInWords } from "../../../io/http/status.ts";
import { shorten } from "../../../text/phrases.ts";
import type { Exchange } from "./connection.ts";

/** A finding on a live registry always says what was owed, what came, and how to see it again. */
export interface Evidence extends Pick<Detail, "message" | "cause" | "pointer" | "fix" | "severity"> {
  expected: string;
  actual: string;
  exchanges: Exchange[];
}

/** The same fault shows in many replies, in an order that depends on timing. This keeps one, always the same. */
export class RegistryAssessment extends Recorder {
  readonly #byCause = new Map<string, [Rule, Detail]>();
  readonly #required = new Set<Rule>();

  /** Their profiles do not pass while they are not verified. Unlike a core rule, such a rule may be not offered. */
  require(...rules: Rule[]): void {
    for (const rule of rules) this.#required.add(rule);
  }

  /** Requests were left unsent. One that could have shown an error keeps its profile from passing. */
  cutShort(reason: string, ...rules: Rule[]): void {
    this.notVerified(reason, ...rules);
    this.require(...rules.filter(({ severity }) => severity === "error"));
  }

  override observations(): Observations {
    const observations = super.observations();
    const checks = observations.checks.map((check) => {
      const isMissed = check.outcome === "not-verified" && this.#required.has(check.rule);
      return isMissed ? { ...check, rule: { ...check.rule, core: true } } : check;
    });
    return { ...observations, checks };
  }

  fail(rule: Rule, { exchanges, ...evidence }: Evidence): void {
    this.reported(rule);
    const reproduce = [...new Set(exchanges.map(({ curl }) => curl))];
    const key = `${rule.id} ${evidence.cause ?? evidence.message}`;
    const earlier = this.#byCause.get(key)?.[1].reproduce?.join();
    if (earlier === undefined || isSimpler(reproduce.join(), earlier)) {
      this.#byCause.set(key, [rule, { ...evidence, reproduce }]);
    }
  }

  /** Hands the kept findings to the engine. Call it once, when every probe has ended. */
  settle(): void {
    for (const key of [...this.#byCause.keys()].sort()) this.report(...this.#byCause.get(key)!);
  }
}

export function replyInWords({ status, text, redirectedTo }: Exchange): string {
  if (status === 0) return `no reply: ${text}`;
  const body = shorten(text.slice(0, 1000).replace(/\s+/g, " ").trim(), 160);
  return `${statusInWords(status)}${redirectedTo ? ` after a redirect to ${redirectedTo}` : ""}${body && `: ${body}`}`;
}

/** The shorter command, or else the first in the alphabet. */
function isSimpler(command: string, other: string): boolean {
  return command.length === other.length ? command < other : command.length < other.length;
}
