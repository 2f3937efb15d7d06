import type { Baseline } from "./baseline.ts";
import { blockingFindings } from "./blocking.ts";
import type { Finding } from "./finding.ts";
import type { Counts, Observations, Outcome, ProfileResult, TargetResult } from "./result.ts";
import { baselineStale } from "./run_rules.ts";
import { isMilder, type Severities, withChosenSeverity } from "./severities.ts";
import { standingOf } from "./standing.ts";
import { withGapsBehindWarnings, withoutExcusedGaps } from "./standing_gaps.ts";

const COUNT_OF = { error: "errors", warning: "warnings", note: "notes" } as const;

/** What the user has said about what should fail a run. */
export interface Gate {
  strict?: boolean;
  ignored?: ReadonlySet<string>;
  /** They decide the verdict. Profiles and baselines go by what the checks found, so that no choice hides a fault. */
  severities?: Severities;
  baseline?: Baseline;
  /** What is stale in the baseline besides the entries of this target. */
  alsoStale?: Finding[];
}

export function judge(seen: Observations, gate: Gate = {}): TargetResult {
  const observations = withGapsBehindWarnings(seen);
  const { strict, ignored, severities, baseline, alsoStale = [] } = gate;
  const { known, stale } = baseline?.match(observations, ignored) ?? { stale: [] };
  const blocking = baseline || ignored || severities?.size ? blockingFindings(observations) : undefined;
  const findings: Finding[] = [];
  const suppressed: TargetResult["suppressed"] = [];
  let unsuppressible = 0;
  for (const finding of observations.findings) {
    const isIgnored = ignored?.has(finding.rule.id);
    const chosen = withChosenSeverity(finding, severities);
    if (blocking?.has(finding)) {
      findings.push(isMilder(chosen, finding) ? finding : chosen);
      if (baseline || isIgnored || isMilder(chosen, finding)) unsuppressible++;
    } else if (isIgnored) suppressed.push({ ...finding, suppression: "ignored" });
    else if (known?.has(finding)) suppressed.push({ ...chosen, suppression: "baselined" });
    else findings.push(chosen);
  }
  if (!ignored?.has(baselineStale.id)) {
    for (const finding of [...stale, ...alsoStale]) findings.push(withChosenSeverity(finding, severities));
  }

  const profiles = profilesOf(observations);
  const counts = { ...countsOf({ ...observations, findings, suppressed }), unsuppressible };
  const hasGap = (): boolean => counts.warnings > 0 || hasUnverifiedProfile(observations);
  const verdict = counts.errors > 0 || (strict && hasGap()) ? "fail" : "pass";
  return {
    ...observations,
    findings,
    suppressed,
    counts,
    profiles,
    verdict,
    standing: standingOf(observations, profiles),
  };
}

function hasUnverifiedProfile(observations: Observations): boolean {
  return profilesOf(withoutExcusedGaps(observations)).some(({ status }) => status === "not-verified");
}

function countsOf(
  { findings, suppressed, checks }: Pick<TargetResult, "findings" | "suppressed" | "checks">,
): Omit<Counts, "unsuppressible"> {
  const none = { errors: 0, warnings: 0 };
  const counts = { ...none, notes: 0, notVerified: 0, ignored: { ...none }, baselined: { ...none } };
  for (const { severity } of findings) counts[COUNT_OF[severity]]++;
  for (const { severity, suppression } of suppressed) {
    if (severity !== "note") counts[suppression][COUNT_OF[severity]]++;
  }
  for (const { outcome, gaps } of checks) if (outcome === "not-verified" || gaps) counts.notVerified++;
  return counts;
}

function profilesOf({ findings, checks, unaskedProfiles }: Observations): ProfileResult[] {
  const broken = new Set<string>();
  const unexamined = new Set<string>();
  for (const { rule, severity, isLowered } of findings) {
    if (severity === "error" || isLowered) (rule.precondition ? unexamined : broken).add(rule.profile);
  }
  for (const { rule, outcome } of checks) {
    if (rule.isAside && rule.core && outcome === "failed") broken.add(rule.profile);
  }

  function statusOf(name: string): Outcome {
    if (broken.has(name)) return "failed";
    if (unexamined.has(name)) return "not-verified";
    // A warning on one item outranks a gap on another as the check's outcome, but does not close that gap.
    const coreChecks = checks.filter(({ rule, isRequired }) => rule.profile === name && (rule.core || isRequired));
    if (coreChecks.some(({ gaps }) => gaps)) return "not-verified";
    const core = coreChecks.map(({ outcome }) => outcome);
    if (core.includes("not-offered")) return "not-offered";
    return core.includes("not-verified") ? "not-verified" : "passed";
  }
  const names = [...new Set(checks.map(({ rule }) => rule.profile))];
  return names.filter((name) => broken.has(name) || !unaskedProfiles?.includes(name)).map((name) => ({
    name,
    status: statusOf(name),
  }));
}
