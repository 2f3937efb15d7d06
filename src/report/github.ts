import type { Finding, Place } from "../engine/finding.ts";
import type { Report } from "../engine/result.ts";
import { count } from "../text/phrases.ts";
import type { Locate, Verbosity } from "./formats.ts";
import { noColour } from "./paint.ts";
import { line, linesOf, locationOf } from "./presentation.ts";
import { MOST_IN_FULL, RunSummary } from "./run_summary.ts";
import { findingsOfSeverity, mostVaried } from "./selection.ts";
import { textClosing, textSummary } from "./text_summary.ts";

// GitHub shows this many annotations of each level for a step, and drops the rest without a word.
const MOST_OF_A_LEVEL = 10;

const escapeData = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapeProperty = (text: string): string => escapeData(text).replace(/[:,]/g, encodeURIComponent);

/** GitHub takes columns only for a range within one line. */
function positionOf({ line, highlight, end }: Place): Record<string, number> {
  const lines = { line, endLine: end.line };
  return end.line === line ? { ...lines, col: highlight.column, endColumn: end.column } : lines;
}

function annotation(finding: Finding, target: string, locate: Locate): string {
  const { rule, severity, document, place } = finding;
  const local = document === undefined ? undefined : locate(document);
  const file = local?.isInRepository && local.path;
  const position = place && positionOf(place);
  const properties = Object.entries({ ...file && { file: line(file), ...position }, title: rule.id });
  const text = [...linesOf(finding), ...file ? [] : [`in: ${locationOf(finding) || line(target)}`]].join("\n");
  const command = severity === "note" ? "notice" : severity;
  return `::${command} ${properties.map(([key, value]) => `${key}=${escapeProperty(String(value))}`).join(",")}::${
    escapeData(text)
  }\n`;
}

/** Workflow commands that annotate the files, then the text summary for the log. */
export function* githubReport(report: Report, locate: Locate, verbosity?: Verbosity): Generator<string> {
  const isQuiet = verbosity === "quiet";
  if (isQuiet && report.verdict === "pass") return;
  const targets = report.targets.filter(({ verdict }) => !isQuiet || verdict === "fail");
  const isWanted = { error: true, warning: !isQuiet || report.strict, note: !isQuiet };
  const levels = (["error", "warning", "note"] as const).map((level) =>
    isWanted[level] ? findingsOfSeverity(targets, level) : []
  );
  const [errors, warnings, notes] = levels;
  const isCut = levels.some(({ length }) => length > MOST_OF_A_LEVEL);
  const shown = [
    ...mostVaried(errors, MOST_OF_A_LEVEL),
    ...mostVaried(warnings, MOST_OF_A_LEVEL),
    // The notice of what was left out needs a place too.
    ...mostVaried(notes, isCut ? MOST_OF_A_LEVEL - 1 : MOST_OF_A_LEVEL),
  ];
  for (const [finding, { target }] of shown) yield annotation(finding, target, locate);
  if (isCut) {
    const hidden = count(levels.flat().length - shown.length, "more finding");
    yield `::notice::${hidden} did not fit in GitHub's annotations; --format json lists them all\n`;
  }
  const run = isQuiet
    ? { ...report, commonest: report.commonest.filter(({ severity }) => isWanted[severity]), inputs: [] }
    : report;
  if (report.targets.length > MOST_IN_FULL && verbosity !== "verbose") {
    const summary = new RunSummary(noColour, false);
    for (const result of targets) summary.add(result);
    yield summary.close(run);
  } else {
    for (const result of targets) yield textSummary(result, noColour);
    yield textClosing(run, noColour);
  }
}
