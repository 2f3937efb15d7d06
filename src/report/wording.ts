import type { CheckResult, Outcome, Report, TargetResult } from "../engine/result.ts";
import { count, listed, number } from "../text/words.ts";

export function outcomeInWords(outcome: Outcome): string {
  return outcome.replace("-", " ");
}

/** "1 error, 0 warnings in 3 entries; 2 checks not verified". */
export function countsInWords({ counts, extent }: TargetResult): string {
  const found = `${count(counts.errors, "error")}, ${count(counts.warnings, "warning")}${extent ? ` ${extent}` : ""}`;
  return counts.notVerified > 0 ? `${found}; ${count(counts.notVerified, "check")} not verified` : found;
}

export function totalInWords({ targets }: Report): string {
  const failed = targets.filter(({ verdict }) => verdict === "fail").length;
  return `${count(targets.length, "target")}: ${number(targets.length - failed)} passed, ${number(failed)} failed`;
}

/** One phrase for each reason that checks were not verified: the reason, then the checks. */
export function gapsInWords(checks: readonly CheckResult[]): string[] {
  const gaps = Map.groupBy(checks.filter((check) => check.outcome === "not-verified" && check.reason), (c) => c.reason);
  return [...gaps].map(([reason, group]) => `${reason} (${listed(group.map(({ rule }) => rule.id), "and", 3)})`);
}
