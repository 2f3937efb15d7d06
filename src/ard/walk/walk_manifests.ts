import { CONTENT_PROFILE, TRUST_PROFILE } from "../../artifacts/content_rules.ts";
import type { Recorder } from "../../engine/recorder.ts";
import type { Observations } from "../../engine/result.ts";
import { type CheckedManifest, extentOf } from "../manifest/check_manifest.ts";
import { hasRootTrust } from "../model/trust_material.ts";
import { linkKindOf, RULES_BY_LINK_KIND } from "./link_kinds.ts";
import type { Walked } from "./list_entries.ts";
import { LINK_RULES } from "./rules.ts";
import type { WalkOptions } from "./walk_options.ts";

/** Goes on from a target's manifests to what their entries hold or point to, and records what it does not reach. */
export async function walkManifests(
  manifests: readonly CheckedManifest[],
  recorder: Recorder,
  options: WalkOptions,
): Promise<Observations> {
  const walked = await walk(manifests, recorder, options);
  await concludeAiCatalogs(walked.manifests, recorder);
  const observations = recorder.observations();
  // Only the inventory knows which entries a second document repeats.
  const entries = options.listsEntries || walked.manifests.length > 1
    ? (await import("./list_entries.ts")).listEntries(walked, observations.findings, options)
    : undefined;
  const extent = extentOf(walked.manifests, entries);
  return { ...observations, extent, ...options.listsEntries && { entries } };
}

async function walk(
  manifests: readonly CheckedManifest[],
  recorder: Recorder,
  options: WalkOptions,
): Promise<Walked> {
  const hasEntries = manifests.some(({ lists }) => lists.length > 0);
  if (!options.mayFollow || !hasEntries) recorder.unaskedProfiles.push(CONTENT_PROFILE, TRUST_PROFILE);
  if (!hasEntries) return { manifests };
  const kinds = new Set(manifests.flatMap(({ linkedTypes }) => [...linkedTypes].map(linkKindOf)));
  if (kinds.size === 0) recorder.unaskedProfiles.push(CONTENT_PROFILE);
  recorder.notOffered("no entry links to such an artifact", ...LINK_RULES);
  if (!options.mayFollow && options.siteFolder === undefined) {
    recorder.notVerified(
      "artifacts were not checked; --follow fetches them",
      ...[...kinds].flatMap((kind) => RULES_BY_LINK_KIND[kind]),
    );
  }
  if (options.mayFollow || options.siteFolder !== undefined || manifests.some(hasSomethingAtHand)) {
    return new (await import("./walker.ts")).Walker(manifests, recorder, options).walk();
  }
  return { manifests };
}

async function concludeAiCatalogs(manifests: readonly CheckedManifest[], recorder: Recorder): Promise<void> {
  for (const manifest of manifests) {
    for (const catalog of manifest.aiCatalogs) {
      const isVerified = catalog.isSigned && (await import("./trust_verified.ts")).isTrustVerified(recorder);
      manifest.report(catalog.conclusion(isVerified));
    }
  }
}

function hasSomethingAtHand({ lists, root }: CheckedManifest): boolean {
  return hasRootTrust(root) || lists.some(({ atHand }) => atHand!.length > 0);
}
