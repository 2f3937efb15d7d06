import { hasArtifactName } from "../../artifacts/find_artifacts.ts";
import { IoFailure } from "../../io/failure.ts";
import { isFolder } from "../../io/files.ts";
import { essenceOf } from "../../io/http/media_type.ts";
import { looksLikeUrl } from "../../io/http/url.ts";
import { quote } from "../../text/phrases.ts";
import { runChecks } from "../checking/run_checks.ts";
import { filesToCheck } from "../input/folder_walk.ts";
import { ARTIFACT_SPEC, artifactJob, artifactJobsAmong, artifactsAmong, failedJob } from "../jobs/artifact_jobs.ts";
import { Fixer, readIfStream, showDiffs } from "../jobs/fixing.ts";
import type { RepairableFiles } from "../output/print_diffs.ts";
import { type Invocation, UsageError } from "../usage/command.ts";

export async function run(invocation: Invocation): Promise<number> {
  const type = invocation.one("type");
  if (type !== undefined && (!essenceOf(type) || /[^\x20-\x7e]/.test(type))) {
    throw new UsageError(`--type takes a media type such as application/a2a-agent-card+json, not ${quote(type)}.`);
  }
  if (invocation.has("diff")) {
    return showDiffs(invocation, looksLikeUrl, (target) => repairableFiles(target, invocation));
  }
  const fixer = Fixer.ifAskedFor(invocation);
  const code = await runChecks(invocation, ARTIFACT_SPEC, async (target) => {
    fixer?.expectWritable(target, looksLikeUrl(target));
    if (!isFolder(target)) return [artifactJob(target, invocation, undefined, fixer)];
    const files = await filesToCheck(target, invocation, hasArtifactName);
    const { jobs, doubts } = await artifactJobsAmong(files, target, invocation, fixer);
    return [...jobs.length > 0 ? jobs : [failedJob(target, nothingBelow(target))], ...doubts];
  });
  return fixer?.exitCode(code) ?? code;
}

async function repairableFiles(path: string, invocation: Invocation): Promise<RepairableFiles> {
  const type = invocation.one("type");
  if (!isFolder(path)) {
    const stream = await readIfStream(path);
    return { artifacts: [stream instanceof IoFailure ? { path, failure: stream } : { path, type, stream }] };
  }
  const files = await filesToCheck(path, invocation, hasArtifactName);
  const { artifacts } = await artifactsAmong(files, path);
  if (artifacts.length === 0) return { artifacts: [{ path, failure: nothingBelow(path) }] };
  return { artifacts: artifacts.map((file) => ({ ...file, type })), bystanders: files };
}

function nothingBelow(folder: string): IoFailure {
  return new IoFailure("missing", `there is no card, skill, index or plugin below ${folder}`);
}
