import { relative, sep } from "node:path";
import type { WalkOptions } from "../../ard/walk/walk_options.ts";
import type { Observations } from "../../engine/result.ts";
import { IoFailure } from "../../io/failure.ts";
import { type FoundFile, isFolder, specialFileFailure, STDIN } from "../../io/files.ts";
import type { NamedJob } from "../checking/run_checks.ts";
import type { RepairableFiles } from "../output/print_diffs.ts";
import type { Invocation } from "../usage/command.ts";
import { artifactJob, artifactJobsAmong, artifactsAmong, failedJob } from "./artifact_jobs.ts";
import { type Fixer, readIfStream } from "./fixing.ts";
import { MANIFEST_NAMES, siteAround } from "./manifest_files.ts";
import { manifestFileJob } from "./manifest_jobs.ts";
import { advertisingFolders, isManifestText, kindOfFile, projectFilesBelow } from "./project_files.ts";
import { siteFolderJob } from "./site_jobs.ts";
import { streamJob } from "./unread_jobs.ts";

const AT_HAND: WalkOptions = { judgesAtHand: true };

/** The jobs for whatever a local file or folder is or holds. */
export async function projectJobs(target: string, invocation: Invocation, fixer?: Fixer): Promise<NamedJob[]> {
  if (isFolder(target)) return folderJobs(target, invocation, fixer);
  if (target === STDIN || specialFileFailure(target)) return [streamJob(target, invocation)];
  const kind = await kindOfFile(target);
  fixer?.notice([{ path: target }]);
  if (kind === "manifest") return [manifestJob({ path: target }, invocation, fixer)];
  return [kind === "agentrc" ? agentrcJob(target) : artifactJob(target, invocation, undefined, fixer)];
}

/** The files that --fix could repair in a local target. */
export async function repairableFiles(target: string, invocation: Invocation): Promise<RepairableFiles> {
  if (!isFolder(target)) {
    const stream = await readIfStream(target);
    if (stream instanceof IoFailure) return { manifests: [{ path: target, failure: stream }] };
    const kind = stream ? isManifestText(stream) ? "manifest" : "artifact" : await kindOfFile(target);
    const files = [{ path: target, stream }];
    return kind === "agentrc" ? {} : kind === "manifest" ? { manifests: files } : { artifacts: files };
  }
  const { manifests, agentfiles, others } = await projectFilesBelow(target, invocation);
  const { artifacts } = await artifactsAmong(others, target);
  const isEmpty = manifests.length + agentfiles.length + artifacts.length === 0;
  if (isEmpty && (await advertisingFolders(others)).length === 0) throw nothingBelow(target);
  return { manifests, artifacts, bystanders: others };
}

function nothingBelow(folder: string): IoFailure {
  const kinds = "manifest, card, skill, index, plugin or Agentfile";
  return new IoFailure("missing", `there is no ${kinds} below ${folder === "." ? "the current folder" : folder}`);
}

async function folderJobs(folder: string, invocation: Invocation, fixer?: Fixer): Promise<NamedJob[]> {
  const { manifests, agentfiles, others } = await projectFilesBelow(folder, invocation);
  const artifacts = await artifactJobsAmong(others, folder, invocation, fixer);
  fixer?.notice(manifests);
  const sites = manifestsBySite(manifests);
  const linkingSites = apartFrom([...sites.keys()], await advertisingFolders(others));
  const published = new Set(sites.values());
  const allSites = [...sites.keys(), ...linkingSites];
  const jobs = [
    ...artifacts.jobs,
    ...manifests.filter((file) => !published.has(file)).map((file) => manifestJob(file, invocation, fixer, allSites)),
    ...[...sites].map(([site, { path }]) => siteJob(site, path, invocation, fixer)),
    ...linkingSites.map((site) => siteJob(site, undefined, invocation)),
    ...agentfiles.map(({ path }) => {
      const failure = specialFileFailure(path);
      return failure ? failedJob(path, failure) : agentrcJob(path);
    }),
  ];
  const fix = 'name the folder that holds your site or skills, as in "ard-check check public"';
  return [...jobs.length > 0 ? jobs : [failedJob(folder, nothingBelow(folder), fix)], ...artifacts.doubts];
}

/** The manifest that consumers find first in each site folder. */
function manifestsBySite(manifests: FoundFile[]): Map<string, FoundFile> {
  const sites = new Map<string, FoundFile>();
  for (const wanted of MANIFEST_NAMES) {
    for (const file of manifests.filter(({ name, failure }) => name === wanted && !failure)) {
      const site = siteAround(file.path);
      if (site !== undefined && !sites.has(withoutEndSlash(site))) sites.set(withoutEndSlash(site), file);
    }
  }
  return sites;
}

/** A page inside a site is one of its pages, and a page above one is probably the source that it is built with. */
function apartFrom(sites: string[], folders: string[]): string[] {
  return folders.filter((folder) =>
    !sites.some((site) => isWithin(folder, site) || isWithin(site, folder)) &&
    !folders.some((other) => other !== folder && isWithin(folder, other))
  ).map(withoutEndSlash);
}

function isWithin(inner: string, outer: string): boolean {
  return relative(outer, inner).split(sep)[0] !== "..";
}

/** The site that the base URL stands for: the nearest one around the file, or else the only one. */
function siteFor(path: string, sites: string[]): string | undefined {
  const around = sites.filter((site) => isWithin(path, site)).sort((a, b) => b.length - a.length);
  return around[0] ?? (sites.length === 1 ? sites[0] : undefined);
}

function withoutEndSlash(folder: string): string {
  return folder.replace(/(?<=.)[/\\]$/, "");
}

function manifestJob(
  file: Pick<FoundFile, "path" | "failure">,
  invocation: Invocation,
  fixer?: Fixer,
  sites: string[] = [],
): NamedJob {
  const siteFolder = siteAround(file.path) ?? (invocation.has("base-url") ? siteFor(file.path, sites) : undefined);
  return manifestFileJob(file, invocation, fixer, siteFolder ? { ...AT_HAND, siteFolder } : AT_HAND);
}

function siteJob(site: string, manifest: string | undefined, invocation: Invocation, fixer?: Fixer): NamedJob {
  const [name, job] = siteFolderJob(site, invocation, { ...AT_HAND, checksWellKnown: false });
  return [name, async (http, now): Promise<Observations> => {
    const repairs = manifest === undefined ? undefined : (await fixer?.fixManifest(manifest, {}))?.repairs;
    return { ...await job(http, now), repairs };
  }];
}

function agentrcJob(path: string): NamedJob {
  return [path, async () => (await import("../../agentrc/reference/lint_file.ts")).lintFile(path)];
}
