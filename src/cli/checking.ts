import type { Observations, Report, TargetResult } from "../engine/result.ts";
import { rewriteText } from "../engine/rewrite_text.ts";
import { judge } from "../engine/verdict.ts";
import type { ClientSettings } from "../io/http/client.ts";
import { NAME, VERSION } from "../product.ts";
import { jsonReport } from "../report/json.ts";
import { textFindings } from "../report/text_findings.ts";
import { textSummary, textTotal } from "../report/text_summary.ts";
import { EXIT, type Invocation } from "./command.ts";
import { httpSettings } from "./http_settings.ts";
import { SECRETS } from "./secrets.ts";
import { batched, stderr, stdout } from "./terminal.ts";

/** Checks one target. */
export type Job = (http: ClientSettings) => Promise<Observations>;

/** What every checking command does around its checks: flags, judgement, report and exit code. */
export function runChecks(invocation: Invocation, jobsFor: (target: string) => Job[]): Promise<number> {
  return runJobs(invocation, invocation.expectOperands(1, Infinity).flatMap(jobsFor));
}

export async function runJobs(invocation: Invocation, jobs: Job[]): Promise<number> {
  const http = httpSettings(invocation);
  const isText = (invocation.one("format") ?? "text") === "text";

  const targets: TargetResult[] = [];
  for (const job of jobs) {
    const observations = await job(http);
    const result = judge(SECRETS.isEmpty ? observations : rewriteText(observations, (text) => SECRETS.mask(text)));
    if (isText) printResult(result);
    targets.push(result);
  }

  const verdict = targets.every((result) => result.verdict === "pass") ? "pass" : "fail";
  const report: Report = { tool: { name: NAME, version: VERSION }, command: invocation.command.name, verdict, targets };
  if (isText) stdout.write(textTotal(report, stdout.paint));
  else for (const batch of batched(jsonReport(report))) stdout.write(batch);
  return EXIT[verdict];
}

export function printResult(result: TargetResult): void {
  stderr.write(textFindings(result.findings, stderr.paint));
  stdout.write(textSummary(result, stdout.paint));
}
