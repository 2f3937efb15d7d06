import { CONTENT_PROFILE } from "../../artifacts/content_rules.ts";
import { Recorder } from "../../engine/recorder.ts";
import type { Observations } from "../../engine/result.ts";
import { obstacleOfFailure } from "../../engine/standing.ts";
import { attempt, IoFailure } from "../../io/failure.ts";
import { readInput, STDIN } from "../../io/files.ts";
import { checkManifest, type ManifestSource } from "../manifest/check_manifest.ts";
import { manifestReadable } from "../manifest/checks/text.ts";
import type { DownloadCheck } from "./download.ts";
import { MANIFEST_TARGET_RULES } from "./rules.ts";
import { walkManifests } from "./walk_manifests.ts";
import type { WalkOptions } from "./walk_options.ts";

export async function assessDocument(document: ManifestSource, options: WalkOptions): Promise<Observations> {
  const recorder = new Recorder(document.name, MANIFEST_TARGET_RULES, { answersForNested: options.judgesAtHand });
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

export function manifestDownload(options: WalkOptions): DownloadCheck {
  return { assess: (name, { body, route }) => assessDocument({ name, bytes: body, route }, options), unreadable };
}
