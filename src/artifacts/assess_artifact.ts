import { TextDocument } from "../document/document.ts";
import { Recorder } from "../engine/recorder.ts";
import type { Observations } from "../engine/result.ts";
import type { Rule } from "../engine/rule.ts";
import { obstacleOfFailure } from "../engine/standing.ts";
import { fingerprint } from "../io/digest.ts";
import type { IoFailure } from "../io/failure.ts";
import { checkArtifact, LOOKALIKE } from "./check_artifact.ts";
import { artifactType, contentRule } from "./content_rules.ts";
import { Fetcher, type FetcherSettings } from "./fetcher.ts";
import type { ArtifactFacts, ArtifactFormat, ArtifactSource } from "./format.ts";
import { inspect } from "./inspection.ts";

export const artifactReadable: Rule = contentRule({
  id: "artifact-readable",
  severity: "error",
  core: true,
  precondition: true,
  requirement: "An artifact that is named as a target can be read, and has a kind that can be checked.",
  why: "Nothing can be said for an artifact that was not checked.",
  spec: "ard-check",
  example: () => ({
    kind: "command",
    bad: "ard-check artifact examples/absent.json",
    good: "ard-check artifact examples/artifacts/tides/SKILL.md",
  }),
});

export interface ArtifactOptions extends FetcherSettings {
  now?: Date;
  isLive?: boolean;
  /** No report will name the digest, whose making would slow a run over many small files. */
  skipsDigest?: boolean;
}

export interface AssessedArtifact {
  observations: Observations;
  format?: ArtifactFormat;
  facts?: ArtifactFacts;
}

/** Checks an artifact that is a target in its own right. */
export async function assessArtifact(
  target: string,
  source: ArtifactSource,
  options: ArtifactOptions,
): Promise<AssessedArtifact> {
  const recorder = new Recorder(target, [artifactReadable, artifactType]);
  const input = options.skipsDigest ? undefined : fingerprint(source);
  const tools = { fetcher: new Fetcher(options), now: options.now ?? new Date(), isLive: options.isLive ?? false };
  const scope = { document: new TextDocument(source.name, ""), address: source.name };
  const checked = await inspect(recorder, tools, scope, (inspection) => checkArtifact(source, inspection));
  recorder.ran(artifactReadable);
  if (input) recorder.inputs.push(await input);
  // It has drawn a warning, which leaves it not verified.
  const isLookalike = !checked && source.isFound &&
    recorder.observations().findings.some(({ cause }) => cause === LOOKALIKE);
  if (checked) recorder.extent = `in ${checked.format.title}`;
  else if (!recorder.hasError && !isLookalike) {
    const fix = "name a card, skill, index or plugin within the limits, with its standard type or without --type";
    recorder.report(artifactReadable, { message: "the content could not be checked", fix });
  }
  return { observations: recorder.observations(), ...checked };
}

export function unreadableArtifact(target: string, { message, kind }: IoFailure, fix?: string): Observations {
  const recorder = new Recorder(target, [artifactReadable, artifactType]);
  recorder.report(artifactReadable, { message, cause: kind, fix });
  recorder.obstacle = obstacleOfFailure(kind);
  return recorder.observations();
}

/** For a file in a folder that may be an artifact, or another tool's. */
export function doubtfulArtifact(target: string, reason: string): Observations {
  const recorder = new Recorder(target, [artifactReadable, artifactType]);
  recorder.notVerified(reason, artifactReadable, artifactType);
  return recorder.observations();
}
