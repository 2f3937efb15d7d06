import type { WalkOptions } from "../../ard/walk/walk_options.ts";
import type { Observations } from "../../engine/result.ts";
import { IoFailure } from "../../io/failure.ts";
import { type FoundFile, isFolder, specialFileFailure, STDIN } from "../../io/files.ts";
import type { NamedJob } from "../checking/run_checks.ts";
import type { Invocation } from "../usage/command.ts";
import { artifactJob, artifactJobsAmong, failedJob } from "./artifact_jobs.ts";
import type { Fixer } from "./fixing.ts";
import { MANIFEST_NAMES, siteAround } from "./manifest_files.ts";
import { manifestFileJob } from "./manifest_jobs.ts";
import { kindOfFile, projectFilesBelow } from "./project_files.ts";
import { siteFolderJob } from "./site_jobs.ts";
import { streamJob } from "./unread_jobs.ts";

const AT_HAND: WalkOptions = { judgesAtHand: true };

/** The jobs for whatever a local file or folder is or holds. */
export async function projectJobs(target: string, invocation: Invocation, fixer?: Fixer): Promise<NamedJob[]> {
  if (isFolder(target)) return folderJobs(target, invocation, fixer);
  if (target === STDIN || specialFileFailure(target)) return [streamJob(target, invocation)];
  const kind = await kindOfFile(target);
  if (kind === "manifest") return [manifestJob({ path: target }, invocation, fixer)];
  return [kind === "agentrc" ? agentrcJob(target) : artifactJob(target, invocation)];
}

function nothingBelow(folder: string): IoFailure {
  const kinds = "manifest, card, skill, index, plugin or Agentfile";
  return new IoFailure("missing", `there is no ${kinds} below ${folder === "." ? "the current folder" : folder}`);
}

async function folderJobs(folder: string, invocation: Invocation, fixer?: Fixer): Promise<NamedJob[]> {
  const { manifests, agentfiles, others } = await projectFilesBelow(folder, invocation);
  const artifacts = await artifactJobsAmong(others, folder, invocation);
  const sites = manifestsBySite(manifests);
  const published = new Set(sites.values());
  const jobs = [
    ...artifacts.jobs,
    ...manifests.filter((file) => !published.has(file)).map((file) => manifestJob(file, invocation, fixer)),
    ...[...sites].map(([site, { path }]) => siteJob(site, path, invocation, fixer)),
    ...agentfiles.map(({ path }) => {
      const failure = specialFileFailure(path);
      return failure ? failedJob(path, failure) : agentrcJob(path);
    }),
  ];
  return [...jobs.length > 0 ? jobs : [failedJob(folder, nothingBelow(folder))], ...artifacts.doubts];
}

/** The manifest that consumers find first in each site folder. */
function manifestsBySite(manifests: FoundFile[]): Map<string, FoundFile> {
  const sites = new Map<string, FoundFile>();
  for (const wanted of MANIFEST_NAMES) {
    for (const file of manifests.filter(({ name, failure }) => name === wanted && !failure)) {
      const site = siteAround(file.path)?.replace(/(?<=.)[/\\]$/, "");
      if (site !== undefined && !sites.has(site)) sites.set(site, file);
    }
  }
  return sites;
}

function manifestJob(file: Pick<FoundFile, "path" | "failure">, invocation: Invocation, fixer?: Fixer): NamedJob {
  const siteFolder = siteAround(file.path);
  return manifestFileJob(file, invocation, fixer, siteFolder ? { ...AT_HAND, siteFolder } : AT_HAND);
}

function siteJob(site: string, manifest: string, invocation: Invocation, fixer?: Fixer): NamedJob {
  const [name, job] = siteFolderJob(site, invocation, { ...AT_HAND, checksWellKnown: false });
  return [name, async (http, now): Promise<Observations> => {
    const repairs = (await fixer?.fixManifest(manifest, {}))?.repairs;
    return { ...await job(http, now), repairs };
  }];
}

function agentrcJob(path: string): NamedJob {
  return [path, async () => (await import("../../agentrc/reference/lint_file.ts")).lintFile(path)];
}
