import { Recorder } from "../../engine/recorder.ts";
import type { Input, Observations, Run, TargetResult } from "../../engine/result.ts";
import { targetChecked } from "../../engine/run_rules.ts";
import { Tally } from "../../engine/tally.ts";
import type { ClientSettings } from "../../io/http/client.ts";
import { looksLikeUrl } from "../../io/http/url.ts";
import { NAME, VERSION } from "../../product.ts";
import { sourceDate, timestampOf } from "../input/clock.ts";
import { EXIT, type Invocation, UsageError } from "../usage/command.ts";
import { CONCURRENCY } from "../usage/flags.ts";
import { pathsGitIgnores } from "../input/folder_walk.ts";
import { checkOutputs } from "../output/outputs.ts";
import { reportRequests, verbosityOf } from "../output/report_requests.ts";
import { deferInterrupt, hearSignals } from "../../io/signals.ts";
import { refuseUnusedFlags } from "../options/unused_flags.ts";
import type { ListCell } from "../input/list_cells.ts";
import { readTargets } from "../input/user_files.ts";
import { RunGate } from "./gate.ts";
import { inOrder } from "./in_order.ts";
import { LiveText, Progress } from "./live_text.ts";
import { defaultAtOnce, hostOf, shareOf, withoutDocuments } from "./pace.ts";
import { TargetRunner } from "./target_runner.ts";
import { attemptEveryWrite, reportWrites } from "./write_reports.ts";

/** One target, by the name that the user knows it under. `now` is the time that signatures are judged at. */
export type NamedJob = [name: string, job: (http: ClientSettings, now: Date) => Promise<Observations>];

interface TargetList {
  input: Input;
  /** The other cells of a table, by the name of the job. */
  cells: ReadonlyMap<string, ListCell[]>;
}

function unchecked(target: string, message: string): Observations {
  const recorder = new Recorder(target, [targetChecked]);
  recorder.report(targetChecked, { message });
  return recorder.observations();
}

/** Checks the operands and the lines of --targets. `jobsFor` throws a `UsageError` for a target that it cannot take. */
export async function runChecks(
  invocation: Invocation,
  spec: string,
  jobsFor: (target: string) => NamedJob[] | Promise<NamedJob[]>,
  isRemote: (target: string) => boolean = looksLikeUrl,
): Promise<number> {
  const listPath = invocation.one("targets");
  const jobs: NamedJob[] = [];
  const operands = invocation.expectOperands(listPath === undefined ? 1 : 0, Infinity);
  for (const target of operands) {
    for (const job of await jobsFor(target)) jobs.push(job);
  }
  const list = listPath === undefined ? undefined : await readTargets(listPath);
  const listCells = new Map<string, ListCell[]>();
  for (const { target, cells } of list?.rows ?? []) {
    const first = jobs.length;
    try {
      for (const job of await jobsFor(target)) jobs.push(job);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      jobs.push([target, () => Promise.resolve(unchecked(target, error.message.replace(/\.$/, "")))]);
    }
    for (const [name] of cells.length > 0 ? jobs.slice(first) : []) {
      listCells.set(name, [...listCells.get(name) ?? [], ...cells]);
    }
  }
  refuseUnusedFlags(invocation, jobs.some(([name]) => !isRemote(name)));
  const typed = [...operands, ...list?.rows.map(({ target }) => target) ?? []];
  // A target that is named twice is checked, and above all fixed, once.
  return runJobs(invocation, spec, [...new Map(jobs)], typed, list && { input: list.input, cells: listCells });
}

/** What every checking command does around its checks: gate, report, recording and exit code. */
export async function runJobs(
  invocation: Invocation,
  spec: string,
  jobs: NamedJob[],
  typedTargets: readonly string[] = [],
  list?: TargetList,
): Promise<number> {
  const time = sourceDate() ?? timestampOf(new Date());
  const names = jobs.map(([name]) => name);
  const askedAtOnce = invocation.integer("concurrency", 1, CONCURRENCY.mostAsked);
  const atOnce = askedAtOnce ?? defaultAtOnce(typedTargets);
  const groups = askedAtOnce === undefined && atOnce > CONCURRENCY.perHost
    ? { atOnce: CONCURRENCY.perHost, of: ([name]: NamedJob): string => hostOf(name) }
    : undefined;
  checkOutputs(invocation, names);
  const runner = await TargetRunner.of(invocation, names);
  const now = new Date(runner.recordedAt ?? sourceDate() ?? Date.now());
  const gate = await RunGate.of(invocation, names);
  const requests = reportRequests(invocation);
  const hasFiles = requests.files.length > 0;
  const verbosity = verbosityOf(invocation);
  const liveText = requests.printed === "text"
    ? new LiveText(jobs.length, { isSweep: list !== undefined, verbosity, isStrict: gate.strict })
    : undefined;
  // Text on a terminal needs only the tally, so a sweep of any size keeps nothing.
  const kept: TargetResult[] | undefined = !liveText || hasFiles ? [] : undefined;
  const tally = new Tally(jobs.length);
  const progress = new Progress(jobs.length, verbosity === "quiet");
  const mustReportInterruption = hasFiles || invocation.has("record") || jobs.length > 1;
  const interruption = mustReportInterruption ? deferInterrupt() : undefined;
  let hadInternalFault = false;
  let taken = 0;

  async function check([name, job]: NamedJob, index: number): Promise<TargetResult> {
    if (index > 0) await hearSignals();
    // The list's cells join inside the job, so that they are masked with everything else.
    const observations = await runner.run(name, (http) =>
      job(http, now).catch((error) => {
        if (jobs.length === 1 || error instanceof UsageError) throw error;
        hadInternalFault = true;
        return unchecked(name, `internal fault, not a verdict on the target: ${error}`);
      }).then((seen) => ({ ...seen, listCells: list?.cells.get(name) })));
    progress.advance();
    const isBehindStall = index - taken > 2 * atOnce;
    return gate.judge(isBehindStall ? withoutDocuments(observations) : observations, index === 0);
  }
  function take(result: TargetResult): void {
    taken++;
    tally.add(result);
    kept?.push(result);
    progress.clear();
    liveText?.print(result);
    progress.show();
  }
  await inOrder(jobs, { atOnce, groups, work: check, take, shareOf, stopped: interruption });
  progress.clear();

  const run: Run = {
    tool: { name: NAME, version: VERSION },
    spec,
    time,
    replayOf: runner.recordedAt,
    command: invocation.command.name,
    strict: gate.strict,
    only: gate.only && [...gate.only].map(({ id }) => id),
    config: gate.config,
    gitIgnored: pathsGitIgnores(invocation),
    inputs: [list?.input, ...gate.inputs, runner.input].filter((input) => input !== undefined),
    ...tally.summary,
  };
  liveText?.close(run);
  await attemptEveryWrite([
    // The evidence first: a report can be made from it again.
    () => runner.saveRecording(run.incomplete !== undefined),
    ...kept ? await reportWrites(requests, { ...run, targets: kept }, verbosity) : [],
    ...run.incomplete ? [] : [() => gate.saveBaseline()],
  ]);
  if (run.incomplete) return interruption!;
  return hadInternalFault ? EXIT.usage : EXIT[run.verdict];
}
