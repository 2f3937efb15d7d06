import type { Detail, Finding } from "./finding.ts";
import { Outcomes } from "./outcomes.ts";
import type { Amounts, CheckResult, Gap, Input, Latency, Observations, Recall, SourceAnswer } from "./result.ts";
import type { Rule } from "./rule.ts";
import type { Obstacle } from "./standing.ts";

/** Collects what the checks say about one target. One of `rules` of which nothing is said ends as not verified; any other is listed only once something is. */
export class Recorder extends Outcomes {
  extent?: string;
  amounts?: Amounts;
  obstacle?: Obstacle;
  recall?: Recall[];
  latency?: Latency[];
  seed?: number;
  readonly sources: SourceAnswer[] = [];
  readonly inputs: Input[] = [];
  readonly unaskedProfiles: string[] = [];
  readonly #gaps = new Map<Rule, Gap[]>();
  readonly #findings: Finding[] = [];
  readonly #blockers = new Set<Rule>();

  constructor(readonly target: string, private readonly rules: readonly Rule[]) {
    super();
  }

  get hasError(): boolean {
    return this.#findings.some(({ severity }) => severity === "error");
  }

  get findingCount(): number {
    return this.#findings.length;
  }

  report(rule: Rule, detail: Detail): void {
    // There may be very many, so one that is whole already is not copied.
    const isWhole = (detail as Finding).rule === rule && detail.severity !== undefined;
    this.#findings.push(isWhole ? detail as Finding : { ...detail, rule, severity: detail.severity ?? rule.severity });
    this.reported(rule);
  }

  /** Records the outcome that a finding implies. A check can fail by a note, though a run cannot. */
  protected reported(rule: Rule): void {
    this.record(rule, rule.informs ? "passed" : "failed");
  }

  notVerifiedFor(gap: Gap, rule: Rule): void {
    this.notVerified(gap.reason, rule);
    const gaps = this.#gaps.get(rule);
    if (gaps) gaps.push(gap);
    else this.#gaps.set(rule, [gap]);
  }

  /** The checks could not run because `blocker` failed. */
  blockedBy(blocker: Rule, reason: string, ...rules: Rule[]): void {
    this.#blockers.add(blocker);
    this.notVerified(reason, ...rules);
  }

  observations(): Observations {
    const declared = new Set(this.rules);
    const others = [...this.checks.keys()].filter((rule) => !declared.has(rule));
    others.sort((a, b) => `${a.profile} ${a.id}` < `${b.profile} ${b.id}` ? -1 : 1);
    const checks = [...this.rules, ...others].map((rule): CheckResult => ({
      ...this.checks.get(rule) ?? { rule, outcome: "not-verified" },
      ...this.#gaps.has(rule) && { gaps: this.#gaps.get(rule) },
      ...this.#blockers.has(rule) && { blocksOthers: true },
    }));
    const { target, extent, amounts, obstacle, sources, inputs, unaskedProfiles, recall, latency, seed } = this;
    return {
      target,
      extent,
      amounts,
      obstacle,
      checks,
      findings: this.#findings,
      sources,
      inputs,
      unaskedProfiles,
      recall,
      latency,
      seed,
    };
  }
}
