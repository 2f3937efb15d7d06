import {
  type ArtifactOptions,
  assessArtifact,
  doubtfulArtifact,
  unreadableArtifact,
} from "../../artifacts/assess_artifact.ts";
import { sourceOf } from "../../artifacts/fetcher.ts";
import { doubtAboutLink, hasArtifactName, isArtifactFile, readArtifactFile } from "../../artifacts/find_artifacts.ts";
import type { ArtifactSource } from "../../artifacts/format.ts";
import type { Observations } from "../../engine/result.ts";
import { attempt, IoFailure } from "../../io/failure.ts";
import { isFolder, readInput, specialFileFailure, STDIN } from "../../io/files.ts";
import { HttpClient, isSuccess } from "../../io/http/client.ts";
import { essenceOf } from "../../io/http/media_type.ts";
import { statusInWords } from "../../io/http/status.ts";
import { looksLikeUrl, withoutSecrets } from "../../io/http/url.ts";
import { LIMITS } from "../../limits.ts";
import { quote } from "../../text/phrases.ts";
import { type NamedJob, runChecks } from "../checking/run_checks.ts";
import { type Invocation, UsageError } from "../usage/command.ts";
import { filesToCheck } from "../input/folder_walk.ts";
import { followOptions } from "../options/follow_options.ts";
import { parseAddress } from "../options/http_settings.ts";

const SPEC = "A2A 0.3 and 1.0, MCP server cards, Agent Skills and Agent Plugins";

export function run(invocation: Invocation): Promise<number> {
  const type = invocation.one("type");
  if (type !== undefined && (!essenceOf(type) || /[^\x20-\x7e]/.test(type))) {
    throw new UsageError(`--type takes a media type such as application/a2a-agent-card+json, not ${quote(type)}.`);
  }

  function jobFor(target: string): NamedJob {
    const url = looksLikeUrl(target) ? parseAddress(target) : undefined;
    const name = url ? withoutSecrets(url).href : target.replace(/^-$/, "<stdin>");
    return [target, async (http, now) => {
      const client = new HttpClient(http, url);
      const options = followOptions(invocation, client, now);
      if (url) return assessDownload(name, url, type, options);
      const source = await readLocal(target, name, type);
      if (source instanceof IoFailure) return unreadableArtifact(name, source);
      return (await assessArtifact(name, source, options)).observations;
    }];
  }

  async function folderJobs(folder: string): Promise<NamedJob[]> {
    const jobs: NamedJob[] = [];
    const doubts: NamedJob[] = [];
    for (const file of await filesToCheck(folder, invocation, hasArtifactName)) {
      const isOurs = file.failure ? true : doubtAboutLink(file, folder) ?? await isArtifactFile(file);
      if (isOurs === true) {
        const failure = file.failure ?? specialFileFailure(file.path);
        jobs.push(failure ? failedJob(file.path, failure) : jobFor(file.path));
      } else if (isOurs) doubts.push([file.path, () => Promise.resolve(doubtfulArtifact(file.path, isOurs.reason))]);
    }
    const nothing = new IoFailure("missing", `there is no card, skill, index or plugin below ${folder}`);
    return [...jobs.length > 0 ? jobs : [failedJob(folder, nothing)], ...doubts];
  }
  return runChecks(invocation, SPEC, (target) => isFolder(target) ? folderJobs(target) : [jobFor(target)]);
}

function failedJob(path: string, failure: IoFailure): NamedJob {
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
