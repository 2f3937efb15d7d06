import { SPEC_LABEL } from "../../agentrc/profiles.ts";
import { isFolder, statIfThere } from "../../io/files.ts";
import { looksLikeUrl } from "../../io/http/url.ts";
import { type NamedJob, runChecks } from "../checking/run_checks.ts";
import { ARTIFACT_SPEC } from "../jobs/artifact_jobs.ts";
import { Fixer, showDiffs } from "../jobs/fixing.ts";
import { projectJobs, repairableFiles } from "../jobs/project_jobs.ts";
import { ReportedOnce } from "../jobs/reported_once.ts";
import { liveSiteJob } from "../jobs/site_jobs.ts";
import { isPath } from "../jobs/target_kinds.ts";
import { downloadJob } from "../jobs/unread_jobs.ts";
import { UnresolvedAddresses } from "../jobs/unresolved_addresses.ts";
import { ardSpec } from "../options/ard_options.ts";
import { parseAddress } from "../options/http_settings.ts";
import { complain } from "../output/terminal.ts";
import type { Invocation } from "../usage/command.ts";

// These end the name of a mistyped file, and not a domain.
const FILE_ENDING = /\.(json|md|zip|tgz|gz|tar|skill|ya?ml|agentfile)$|^Agentfile\./i;

export async function run(invocation: Invocation): Promise<number> {
  if (invocation.has("diff")) return showDiffs(invocation, isRemote, (target) => repairableFiles(target, invocation));
  const fixer = Fixer.ifAskedFor(invocation);
  const once = new ReportedOnce();
  const unresolved = new UnresolvedAddresses();
  const folders = new Set<string>();
  const spec = `${ardSpec(invocation)}; ${ARTIFACT_SPEC}; ${SPEC_LABEL}`;
  const code = await runChecks(invocation, spec, async (target) => {
    fixer?.expectWritable(target, isRemote(target));
    if (isRemote(target)) return [remoteJob(target, invocation)];
    if (isFolder(target)) {
      const folder = Deno.realPathSync(target);
      if (folders.has(folder)) return [];
      folders.add(folder);
    }
    return (await projectJobs(target, invocation, fixer)).flatMap((job) => once.add(unresolved.watch(job)));
  }, isRemote);
  if (unresolved.inWords && !invocation.has("base-url") && !invocation.has("quiet")) complain(unresolved.inWords);
  if (
    code === 0 && folders.size > 0 && invocation.has("base-url") && !unresolved.sawAddresses && !invocation.has("only")
  ) {
    complain("there is a base URL, but no manifest or skill index was found, so no site was checked");
  }
  return fixer?.exitCode(code) ?? code;
}

function isRemote(target: string): boolean {
  if (looksLikeUrl(target)) return true;
  const [first] = target.split(/[/\\]/);
  return !isPath(target) && !statIfThere(first) && !FILE_ENDING.test(first);
}

function remoteJob(address: string, invocation: Invocation): NamedJob {
  const isPage = /(\/|\.html?)$/.test(parseAddress(address).pathname);
  if (isPage) return liveSiteJob(address, invocation, { judgesAtHand: true, checksWellKnown: true });
  return downloadJob(address, invocation);
}
