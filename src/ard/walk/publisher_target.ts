import { Recorder } from "../../engine/recorder.ts";
import type { Observations } from "../../engine/result.ts";
import { checkSite } from "../publisher/check_site.ts";
import { PUBLISHER_RULES } from "../publisher/rules.ts";
import type { Site } from "../publisher/site.ts";
import { MANIFEST_TARGET_RULES } from "./rules.ts";
import { walkManifests } from "./walk_manifests.ts";
import type { WalkOptions } from "./walk_options.ts";

export async function assessPublisher(site: Site, options: WalkOptions): Promise<Observations> {
  const recorder = new Recorder(site.name, [...PUBLISHER_RULES, ...MANIFEST_TARGET_RULES]);
  return walkManifests(await checkSite(site, recorder, options.revision), recorder, options);
}
