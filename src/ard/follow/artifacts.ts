import type { Rule } from "../../engine/rule.ts";
import { isObject } from "../../io/json/value.ts";
import type { CheckedManifest, Reporter } from "../manifest/check_manifest.ts";
import type { ManifestOptions } from "../manifest/target.ts";
import { isCatalogType, isRegistryType } from "../media_type.ts";
import { ARTIFACT_RULES, artifactReachable, artifactRegistry, artifactType, catalogCycle } from "./rules.ts";

/** Follows what the entries point to, or records that this was not done. */
export async function checkArtifacts(
  manifests: readonly CheckedManifest[],
  reporter: Reporter,
  { followWith, revision }: ManifestOptions,
): Promise<void> {
  const lists = manifests.flatMap((manifest) => manifest.lists);
  if (lists.length === 0) return;
  reporter.notOffered("no entry links to such an artifact", ...ARTIFACT_RULES);
  if (followWith) {
    const { Follower } = await import("./follower.ts");
    const follower = new Follower(followWith, reporter, revision);
    for (const manifest of manifests) await follower.follow(manifest);
    return;
  }
  const linkedTypes = new Set<unknown>();
  for (const { entries } of lists) {
    for (const entry of entries) if (isObject(entry) && typeof entry.url === "string") linkedTypes.add(entry.type);
  }
  reporter.notVerified(
    "artifacts were not checked; --follow fetches them",
    ...new Set([...linkedTypes].flatMap(rulesFor)),
  );
}

/** The checks that following an entry of this type would run. */
export function rulesFor(type: unknown): Rule[] {
  if (isRegistryType(type)) return [artifactReachable, artifactRegistry];
  return [artifactReachable, artifactType, ...isCatalogType(type) ? [catalogCycle] : []];
}
