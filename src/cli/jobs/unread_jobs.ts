import { assessDownload } from "../../ard/walk/download.ts";
import { assessDocument } from "../../ard/walk/manifest_target.ts";
import { assessArtifact, unreadableArtifact } from "../../artifacts/assess_artifact.ts";
import { attempt, IoFailure } from "../../io/failure.ts";
import { readInput, STDIN } from "../../io/files.ts";
import { HttpClient } from "../../io/http/client.ts";
import type { NamedJob } from "../checking/run_checks.ts";
import { walkOptions } from "../options/ard_options.ts";
import { followOptions } from "../options/follow_options.ts";
import { parseAddress } from "../options/http_settings.ts";
import type { Invocation } from "../usage/command.ts";
import { artifactDownload } from "./artifact_jobs.ts";
import { isManifestName } from "./manifest_files.ts";
import { manifestUrlJob } from "./manifest_jobs.ts";
import { isManifestText } from "./project_files.ts";

// These targets are read only once, so their job tells a manifest from an artifact.

export function downloadJob(address: string, invocation: Invocation): NamedJob {
  const url = parseAddress(address);
  if (isManifestName(url.pathname.replace(/^.*\//, ""))) {
    return manifestUrlJob(address, invocation, { judgesAtHand: true });
  }
  return [address, async (http, now) => {
    const client = new HttpClient(http, url);
    const options = { ...await walkOptions(invocation, client, now), judgesAtHand: true };
    const asArtifact = artifactDownload(followOptions(invocation, client, now));
    return assessDownload(url, client, {
      ...asArtifact,
      assess: (name, reply) =>
        isManifestText(reply.body)
          ? assessDocument({ name, bytes: reply.body, route: reply.route }, options)
          : asArtifact.assess(name, reply),
    });
  }];
}

/** For standard input or a pipe. */
export function streamJob(path: string, invocation: Invocation): NamedJob {
  const name = path === STDIN ? "<stdin>" : path;
  return [path, async (http, now) => {
    const bytes = await attempt(readInput(path));
    if (bytes instanceof IoFailure) return unreadableArtifact(name, bytes);
    const options = { ...await walkOptions(invocation, new HttpClient(http), now), judgesAtHand: true };
    if (isManifestText(bytes)) return assessDocument({ name, bytes }, options);
    return (await assessArtifact(name, { name, bytes }, options)).observations;
  }];
}
