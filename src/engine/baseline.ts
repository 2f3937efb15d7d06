import { blockingFindings } from "./blocking.ts";
import type { Finding } from "./finding.ts";
import { describer, faultKey, type KnownFinding, looseName, merged, type Naming } from "./known_finding.ts";
import type { Observations } from "./result.ts";
import { baselineStale } from "./run_rules.ts";

/** How a baseline names its targets, and knows one again under another name. */
export interface TargetNames extends Naming {
  /**
   * Whether a stored target is, or may be, the one that this run reaches under a slightly different name.
   * `explainsTarget`: the target has findings, and the stored one's entries account for them all.
   */
  kinship(stored: KnownFinding, target: string, explainsTarget: boolean): Kinship;
}

/** A "twin" lends its entries, but may still exist: they neither go stale nor are replaced. */
export type Kinship = "moved" | "twin" | "unrelated";

/** What one run has learnt of one target. It can be applied to any copy of the baseline. */
export interface Update {
  target: string;
  current: KnownFinding[];
  /** The findings of ignored rules. They keep the entries that they have, and gain none. */
  ignored: KnownFinding[];
  /** Whether the run would have seen this entry's fault, were it still there. */
  wasLookedFor(entry: KnownFinding): boolean;
}

/** The findings that a team has decided to live with for now. */
export class Baseline {
  readonly #byTarget: Map<string, KnownFinding[]>;
  readonly #targetsByLooseName: Map<string, string[]>;

  constructor(
    entries: readonly KnownFinding[],
    private readonly targetNames: TargetNames,
    cleanTargets: readonly string[] = [],
  ) {
    this.#byTarget = Map.groupBy(entries, ({ target }) => target);
    for (const target of cleanTargets) if (!this.#byTarget.has(target)) this.#byTarget.set(target, []);
    this.#targetsByLooseName = Map.groupBy(this.#byTarget.keys(), looseName);
  }

  get entries(): KnownFinding[] {
    return merged([...this.#byTarget.values()].flat());
  }

  /** The targets without findings that would otherwise be taken for a related one, and borrow its entries. */
  get cleanTargets(): string[] {
    const isClean = (target: string): boolean => this.#byTarget.get(target)!.length === 0;
    const related = [...Map.groupBy(this.#byTarget.keys(), looseName).values()];
    return related.flatMap((targets) => targets.every(isClean) ? [] : targets.filter(isClean)).sort();
  }

  match(observations: Observations, ignored: Iterable<string> = []): { known: Set<Finding>; stale: Finding[] } {
    const { update, findings } = this.#describe(observations, ignored);
    const { entries, isOwn } = this.#entriesFor(update);
    const { used, unused } = this.#pair([...update.current, ...update.ignored], entries);
    return {
      known: new Set(findings.filter((_, index) => used[index])),
      stale: isOwn ? unused.filter(update.wasLookedFor).map(staleFinding) : [],
    };
  }

  updateFrom(observations: Observations, ignored: Iterable<string> = []): Update {
    return this.#describe(observations, ignored).update;
  }

  /** Takes over the target's findings. What the run could not verify, and other targets, stay as they were. */
  apply(update: Update): void {
    const { entries, isOwn } = this.#entriesFor(update);
    const earlier = isOwn ? entries : [];
    const { used, unused } = this.#pair([...update.ignored, ...update.current], earlier);
    const kept = [
      ...update.ignored.filter((_, index) => used[index]),
      ...unused.filter((entry) => !update.wasLookedFor(entry)),
    ];
    if (earlier.length > 0) this.remove(earlier[0].target);
    const { target } = update;
    this.#byTarget.set(target, [...kept.map((entry) => ({ ...entry, target })), ...update.current]);
  }

  remove(target: string): void {
    this.#byTarget.delete(target);
  }

  #describe(observations: Observations, ignored: Iterable<string>): { update: Update; findings: Finding[] } {
    const { targetNames } = this;
    const describe = describer(observations.target, targetNames);
    const blocking = blockingFindings(observations);
    const leftOut = new Set(ignored);
    const suppressible = observations.findings.filter((finding) => !blocking.has(finding));
    const findings = suppressible.filter(({ severity, rule }) => severity !== "note" && !leftOut.has(rule.id));
    // A note may have been accepted, as a warning, while its rule was raised.
    const ofIgnoredRules = suppressible.filter(({ rule }) => leftOut.has(rule.id))
      .map((finding) => describe(finding.severity === "note" ? { ...finding, severity: "warning" } : finding));
    const concluded = new Set(
      observations.checks.filter(({ outcome }) => outcome !== "not-verified").map(({ rule }) => rule.id),
    );
    // A blocking finding hides its own entry if it names one, and otherwise may hide anything.
    const hidden = new Set([...blocking].map(({ subject }) => subject && targetNames.repairedSubject(subject)));
    const wasLookedFor = ({ rule, subject }: KnownFinding): boolean =>
      concluded.has(rule) && !hidden.has(undefined) && !(subject && hidden.has(targetNames.repairedSubject(subject)));
    const target = targetNames.storedName(observations.target);
    return { update: { target, current: findings.map(describe), ignored: ofIgnoredRules, wasLookedFor }, findings };
  }

  /** The target's own entries, or else those of the related target that explains most of its findings. */
  #entriesFor(update: Update): { entries: KnownFinding[]; isOwn: boolean } {
    const { target } = update;
    const current = [...update.current, ...update.ignored];
    const own = this.#byTarget.get(target);
    if (own) return { entries: own, isOwn: true };
    let best = { entries: [] as KnownFinding[], isOwn: false };
    let mostShared = current.length === 0 ? -1 : 0;
    for (const other of this.#targetsByLooseName.get(looseName(target)) ?? []) {
      const entries = this.#byTarget.get(other);
      if (!entries?.length) continue;
      const { used } = this.#pair(current, entries);
      const shared = used.filter(Boolean).length;
      const explainsTarget = shared > 0 && update.current.every((_, index) => used[index]);
      const kinship = this.targetNames.kinship(entries[0], target, explainsTarget);
      if (kinship === "unrelated" || shared <= mostShared) continue;
      mostShared = shared;
      best = { entries, isOwn: kinship === "moved" };
    }
    return best;
  }

  /** Which findings an entry accounts for, and what is left of the entries. A warning does not account for an error. */
  #pair(current: KnownFinding[], entries: KnownFinding[]): { used: boolean[]; unused: KnownFinding[] } {
    if (entries.length === 0) return { used: [], unused: [] };
    const left = entries.map((entry) => ({ ...entry }));
    const byFault = Map.groupBy(left, (entry) => faultKey(entry, this.targetNames));
    const used = current.map((finding) => {
      const open = byFault.get(faultKey(finding, this.targetNames))?.filter(({ count }) => count > 0) ?? [];
      const entry = open.find(({ severity }) => severity === finding.severity) ??
        open.find(({ severity }) => severity !== "warning");
      if (entry) entry.count--;
      return entry !== undefined;
    });
    return { used, unused: left.filter(({ count }) => count > 0) };
  }
}

function staleFinding({ rule, severity, subject, pointer }: KnownFinding): Finding {
  const item = subject ?? pointer;
  const name = [rule, severity === "warning" && "warning", item && `for ${item}`].filter(Boolean).join(" ");
  return stale(`the baseline's ${name} no longer occurs`, rule);
}

export function deletedFileFinding(target: string): Finding {
  return stale(`the baseline has findings for ${target}, which no longer exists`, `deleted ${target}`);
}

function stale(message: string, cause: string): Finding {
  const fix = "run again with --update-baseline";
  return { rule: baselineStale, severity: baselineStale.severity, message, cause, fix };
}
