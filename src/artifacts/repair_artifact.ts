import { type RepairChoice, type Repaired, repairInRounds } from "../document/repair_rounds.ts";
import type { Observations } from "../engine/result.ts";
import type { Bytes } from "../io/streams.ts";
import { assessArtifact } from "./assess_artifact.ts";
import type { LocalSite } from "./fetcher.ts";
import type { ArtifactSource } from "./format.ts";

/** Repairs from what is at hand. It fetches nothing and writes nothing. */
export function repairArtifact(source: ArtifactSource, options: RepairChoice & LocalSite = {}): Promise<Repaired> {
  const { baseUrl, siteFolder, drafts } = options;
  async function assess(bytes: Bytes): Promise<Observations> {
    return (await assessArtifact(source.name, { ...source, bytes }, { baseUrl, siteFolder, drafts })).observations;
  }
  return repairInRounds(source.name, source.bytes, assess, options);
}
