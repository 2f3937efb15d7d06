import { TextDocument } from "../document/document.ts";
import { Assessment } from "../engine/assessment.ts";
import type { Observations } from "../engine/result.ts";
import type { Rule } from "../engine/rule.ts";
import { obstacleOfFailure } from "../engine/standing.ts";
import { fingerprint } from "../io/digest.ts";
import type { IoFailure } from "../io/failure.ts";
import { checkArtifact } from "./check_artifact.ts";
import { artifactType, contentRule } from "./content_rules.ts";
import { Fetcher, type FetcherSettings } from "./fetcher.ts";
import type { ArtifactFacts, ArtifactFormat, ArtifactSource } from "./format.ts";
import { Inspection } from "./inspection.ts";
import { InspectionLog } from "./inspection_log.ts";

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
  const assessment = new Assessment(target, [artifactReadable, artifactType]);
  const input = fingerprint(source);
  const log = new InspectionLog(assessment);
  const bench = { log, fetcher: new Fetcher(options), now: options.now ?? new Date(), isLive: options.isLive ?? false };
  const scope = { document: new TextDocument(source.name, ""), address: source.name };
  const checked = await checkArtifact(source, new Inspection(bench, scope));
  log.commit();
  assessment.ran(artifactReadable);
  assessment.inputs.push(await input);
  if (checked) assessment.extent = `in ${checked.format.title}`;
  else if (!assessment.hasError) {
    const fix = "name a card, skill, index or plugin within the limits, with its standard type or without --type";
    assessment.report(artifactReadable, { message: "the content could not be checked", fix });
  }
  return { observations: assessment.observations(), ...checked };
}

export function unreadableArtifact(target: string, { message, kind }: IoFailure): Observations {
  const assessment = new Assessment(target, [artifactReadable, artifactType]);
  assessment.report(artifactReadable, { message, cause: kind });
  assessment.obstacle = obstacleOfFailure(kind);
  return assessment.observations();
}

/** For a file in a folder that may be an artifact, or another tool's. */
export function doubtfulArtifact(target: string, reason: string): Observations {
  const assessment = new Assessment(target, [artifactReadable, artifactType]);
  assessment.notVerified(reason, artifactReadable, artifactType);
  return assessment.observations();
}
