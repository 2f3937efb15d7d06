import { Recorder } from "../../engine/recorder.ts";
import type { Observations } from "../../engine/result.ts";
import { checkSite } from "../publisher/check_site.ts";
import { PUBLISHER_RULES } from "../publisher/rules.ts";
import type { Site } from "../publisher/site.ts";
import { MANIFEST_TARGET_RULES } from "./rules.ts";
import { walkManifests } from "./walk_manifests.ts";
import type { WalkOptions } from "./walk_options.ts";

export async function assessPublisher(site: Site, options: WalkOptions): Promise<Observations> {
  const rules = [...PUBLISHER_RULES, ...MANIFEST_TARGET_RULES];
  const recorder = new Recorder(site.name, rules, { answersForNested: options.judgesAtHand });
  const manifests = await checkSite(site, recorder, options.revision);
  const checksWellKnown = options.checksWellKnown ?? (!site.isLive && options.mayFollow);
  if (!checksWellKnown) return walkManifests(manifests, recorder, options);

  const wellKnown = new (await import("./well_known_artifacts.ts")).WellKnownArtifacts(site, manifests, options);
  const walked = await walkManifests(manifests, recorder, { ...options, onArtifact: wellKnown.takeListed });
  return { ...walked, ...await wellKnown.checkUnlisted(recorder) };
}
