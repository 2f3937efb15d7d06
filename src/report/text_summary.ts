import type { Input, Outcome, Run, TargetResult, Verdict } from "../engine/result.ts";
import { number } from "../text/phrases.ts";
import { runHeadline, targetHeadline } from "./headline.ts";
import { measurementTables } from "./measurements.ts";
import type { Paint, Style } from "./paint.ts";
import { line } from "./presentation.ts";
import { Repairs } from "./repairs.ts";
import { alignColumns } from "./table.ts";
import {
  caveatsInWords,
  commonestRows,
  gapsInWords,
  noticesInWords,
  outcomeInWords,
  provenanceInWords,
} from "./wording.ts";

const STYLE: Record<Outcome, Style> = {
  "passed": "green",
  "failed": "red",
  "not-offered": "dim",
  "not-verified": "yellow",
};
const MOST_DETAILS = 12;

export const indented = (lines: string[]): string => lines.map((text) => `      ${text}\n`).join("");

/** The verdict on one target, with what it does and does not cover. */
export function textSummary(result: TargetResult, paint: Paint): string {
  const { profiles, verdict } = result;
  const sources = alignColumns(result.sources.map(({ source, state, answer }) => [source, state, answer].map(line)));
  // A single profile goes without saying, unless the verdict would suggest another status.
  const isImplied = profiles.length === 1 && profiles[0].status === (verdict === "pass" ? "passed" : "failed");
  const statuses = isImplied
    ? []
    : alignColumns(profiles.map(({ name, status }) => [name, paint(STYLE[status], outcomeInWords(status))]));
  const allGaps = gapsInWords(result);
  const unshown = allGaps.length - MOST_DETAILS;
  const rest = unshown > 0 ? [`${number(unshown)} more; --format json lists them all`] : [];
  const gaps = [...allGaps.slice(0, MOST_DETAILS), ...rest].map((gap) =>
    `${paint("yellow", "not verified:")} ${line(gap)}`
  );
  return verdictLine(result, paint) +
    indented([
      ...new Repairs().add(result).lines(paint),
      ...sources,
      ...statuses,
      ...measurementTables(result).flatMap(alignColumns),
      ...gaps,
      ...inputLines(result.inputs, paint),
    ]);
}

/** For --verbose. What failed or was not verified is in the findings and the summary already. */
export function passedChecks({ checks }: TargetResult, paint: Paint): string {
  const rows = (["passed", "not-offered"] as const).flatMap((wanted) =>
    checks.filter(({ outcome, gaps }) => outcome === wanted && !gaps).map((
      { rule, reason },
    ) => [paint(STYLE[wanted], outcomeInWords(wanted)), rule.id, line(reason ?? rule.requirement)])
  );
  return indented(alignColumns(rows));
}

export function verdictLine(result: TargetResult, paint: Paint): string {
  return `${badge(result.verdict, paint)}  ${line(result.target)}: ${targetHeadline(result).counts}\n`;
}

/** For one target among many: its verdict, and the first reason for a failure. */
export function briefSummary(result: TargetResult, paint: Paint): string {
  const first = result.verdict === "fail" &&
    (result.findings.find(({ severity }) => severity === "error") ?? result.findings[0]);
  return verdictLine(result, paint) + indented(first ? [`${first.rule.id}: ${line(first.message)}`] : []);
}

export function textClosing(run: Run, paint: Paint, details: string[] = []): string {
  const isSingle = run.totals.passed + run.totals.failed === 1 && !run.incomplete;
  const total = isSingle ? "" : `\n${badge(run.verdict, paint)}  ${runHeadline(run).counts}\n`;
  return total +
    indented([
      ...details,
      ...caveatsInWords(run).map((caveat) => paint("yellow", line(caveat))),
      ...noticesInWords(run).map((notice) => paint("dim", line(notice))),
      ...alignColumns(commonestRows(run)),
      ...inputLines(run.inputs, paint),
      paint("dim", provenanceInWords(run)),
    ]);
}

function inputLines(inputs: readonly Input[], paint: Paint): string[] {
  return inputs.slice(0, MOST_DETAILS).map(({ name, sha256 }) => paint("dim", `sha256 ${sha256}  ${line(name)}`));
}

function badge(verdict: Verdict, paint: Paint): string {
  return paint("bold", verdict === "pass" ? paint("green", "PASS") : paint("red", "FAIL"));
}
