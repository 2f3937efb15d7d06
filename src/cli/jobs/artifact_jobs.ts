import {
  type ArtifactOptions,
  assessArtifact,
  doubtfulArtifact,
  unreadableArtifact,
} from "../../artifacts/assess_artifact.ts";
import { sourceOf } from "../../artifacts/fetcher.ts";
import { doubtAboutLink, isArtifactFile, readArtifactFile } from "../../artifacts/find_artifacts.ts";
import type { ArtifactSource } from "../../artifacts/format.ts";
import type { Observations } from "../../engine/result.ts";
import { attempt, IoFailure } from "../../io/failure.ts";
import { type FoundFile, readInput, specialFileFailure, STDIN } from "../../io/files.ts";
import { HttpClient, isSuccess } from "../../io/http/client.ts";
import { statusInWords } from "../../io/http/status.ts";
import { looksLikeUrl, withoutSecrets } from "../../io/http/url.ts";
import { LIMITS } from "../../limits.ts";
import type { NamedJob } from "../checking/run_checks.ts";
import type { Invocation } from "../usage/command.ts";
import { baseUrlOf } from "../options/ard_options.ts";
import { followOptions } from "../options/follow_options.ts";
import { parseAddress } from "../options/http_settings.ts";

export const ARTIFACT_SPEC = "A2A 0.3 and 1.0, MCP server cards, Agent Skills and Agent Plugins";

export function artifactJob(target: string, invocation: Invocation): NamedJob {
  const type = invocation.one("type");
  const baseUrl = baseUrlOf(invocation);
  const url = looksLikeUrl(target) ? parseAddress(target) : undefined;
  const name = url ? withoutSecrets(url).href : target.replace(/^-$/, "<stdin>");
  return [target, async (http, now) => {
    const options = followOptions(invocation, new HttpClient(http, url), now);
    if (url) return assessDownload(name, url, type, options);
    const source = await readLocal(target, name, type);
    if (source instanceof IoFailure) return unreadableArtifact(name, source);
    const localOptions = { ...options, baseUrl };
    return (await assessArtifact(name, source, localOptions)).observations;
  }];
}

/** Jobs for the artifacts among a folder's files, and for the files that may be artifacts or another tool's. */
export async function artifactJobsAmong(
  files: FoundFile[],
  folder: string,
  invocation: Invocation,
): Promise<{ jobs: NamedJob[]; doubts: NamedJob[] }> {
  const jobs: NamedJob[] = [];
  const doubts: NamedJob[] = [];
  for (const file of files) {
    const isOurs = file.failure ? true : doubtAboutLink(file, folder) ?? await isArtifactFile(file);
    if (isOurs === true) {
      const failure = file.failure ?? specialFileFailure(file.path);
      jobs.push(failure ? failedJob(file.path, failure) : artifactJob(file.path, invocation));
    } else if (isOurs) doubts.push([file.path, () => Promise.resolve(doubtfulArtifact(file.path, isOurs.reason))]);
  }
  return { jobs, doubts };
}

export function failedJob(path: string, failure: IoFailure): NamedJob {
  return [path, () => Promise.resolve(unreadableArtifact(path, failure))];
}

async function readLocal(path: string, name: string, type?: string): Promise<ArtifactSource | IoFailure> {
  if (path !== STDIN) return readArtifactFile(path, type);
  const bytes = await attempt(readInput(STDIN, LIMITS.replyBytes));
  return bytes instanceof IoFailure ? bytes : { name, bytes, type };
}

async function assessDownload(
  name: string,
  url: URL,
  type: string | undefined,
  options: ArtifactOptions,
): Promise<Observations> {
  const headers: [string, string][] = type ? [["Accept", `${type}, */*;q=0.1`]] : [];
  const reply = await attempt(options.client!.send({ url, headers, maxBytes: LIMITS.replyBytes }));
  if (reply instanceof IoFailure) {
    return unreadableArtifact(name, new IoFailure(reply.kind, `cannot fetch it: ${reply.message}`));
  }
  const { observations, format } = isSuccess(reply)
    ? await assessArtifact(name, { ...sourceOf(reply), type }, options)
    : {
      observations: unreadableArtifact(name, new IoFailure("missing", `it answered ${statusInWords(reply.status)}`)),
    };
  if (format) return observations;
  return { ...observations, obstacle: (await import("../../ard/model/obstacle.ts")).obstacleIn(reply) };
}
