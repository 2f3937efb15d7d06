import { assessDownload, type DownloadCheck } from "../../ard/walk/download.ts";
import {
  type ArtifactOptions,
  assessArtifact,
  doubtfulArtifact,
  unreadableArtifact,
} from "../../artifacts/assess_artifact.ts";
import { sourceOf } from "../../artifacts/fetcher.ts";
import { doubtAboutLink, isArtifactFile, readArtifactFile } from "../../artifacts/find_artifacts.ts";
import type { ArtifactSource } from "../../artifacts/format.ts";
import { attempt, IoFailure } from "../../io/failure.ts";
import { type FoundFile, type Listing, readInput, specialFileFailure, STDIN } from "../../io/files.ts";
import { HttpClient } from "../../io/http/client.ts";
import { looksLikeUrl } from "../../io/http/url.ts";
import { LIMITS } from "../../limits.ts";
import { MOST_IN_FULL } from "../../report/run_summary.ts";
import type { NamedJob } from "../checking/run_checks.ts";
import type { Invocation } from "../usage/command.ts";
import { baseUrlOf } from "../options/ard_options.ts";
import { followOptions } from "../options/follow_options.ts";
import { parseAddress } from "../options/http_settings.ts";
import type { ArtifactTarget } from "../output/print_diffs.ts";
import { reportRequests, verbosityOf } from "../output/report_requests.ts";
import type { Fixer } from "./fixing.ts";

type FoundArtifact = ArtifactTarget & Pick<FoundFile, "listing">;

export const ARTIFACT_SPEC = "A2A 0.3 and 1.0, MCP server cards, Agent Skills and Agent Plugins";

/** `siteFolder` is the folder in which the target was found. */
export function artifactJob(
  target: string,
  invocation: Invocation,
  siteFolder?: string,
  fixer?: Fixer,
  { listing, skipsDigest }: { listing?: Listing; skipsDigest?: boolean } = {},
): NamedJob {
  const type = invocation.one("type");
  const baseUrl = baseUrlOf(invocation);
  const url = looksLikeUrl(target) ? parseAddress(target) : undefined;
  const name = target.replace(/^-$/, "<stdin>");
  fixer?.add({ path: target, type, siteFolder });
  return [target, async (http, now) => {
    const options = followOptions(invocation, new HttpClient(http, url), now);
    if (url) return assessDownload(url, options.client!, artifactDownload(options, type));
    const fixed = await fixer?.fixedArtifact(target);
    const source = await readLocal(target, name, type, listing);
    if (source instanceof IoFailure) return unreadableArtifact(name, source);
    const localOptions = { ...options, baseUrl, siteFolder, skipsDigest };
    const isFound = siteFolder !== undefined;
    const { observations } = await assessArtifact(
      name,
      { ...source, isFound, isPinned: fixed?.isPinned },
      localOptions,
    );
    return fixed ? { ...observations, repairs: fixed.repairs } : observations;
  }];
}

/** Such a report sums up a run of many targets, and names none of their digests. */
function isOnlyBriefText(invocation: Invocation): boolean {
  const { printed, files } = reportRequests(invocation);
  return printed === "text" && files.length === 0 && verbosityOf(invocation) !== "verbose";
}

/** Jobs for the artifacts among a folder's files, and for the files that may be artifacts or another tool's. */
export async function artifactJobsAmong(
  files: FoundFile[],
  folder: string,
  invocation: Invocation,
  fixer?: Fixer,
): Promise<{ jobs: NamedJob[]; doubts: NamedJob[] }> {
  const { artifacts, doubts } = await artifactsAmong(files, folder);
  fixer?.notice(files);
  const skipsDigest = artifacts.length > MOST_IN_FULL && isOnlyBriefText(invocation);
  const jobs = artifacts.map(({ path, failure, listing }) =>
    failure ? failedJob(path, failure) : artifactJob(path, invocation, folder, fixer, { listing, skipsDigest })
  );
  return { jobs, doubts };
}

export async function artifactsAmong(
  files: FoundFile[],
  folder: string,
): Promise<{ artifacts: FoundArtifact[]; doubts: NamedJob[] }> {
  const artifacts: FoundArtifact[] = [];
  const doubts: NamedJob[] = [];
  for (const file of files) {
    const isOurs = file.failure ? true : doubtAboutLink(file, folder) ?? await isArtifactFile(file);
    if (isOurs === true) {
      const failure = file.failure ?? (file.isRegular ? undefined : specialFileFailure(file.path));
      artifacts.push({ path: file.path, siteFolder: folder, failure, listing: file.listing });
    } else if (isOurs) doubts.push([file.path, () => Promise.resolve(doubtfulArtifact(file.path, isOurs.reason))]);
  }
  return { artifacts, doubts };
}

export function failedJob(path: string, failure: IoFailure, fix?: string): NamedJob {
  return [path, () => Promise.resolve(unreadableArtifact(path, failure, fix))];
}

async function readLocal(
  path: string,
  name: string,
  type?: string,
  listing?: Listing,
): Promise<ArtifactSource | IoFailure> {
  if (path !== STDIN) return readArtifactFile(path, type, listing);
  const bytes = await attempt(readInput(STDIN, LIMITS.replyBytes));
  return bytes instanceof IoFailure ? bytes : { name, bytes, type };
}

export function artifactDownload(options: ArtifactOptions, type?: string): DownloadCheck {
  return {
    request: { headers: type ? [["Accept", `${type}, */*;q=0.1`]] : [], maxBytes: LIMITS.replyBytes },
    assess: async (name, reply) => (await assessArtifact(name, { ...sourceOf(reply), type }, options)).observations,
    unreadable: unreadableArtifact,
  };
}
