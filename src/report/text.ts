import type { Report } from "../engine/result.ts";
import { noColour } from "./paint.ts";
import { textFindings } from "./text_findings.ts";
import { textClosing, textSummary } from "./text_summary.ts";

/** For a file. On a terminal the same parts are printed as each target ends. */
export function* textReport(report: Report): Generator<string> {
  for (const result of report.targets) yield textFindings(result.findings, noColour) + textSummary(result, noColour);
  yield textClosing(report, noColour);
}
