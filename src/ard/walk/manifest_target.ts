import { CONTENT_PROFILE } from "../../artifacts/content_rules.ts";
import { Recorder } from "../../engine/recorder.ts";
import type { Observations } from "../../engine/result.ts";
import { obstacleOfFailure } from "../../engine/standing.ts";
import { attempt, IoFailure } from "../../io/failure.ts";
import { readInput, STDIN } from "../../io/files.ts";
import { type HttpClient, isSuccess } from "../../io/http/client.ts";
import { statusInWords } from "../../io/http/status.ts";
import { withoutSecrets } from "../../io/http/url.ts";
import { checkManifest, type ManifestSource } from "../manifest/check_manifest.ts";
import { manifestReadable } from "../manifest/checks/text.ts";
import { MANIFEST_TARGET_RULES } from "./rules.ts";
import { walkManifests } from "./walk_manifests.ts";
import type { WalkOptions } from "./walk_options.ts";

export async function assessDocument(document: ManifestSource, options: WalkOptions): Promise<Observations> {
  const recorder = new Recorder(document.name, MANIFEST_TARGET_RULES);
  return walkManifests([await checkManifest(document, recorder, options.revision)], recorder, options);
}

export function unreadable(name: string, failure: IoFailure): Observations {
  const recorder = new Recorder(name, MANIFEST_TARGET_RULES);
  recorder.unaskedProfiles.push(CONTENT_PROFILE);
  recorder.report(manifestReadable, { message: failure.message, cause: failure.kind });
  recorder.obstacle = obstacleOfFailure(failure.kind);
  return { ...recorder.observations(), entries: [] };
}

export async function assessFile(path: string, options: WalkOptions): Promise<Observations> {
  const name = path === STDIN ? "<stdin>" : path;
  const bytes = await attempt(readInput(path));
  return bytes instanceof IoFailure ? unreadable(name, bytes) : assessDocument({ name, bytes }, options);
}

export async function assessUrl(url: URL, client: HttpClient, options: WalkOptions): Promise<Observations> {
  const name = withoutSecrets(url).href;
  const reply = await attempt(client.send({ url }));
  if (reply instanceof IoFailure) {
    return unreadable(name, new IoFailure(reply.kind, `cannot fetch ${name}: ${reply.message}`));
  }
  const observations = isSuccess(reply)
    ? await assessDocument({ name, bytes: reply.body, route: reply.route }, options)
    : unreadable(name, new IoFailure("missing", `${name} answered ${statusInWords(reply.status)}`));
  const hasEntries = observations.extent !== undefined;
  if (hasEntries) return observations;
  return { ...observations, obstacle: (await import("../model/obstacle.ts")).obstacleIn(reply) };
}
