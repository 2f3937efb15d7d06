import { LIMITS } from "../limits.ts";
import { number } from "../text/phrases.ts";
import type { Detail, Finding } from "./finding.ts";
import type { Amounts, CheckResult, Input, Latency, Observations, Outcome, Recall, SourceAnswer } from "./result.ts";
import { Records } from "./records.ts";
import type { Rule } from "./rule.ts";
import type { EntryHistory, Scope } from "./scope.ts";
import { findingsInOrder, gapsInOrder, isSimplerToReproduce, type Locator, type Unplaced } from "./stable_order.ts";
import type { Obstacle } from "./standing.ts";

// One check may run on many entries or replies. The highest rank stands, so a pass never hides a gap.
const RANK: Record<Outcome, number> = { "not-offered": 0, "passed": 1, "not-verified": 2, "failed": 3 };

/** Why checks could not conclude, where the reason alone does not say it all. */
export interface Hindrance {
  reason: string;
  /** The rule whose failure kept them from running. */
  blocker?: Rule;
  /** Work was left undone. A check that could have shown an error then keeps its profile from passing. */
  isCutShort?: boolean;
}

/**
 * Takes all that the checks say about one target, and alone applies scope, lowering and the limit on findings.
 * One of `rules` of which nothing is said ends as not verified; any other is listed only once something is.
 */
export class Recorder {
  // Set these on the target's own recorder, not on a scope of it.
  extent?: string;
  amounts?: Amounts;
  obstacle?: Obstacle;
  recall?: Recall[];
  latency?: Latency[];
  seed?: number;

  constructor(
    readonly target: string,
    private readonly rules: readonly Rule[],
    private readonly scope: Scope = {},
    private readonly records: Records = new Records(),
  ) {}

  get sources(): SourceAnswer[] {
    return this.records.sources;
  }

  get inputs(): Input[] {
    return this.records.inputs;
  }

  get unaskedProfiles(): string[] {
    return this.records.unaskedProfiles;
  }

  get hasError(): boolean {
    return this.records.hasError;
  }

  /** There are more findings than can be kept. */
  get isFull(): boolean {
    return this.records.count > LIMITS.findings;
  }

  /** For a part of the work, which writes to the same records. Errors that count as warnings stay so. */
  within(scope: Scope): Recorder {
    const errors = this.scope.errors ?? scope.errors;
    return new Recorder(this.target, this.rules, { ...this.scope, ...scope, errors }, this.records);
  }

  /** For a nested catalog that the target holds, inline or as a file. */
  withinNested(): Recorder {
    return this.scope.answersForNested ? this : this.within({ errors: "advisory" });
  }

  /** For work that may be thrown away. It takes findings by `hold`, and nothing in it counts until `accept`. */
  draft(): Recorder {
    return new Recorder(this.target, this.rules, this.scope, new Records(this.records.count));
  }

  /** Keeps the problem itself, so that its check can still withdraw its repair. */
  hold<Problem extends Unplaced>(problem: Problem): void {
    if (this.#admit(problem)) this.records.held.push(problem);
  }

  /** The first finding of a draft. */
  get firstHeld(): Unplaced | undefined {
    return this.records.held[0] ?? this.records.leftOut;
  }

  /** Takes over a draft's outcomes, and its findings unless there are too many to place. */
  accept(draft: Recorder, document: Locator): void {
    for (const { rule, outcome, reason } of draft.records.checks.values()) this.#record(rule, outcome, reason);
    if (!draft.isFull) this.reportIn(document, draft.records.held);
  }

  report(rule: Rule, detail: Detail): void {
    this.#add(findingOf(rule, detail));
  }

  /** Reports problems at their places in a document, in the order of its text. */
  reportIn<Problem extends Unplaced>(document: Locator<Problem>, problems: readonly Problem[]): void {
    for (const finding of document.findingsOf(problems)) this.#add(finding);
  }

  /** For checks that run concurrently: `settle` gives the problem its place and its turn. */
  reportConcurrently<Problem extends Unplaced>(document: Locator<Problem>, problem: Problem): void {
    const own = { ...problem };
    this.#recordFinding(own.rule);
    if (this.#admit(own)) append(this.records.byDocument, document as Locator, own);
    this.records.hasError ||= own.severity === "error";
  }

  /** For a fault that shows many times, in an order that depends on timing. One is kept, always the same. */
  reportOnce(rule: Rule, detail: Detail): void {
    const finding = findingOf(rule, detail);
    const key = `${rule.id} ${detail.cause ?? detail.message}`;
    const earlier = this.records.byCause.get(key);
    this.#applyScope(finding);
    this.#recordFinding(rule);
    if (!earlier || isSimplerToReproduce(finding, earlier)) this.records.byCause.set(key, finding);
  }

  /** Says that findings were left out. This one is kept though there is no room. */
  reportLimit(rule: Rule, detail: Omit<Detail, "message">): void {
    const message = `there are more findings than the limit of ${number(LIMITS.findings)}`;
    const finding = findingOf(rule, { ...detail, message });
    this.#applyScope(finding);
    this.#recordFinding(rule);
    this.records.hasError ||= finding.severity === "error";
    this.records.findings.push(finding);
  }

  /** The checks ran. They pass unless something is reported against them. */
  ran(...rules: Rule[]): void {
    for (const rule of rules) {
      this.#record(rule, "passed");
      this.scope.history?.ran.add(rule);
    }
  }

  /** The check failed, and another finding already tells of the cause. */
  failedElsewhere(reason: string, rule: Rule): void {
    this.#record(rule, "failed", reason);
  }

  notOffered(reason: string, ...rules: Rule[]): void {
    for (const rule of rules) this.#record(rule, "not-offered", reason);
  }

  notVerified(why: string | Hindrance, ...rules: Rule[]): void {
    const { reason, blocker, isCutShort }: Hindrance = typeof why === "string" ? { reason: why } : why;
    const { entry, address, history } = this.scope;
    if (blocker) this.records.blockers.add(blocker);
    for (const rule of rules) {
      if (isCutShort && rule.severity === "error") this.require(rule);
      history?.gaps.push({ rule, reason });
      if (address === undefined) this.#record(rule, "not-verified", reason);
      else this.records.unsortedGaps.push([rule, { reason, entry, address }]);
    }
  }

  /** Their profiles do not pass while they are not verified. Unlike a core rule, such a rule may be not offered. */
  require(...rules: Rule[]): void {
    for (const rule of rules) this.records.required.add(rule);
  }

  /** What was said of another entry holds for this scope's too. No finding is repeated. */
  shareHistory({ ran, reports, gaps }: EntryHistory): void {
    const { history } = this.scope;
    for (const rule of ran) history?.ran.add(rule);
    history?.reports.push(...reports);
    history?.gaps.push(...gaps);
  }

  /** Undefined while nothing has been said of the rule. */
  outcomeOf(rule: Rule): Outcome | undefined {
    return this.records.checks.get(rule)?.outcome;
  }

  /** Puts in order what concurrent checks have said so far. */
  settle(): void {
    const { records } = this;
    for (const [rule, gap] of gapsInOrder(records.unsortedGaps.splice(0))) {
      this.#record(rule, "not-verified", gap.reason);
      append(records.gaps, rule, gap);
    }
    for (const finding of findingsInOrder(records.byDocument)) records.findings.push(finding);
    for (const key of [...records.byCause.keys()].sort()) this.#add(records.byCause.get(key)!);
    if (records.leftOut) this.reportLimit(records.leftOut.rule, { severity: records.leftOut.severity, blocks: true });
    records.byDocument.clear();
    records.byCause.clear();
    records.leftOut = undefined;
  }

  observations(): Observations {
    this.settle();
    const { findings, gaps, blockers, required } = this.records;
    const declared = new Set(this.rules);
    const others = [...this.records.checks.keys()].filter((rule) => !declared.has(rule));
    others.sort((a, b) => `${a.profile} ${a.id}` < `${b.profile} ${b.id}` ? -1 : 1);
    const checks = [...this.rules, ...others].map((rule): CheckResult => {
      const check = this.records.checks.get(rule) ?? { rule, outcome: "not-verified" };
      return {
        ...check,
        ...gaps.has(rule) && { gaps: gaps.get(rule) },
        ...blockers.has(rule) && { blocksOthers: true },
        ...check.outcome === "not-verified" && required.has(rule) && { isRequired: true },
      };
    });
    const { target, extent, amounts, obstacle, sources, inputs, unaskedProfiles, recall, latency, seed } = this;
    return {
      target,
      extent,
      amounts,
      obstacle,
      checks,
      findings: findings,
      sources,
      inputs,
      unaskedProfiles,
      recall,
      latency,
      seed,
    };
  }

  #add(finding: Finding): void {
    this.#recordFinding(finding.rule);
    if (this.#admit(finding)) this.records.findings.push(finding);
    this.records.hasError ||= finding.severity === "error";
  }

  /** Applies the scope, and says whether there is room. */
  #admit(problem: Unplaced): boolean {
    this.#applyScope(problem);
    if (++this.records.count <= LIMITS.findings) return true;
    // An error must still fail the run, however many findings came before it.
    if (this.records.leftOut?.severity !== "error") this.records.leftOut = problem;
    return false;
  }

  /** In place, since there may be very many. */
  #applyScope(problem: Unplaced): void {
    const { entry, address, errors, history } = this.scope;
    const severity = problem.severity ??= problem.rule.severity;
    history?.reports.push({ rule: problem.rule, severity, message: problem.message });
    if (entry !== undefined) problem.entry = problem.subject = entry;
    if (address !== undefined) problem.address = address;
    if (severity !== "error" || !errors) return;
    problem.severity = "warning";
    if (errors === "lowered") problem.isLowered = true;
  }

  /** A check can fail by a note, though a run cannot. */
  #recordFinding(rule: Rule): void {
    this.#record(rule, rule.informs ? "passed" : "failed");
  }

  #record(rule: Rule, outcome: Outcome, reason?: string): void {
    const earlier = this.records.checks.get(rule);
    if (!earlier || RANK[outcome] > RANK[earlier.outcome]) this.records.checks.set(rule, { rule, outcome, reason });
  }
}

function findingOf(rule: Rule, detail: Detail): Finding {
  return { ...detail, rule, severity: detail.severity ?? rule.severity };
}

function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
