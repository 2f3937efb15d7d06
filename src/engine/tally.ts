import type { Finding } from "./finding.ts";
import { type Standing, STANDINGS } from "./inventory.ts";
import type { CommonFault, Run, TargetResult } from "./result.ts";

const COMMONEST = 10;
const MOST_CAUSES = 100;

/** Counts the targets that break one rule, and finds the cause that most of them share. */
class FaultCount {
  readonly fault: CommonFault;
  readonly #causes = new Map<string, { example: CommonFault["example"]; targets: number }>();
  #mostShared = 0;

  constructor(finding: Finding, target: string) {
    const { rule, severity } = finding;
    this.fault = { rule, severity, targets: 0, example: { finding, target }, isVaried: false };
  }

  add(findings: readonly Finding[], target: string): void {
    const { fault } = this;
    fault.targets++;
    fault.isVaried ||= findings.some(({ message }) => message !== fault.example.finding.message);
    for (const [cause, [finding]] of Map.groupBy(findings, ({ cause, message }) => cause ?? message)) {
      const shared = this.#causes.get(cause) ?? { example: { finding, target }, targets: 0 };
      if (this.#causes.size < MOST_CAUSES) this.#causes.set(cause, shared);
      if (++shared.targets <= this.#mostShared) continue;
      this.#mostShared = shared.targets;
      fault.example = shared.example;
    }
  }
}

function noStandings(): Record<Standing, number> {
  return Object.fromEntries(STANDINGS.map((each) => [each, 0])) as Record<Standing, number>;
}

/** Sums up any number of targets without keeping them. */
export class Tally {
  readonly #totals = {
    passed: 0,
    failed: 0,
    warnings: 0,
    ignoredErrors: 0,
    baselinedErrors: 0,
    standings: noStandings(),
  };
  readonly #standingsByVerdict = { pass: noStandings(), fail: noStandings() };
  readonly #faults = new Map<string, FaultCount>();

  constructor(private readonly targetsNamed: number) {}

  add({ target, verdict, standing, counts, findings, obstacle }: TargetResult): void {
    this.#totals[verdict === "pass" ? "passed" : "failed"]++;
    this.#totals.standings[standing]++;
    this.#standingsByVerdict[verdict][standing]++;
    this.#totals.warnings += counts.warnings;
    this.#totals.ignoredErrors += counts.ignored.errors;
    this.#totals.baselinedErrors += counts.baselined.errors;
    // What was never read has missed no requirement; its standing says what became of it.
    if (obstacle && obstacle !== "publishes-nothing") return;
    const faults = findings.filter(({ severity }) => severity !== "note");
    for (const [key, ofRule] of Map.groupBy(faults, ({ rule, severity }) => severity + rule.id)) {
      const counted = this.#faults.get(key) ?? new FaultCount(ofRule[0], target);
      this.#faults.set(key, counted);
      counted.add(ofRule, target);
    }
  }

  get summary(): Pick<Run, "verdict" | "totals" | "standingsByVerdict" | "commonest" | "incomplete"> {
    // Errors first, so that no number of warnings can push one off the list.
    const faults = [...this.#faults].sort(([a, { fault: first }], [b, { fault: second }]) =>
      Number(second.severity === "error") - Number(first.severity === "error") ||
      second.targets - first.targets || (a < b ? -1 : 1)
    );
    const commonest = faults.slice(0, COMMONEST).map(([, { fault }]) => ({ ...fault }));
    const totals = this.#totals;
    const checked = totals.passed + totals.failed;
    const incomplete = checked < this.targetsNamed ? { checked, of: this.targetsNamed } : undefined;
    return {
      verdict: totals.failed > 0 || incomplete ? "fail" : "pass",
      incomplete,
      totals,
      standingsByVerdict: this.#standingsByVerdict,
      commonest,
    };
  }
}
