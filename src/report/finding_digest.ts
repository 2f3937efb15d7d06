import type { Finding } from "../engine/finding.ts";
import type { TargetResult } from "../engine/result.ts";
import { bySeverity, causeOf } from "./groups.ts";

const CAUSES_KEPT = 10;
const PLACES_KEPT = 4;
/** A rule with more causes than this is most likely one fault, worded with each file's own names. */
const MOST_CAUSES_APART = 3;

/** Some findings that stand for `total` like them. */
export interface Sample {
  findings: Finding[];
  total: number;
}

interface RuleDigest {
  total: number;
  byCause: Map<string, Sample>;
}

/** Among several targets' findings, one that is in no document has to name its target. */
export function withDocument(finding: Finding, target: string): Finding {
  return finding.document === undefined ? { ...finding, document: target } : finding;
}

/** Groups the findings of any number of targets, and keeps only a few for each rule. */
export class FindingDigest {
  readonly #rules = new Map<string, RuleDigest>();

  add({ target, findings }: Pick<TargetResult, "target" | "findings">): void {
    for (const finding of findings) {
      const key = `${finding.severity} ${finding.rule.id}`;
      const digest = this.#rules.get(key) ?? { total: 0, byCause: new Map<string, Sample>() };
      this.#rules.set(key, digest);
      digest.total++;
      const cause = causeOf(finding);
      if (!digest.byCause.has(cause) && digest.byCause.size < CAUSES_KEPT) {
        digest.byCause.set(cause, { findings: [], total: 0 });
      }
      const sample = digest.byCause.get(cause);
      if (sample && sample.total++ < PLACES_KEPT) sample.findings.push(withDocument(finding, target));
    }
  }

  /** Errors first. Their totals add up to every finding that was added. */
  get samples(): Sample[] {
    return [...this.#rules.values()].flatMap(samplesOf).sort((a, b) => bySeverity(a.findings[0], b.findings[0]));
  }
}

function samplesOf({ total, byCause }: RuleDigest): Sample[] {
  const causes = [...byCause.values()];
  const isError = causes[0].findings[0].severity === "error";
  if (causes.length <= (isError ? MOST_CAUSES_APART : 1)) return causes;
  const findings = causes.map(({ findings }) => findings[0]);
  return [{ findings: isError ? findings : findings.slice(0, PLACES_KEPT), total }];
}
