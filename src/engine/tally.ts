import { type Standing, STANDINGS } from "./inventory.ts";
import type { CommonFault, Run, TargetResult } from "./result.ts";

const COMMONEST = 10;

function noStandings(): Record<Standing, number> {
  return Object.fromEntries(STANDINGS.map((each) => [each, 0])) as Record<Standing, number>;
}

/** Sums up any number of targets without keeping them. */
export class Tally {
  readonly #totals = {
    passed: 0,
    failed: 0,
    ignoredErrors: 0,
    baselinedErrors: 0,
    standings: noStandings(),
  };
  readonly #standingsByVerdict = { pass: noStandings(), fail: noStandings() };
  readonly #faults = new Map<string, CommonFault>();

  constructor(private readonly targetsNamed: number) {}

  add({ verdict, standing, counts, findings, obstacle }: TargetResult): void {
    this.#totals[verdict === "pass" ? "passed" : "failed"]++;
    this.#totals.standings[standing]++;
    this.#standingsByVerdict[verdict][standing]++;
    this.#totals.ignoredErrors += counts.ignored.errors;
    this.#totals.baselinedErrors += counts.baselined.errors;
    // What was never read has missed no requirement; its standing says what became of it.
    if (obstacle && obstacle !== "publishes-nothing") return;
    const counted = { error: new Set<string>(), warning: new Set<string>() };
    for (const { rule, severity } of findings) {
      if (severity === "note" || counted[severity].has(rule.id)) continue;
      counted[severity].add(rule.id);
      const key = severity + rule.id;
      this.#faults.set(key, { rule, severity, targets: (this.#faults.get(key)?.targets ?? 0) + 1 });
    }
  }

  get summary(): Pick<Run, "verdict" | "totals" | "standingsByVerdict" | "commonest" | "incomplete"> {
    // Errors first, so that no number of warnings can push one off the list.
    const faults = [...this.#faults].sort(([a, first], [b, second]) =>
      Number(second.severity === "error") - Number(first.severity === "error") ||
      second.targets - first.targets || (a < b ? -1 : 1)
    );
    const commonest = faults.slice(0, COMMONEST).map(([, fault]) => fault);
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
