import { hasArtifactName } from "../../artifacts/find_artifacts.ts";
import { IoFailure } from "../../io/failure.ts";
import { isFolder } from "../../io/files.ts";
import { essenceOf } from "../../io/http/media_type.ts";
import { quote } from "../../text/phrases.ts";
import { runChecks } from "../checking/run_checks.ts";
import { filesToCheck } from "../input/folder_walk.ts";
import { ARTIFACT_SPEC, artifactJob, artifactJobsAmong, failedJob } from "../jobs/artifact_jobs.ts";
import { type Invocation, UsageError } from "../usage/command.ts";

export function run(invocation: Invocation): Promise<number> {
  const type = invocation.one("type");
  if (type !== undefined && (!essenceOf(type) || /[^\x20-\x7e]/.test(type))) {
    throw new UsageError(`--type takes a media type such as application/a2a-agent-card+json, not ${quote(type)}.`);
  }
  return runChecks(invocation, ARTIFACT_SPEC, async (target) => {
    if (!isFolder(target)) return [artifactJob(target, invocation)];
    const files = await filesToCheck(target, invocation, hasArtifactName);
    const { jobs, doubts } = await artifactJobsAmong(files, target, invocation);
    const nothing = new IoFailure("missing", `there is no card, skill, index or plugin below ${target}`);
    return [...jobs.length > 0 ? jobs : [failedJob(target, nothing)], ...doubts];
  });
}
