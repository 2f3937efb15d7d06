import type { Finding } from "./finding.ts";
import type { Observations } from "./result.ts";
import { baselineStale } from "./run_rules.ts";

export const BASELINE_FORMAT = 1;

/** A known finding, without anything that changes when entries are reordered or lines move. */
export interface KnownFinding {
  target: string;
  rule: string;
  document?: string;
  subject?: string;
  pointer?: string;
  cause: string;
  count: number;
}

const LONGEST_NAME = 500;

/** "./a" is "a", and a server on loopback is the same server on whichever port it was given this time. */
function stableName(name: string): string {
  return name.replaceAll("\\", "/").replace(/^(\.\/)+/, "").replace(
    /^(https?:\/\/(?:127\.0\.0\.1|localhost|\[::1\])):\d+/,
    "$1",
  );
}

function describe(target: string, { rule, document, subject, pointer, cause, message }: Finding): KnownFinding {
  const place = document === undefined ? target : stableName(document);
  return {
    target,
    rule: rule.id,
    document: place === target ? undefined : place,
    subject: subject?.slice(0, LONGEST_NAME) || undefined,
    pointer: pointer?.replace(/\/\d+(?=\/|$)/g, "/*").slice(0, LONGEST_NAME) || undefined,
    cause: (cause ?? message).replace(/\[\d+\]|\bline \d+/g, "").slice(0, LONGEST_NAME),
    count: 1,
  };
}

function keyOf({ target, rule, document, subject, pointer, cause }: KnownFinding): string {
  return JSON.stringify([target, rule, document, subject, pointer, cause]);
}

/** A target that could not be examined must never turn into a pass. */
function canBeKnown({ rule, severity }: Finding): boolean {
  return severity !== "note" && !rule.precondition;
}

function merged(entries: KnownFinding[]): Map<string, KnownFinding> {
  const byKey = new Map<string, KnownFinding>();
  for (const entry of entries) {
    const key = keyOf(entry);
    byKey.set(key, { ...entry, count: entry.count + (byKey.get(key)?.count ?? 0) });
  }
  return byKey;
}

/** The findings that a team has decided to live with for now. */
export class Baseline {
  readonly #byTarget: Map<string, KnownFinding[]>;

  constructor(entries: KnownFinding[]) {
    this.#byTarget = Map.groupBy(entries, ({ target }) => target);
  }

  /** Sorted, so that the file diffs well. */
  get entries(): KnownFinding[] {
    const byKey = merged([...this.#byTarget.values()].flat());
    return [...byKey.keys()].sort().map((key) => byKey.get(key)!);
  }

  match(observations: Observations): { known: Set<Finding>; stale: Finding[] } {
    const target = stableName(observations.target);
    const unused = merged(this.#byTarget.get(target) ?? []);
    const known = new Set<Finding>();
    for (const finding of unused.size > 0 ? observations.findings.filter(canBeKnown) : []) {
      const entry = unused.get(keyOf(describe(target, finding)));
      if (!entry?.count) continue;
      entry.count--;
      known.add(finding);
    }
    const unverified = unverifiedRules(observations);
    const stale = [...unused.values()].filter(({ count, rule }) => count > 0 && !unverified(rule)).map((
      { rule, subject, pointer },
    ): Finding => ({
      rule: baselineStale,
      severity: baselineStale.severity,
      message: `the baseline's ${rule} ${subject ?? pointer ? `for ${subject ?? pointer} ` : ""}no longer occurs`,
      cause: rule,
      fix: "run again with --update-baseline",
    }));
    return { known, stale };
  }

  /** Takes over the target's findings. What this run could not verify, and other targets, stay as they were. */
  update(observations: Observations, ignored?: ReadonlySet<string>): void {
    const target = stableName(observations.target);
    const unverified = unverifiedRules(observations);
    const kept = this.#byTarget.get(target)?.filter(({ rule }) => unverified(rule)) ?? [];
    const current = observations.findings.filter((finding) => canBeKnown(finding) && !ignored?.has(finding.rule.id))
      .map((finding) => describe(target, finding));
    this.#byTarget.set(target, [...kept, ...current]);
  }
}

function unverifiedRules({ checks }: Observations): (id: string) => boolean {
  const concluded = new Set(checks.filter(({ outcome }) => outcome !== "not-verified").map(({ rule }) => rule.id));
  return (id) => !concluded.has(id);
}
