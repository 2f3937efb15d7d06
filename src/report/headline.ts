import { type Standing, STANDINGS } from "../engine/inventory.ts";
import type { Run, TargetResult, Verdict } from "../engine/result.ts";
import { USUAL_STANDING } from "../engine/standing.ts";
import { count, listed, number } from "../text/phrases.ts";
import { suppressedInWords, uncheckedInWords } from "./wording.ts";

/** Every format takes its headlines and counts from here, so that no two can disagree. */
export interface Headline {
  /** "Does not conform", or "11 of 15 targets conform". */
  title: string;
  /** "1 error, 0 warnings in 3 entries", or "15 targets: 13 passed, 2 failed", with whatever qualifies that. */
  counts: string;
}

const STANDING_WORDS: Record<Standing, [one: string, several: string]> = {
  "conforming": ["conforms", "conform"],
  "broken": ["does not conform", "do not conform"],
  "publishes-nothing": ["publishes nothing", "publish nothing"],
  "blocked": ["blocked", "blocked"],
  "unreachable": ["unreachable", "unreachable"],
  "not-verified": ["not fully verified", "not fully verified"],
};

/** The words that follow a number of targets. */
export function standingWords(standing: Standing, amount = 1): string {
  return STANDING_WORDS[standing][amount === 1 ? 0 : 1];
}

export function targetHeadline(result: TargetResult): Headline {
  const { counts, extent, standing } = result;
  const parts = [
    `${count(counts.errors, "error")}, ${count(counts.warnings, "warning")}${extent ? ` ${extent}` : ""}`,
    suppressedInWords(counts.ignored, "ignored"),
    suppressedInWords(counts.baselined, "baselined"),
    counts.unsuppressible > 0 &&
    `${count(counts.unsuppressible, "finding")} cannot be ignored or baselined, having kept other checks from running`,
    uncheckedInWords(result),
    verdictReason(result),
  ];
  return {
    title: standingWords(standing).replace(/^./, (first) => first.toUpperCase()),
    counts: parts.filter(Boolean).join("; "),
  };
}

/** Says why, when the verdict alone would suggest another standing. */
export function verdictReason(result: TargetResult): string | undefined {
  const { verdict, standing, counts, profiles } = result;
  if (verdict === "fail" && counts.errors === 0) return "fails because of --strict";
  if (standing === USUAL_STANDING[verdict]) return undefined;
  if (standing === "conforming") return "conforms, but fails because of this project's settings";
  if (standing !== "broken") return standingWords(standing);
  const failed = profiles.filter(({ status }) => status === "failed").map(({ name }) => name);
  return `does not conform (${listed(failed)} failed), but passes because its errors ${listed(excusesOf(result))}`;
}

/** Such a target needs no look, so a long report only counts it. */
export function isPlainPass({ verdict, standing }: TargetResult): boolean {
  return verdict === "pass" && standing === USUAL_STANDING.pass;
}

function excusesOf({ findings, suppressed }: TargetResult): string[] {
  const errors = suppressed.filter(({ severity, isLowered }) => severity === "error" || isLowered);
  const excuses = [
    ...errors.map(({ suppression }) => `are ${suppression}`),
    ...findings.filter(({ isLowered }) => isLowered).map(({ severity }) => `count as ${severity}s in this run`),
  ];
  return [...new Set(excuses)];
}

/** `noun` names the targets, as in ["site", "sites"]. */
export function runHeadline(run: Run, noun: readonly [string, string] = ["target", "targets"]): Headline {
  const { passed, failed, standings } = run.totals;
  const all = count(passed + failed, ...noun);
  const verb = standingWords("conforming", passed + failed === 1 ? 1 : standings.conforming);
  return { title: `${number(standings.conforming)} of ${all} ${verb}`, counts: `${all}: ${runOutcomes(run)}` };
}

/** "13 passed, 2 failed; 4 warnings", for where the number of targets has been said. */
export function runOutcomes(run: Run): string {
  const { passed, failed, warnings, ignoredErrors, baselinedErrors } = run.totals;
  const parts = [
    `${number(passed)} passed${breakdownOf(run, "pass")}, ${number(failed)} failed${breakdownOf(run, "fail")}`,
    warnings > 0 && count(warnings, "warning"),
    suppressedInWords({ errors: ignoredErrors, warnings: 0 }, "ignored"),
    suppressedInWords({ errors: baselinedErrors, warnings: 0 }, "baselined"),
  ];
  return parts.filter(Boolean).join("; ");
}

/** " (11 conform, 2 do not conform)". Empty when the verdict says it all. */
function breakdownOf({ standingsByVerdict }: Run, verdict: Verdict): string {
  const amounts = standingsByVerdict[verdict];
  const present = STANDINGS.filter((standing) => amounts[standing] > 0);
  if (present.every((standing) => standing === USUAL_STANDING[verdict])) return "";
  return ` (${present.map((each) => `${number(amounts[each])} ${standingWords(each, amounts[each])}`).join(", ")})`;
}
