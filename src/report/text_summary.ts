import type { Outcome, Report, TargetResult, Verdict } from "../engine/result.ts";
import { number } from "../text/words.ts";
import type { Paint, Style } from "./paint.ts";
import { alignColumns } from "./table.ts";
import { line } from "./text_findings.ts";
import { countsInWords, gapsInWords, outcomeInWords, totalInWords } from "./wording.ts";

const INDENT = "      ";
const STYLE: Record<Outcome, Style> = {
  "passed": "green",
  "failed": "red",
  "not-offered": "dim",
  "not-verified": "yellow",
};

/** The verdict on one target, with what it does and does not cover. */
export function textSummary(result: TargetResult, paint: Paint): string {
  const sources = alignColumns(result.sources.map(({ source, state, answer }) => [source, state, answer].map(line)));
  const profiles = result.profiles.length > 1 || result.profiles[0]?.status === "not-verified"
    ? alignColumns(result.profiles.map(({ name, status }) => [name, paint(STYLE[status], outcomeInWords(status))]))
    : [];
  const gaps = gapsInWords(result.checks).map((gap) => `${paint("yellow", "not verified:")} ${line(gap)}`);
  const repairs = Object.entries(result.repairs ?? {}).map(([rule, times]) => `${rule} (${number(times)})`);
  const fixed = repairs.length > 0 ? [`${paint("green", "fixed:")} ${repairs.join(", ")}`] : [];
  const details = [...fixed, ...sources, ...profiles, ...gaps].map((text) => `${INDENT}${text}\n`).join("");
  return `${badge(result.verdict, paint)}  ${line(result.target)}: ${countsInWords(result)}\n${details}`;
}

/** Closes a run over several targets. */
export function textTotal(report: Report, paint: Paint): string {
  return report.targets.length === 1 ? "" : `\n${badge(report.verdict, paint)}  ${totalInWords(report)}\n`;
}

function badge(verdict: Verdict, paint: Paint): string {
  return paint("bold", verdict === "pass" ? paint("green", "PASS") : paint("red", "FAIL"));
}
