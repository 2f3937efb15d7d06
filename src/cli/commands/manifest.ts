import { IoFailure } from "../../io/failure.ts";
import { isFolder, STDIN } from "../../io/files.ts";
import { looksLikeUrl } from "../../io/http/url.ts";
import { runChecks } from "../checking/run_checks.ts";
import { filesToCheck } from "../input/folder_walk.ts";
import { Fixer, showDiffs } from "../jobs/fixing.ts";
import { isManifestName, MANIFEST_NAMES, manifestsAmong } from "../jobs/manifest_files.ts";
import { manifestFileJob, manifestUrlJob } from "../jobs/manifest_jobs.ts";
import { ardSpec } from "../options/ard_options.ts";
import type { ManifestFile } from "../output/print_diffs.ts";
import type { Invocation } from "../usage/command.ts";

export async function run(invocation: Invocation): Promise<number> {
  if (invocation.has("diff")) {
    return showDiffs(
      invocation,
      looksLikeUrl,
      async (target) => ({ manifests: await manifestsOf(target, invocation) }),
    );
  }
  const fixer = Fixer.ifAskedFor(invocation);
  const code = await runChecks(invocation, ardSpec(invocation), async (target) => {
    fixer?.expectWritable(target, looksLikeUrl(target));
    if (looksLikeUrl(target)) return [manifestUrlJob(target, invocation)];
    return (await manifestsOf(target, invocation)).map((file) => manifestFileJob(file, invocation, fixer));
  });
  return fixer?.exitCode(code) ?? code;
}

async function manifestsOf(target: string, invocation: Invocation): Promise<ManifestFile[]> {
  if (target === STDIN || !isFolder(target)) return [{ path: target }];
  const manifests = manifestsAmong(await filesToCheck(target, invocation, isManifestName));
  if (manifests.length > 0) return manifests;
  const failure = new IoFailure("missing", `there is no ${MANIFEST_NAMES.join(" or ")} below ${target}`);
  return [{ path: target, failure }];
}
