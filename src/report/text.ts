import type { Report } from "../engine/result.ts";
import { painter } from "./paint.ts";
import { textFindings } from "./text_findings.ts";
import { textClosing, textSummary } from "./text_summary.ts";

/** For a file. On a terminal the same parts are printed as each target ends. */
export function* textReport(report: Report): Generator<string> {
  const plain = painter(false);
  for (const result of report.targets) yield textFindings(result.findings, plain) + textSummary(result, plain);
  yield textClosing(report, plain);
}
