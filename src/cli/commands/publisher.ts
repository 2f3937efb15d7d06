import { runChecks } from "../checking/run_checks.ts";
import { liveSiteJob, siteFolderJob } from "../jobs/site_jobs.ts";
import { isPath } from "../jobs/target_kinds.ts";
import { ardSpec } from "../options/ard_options.ts";
import type { Invocation } from "../usage/command.ts";

export function run(invocation: Invocation): Promise<number> {
  return runChecks(
    invocation,
    ardSpec(invocation),
    (target) => [isPath(target) ? siteFolderJob(target, invocation) : liveSiteJob(target, invocation)],
    (target) => !isPath(target),
  );
}
