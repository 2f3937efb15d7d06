import type { Counts, Observations, Outcome, ProfileResult, TargetResult } from "./result.ts";

export function judge(observations: Observations): TargetResult {
  const counts = countsOf(observations);
  return { ...observations, counts, profiles: profilesOf(observations), verdict: counts.errors > 0 ? "fail" : "pass" };
}

function countsOf({ findings, checks }: Observations): Counts {
  const counts = { errors: 0, warnings: 0, notes: 0, notVerified: 0 };
  for (const { severity } of findings) counts[`${severity}s`]++;
  for (const { outcome } of checks) if (outcome === "not-verified") counts.notVerified++;
  return counts;
}

function profilesOf({ findings, checks }: Observations): ProfileResult[] {
  const broken = new Set<string>();
  const unexamined = new Set<string>();
  for (const { rule, severity } of findings) {
    if (severity === "error") (rule.precondition ? unexamined : broken).add(rule.profile);
  }

  function statusOf(name: string): Outcome {
    if (broken.has(name)) return "failed";
    if (unexamined.has(name)) return "not-verified";
    const core = checks.filter(({ rule }) => rule.profile === name && rule.core).map(({ outcome }) => outcome);
    if (core.includes("not-offered")) return "not-offered";
    return core.includes("not-verified") ? "not-verified" : "passed";
  }
  return [...new Set(checks.map(({ rule }) => rule.profile))].map((name) => ({ name, status: statusOf(name) }));
}
