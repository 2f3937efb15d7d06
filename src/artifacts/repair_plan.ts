/** Plans the repairs of several artifacts together, since one file may hold the digest of another. It writes nothing. */
import type { RepairChoice, Repaired } from "../document/repair_rounds.ts";
import { IoFailure } from "../io/failure.ts";
import type { Bytes } from "../io/streams.ts";
import { digestsHeldBy, holderOf, usualHoldersOf } from "./digest_holders.ts";
import type { LocalSite } from "./fetcher.ts";
import { readArtifactFile } from "./find_artifacts.ts";
import type { ArtifactSource } from "./format.ts";
import { repairArtifact } from "./repair_artifact.ts";

export interface ArtifactFile {
  path: string;
  type?: string;
  /** The folder in which it was found. */
  siteFolder?: string;
}

export interface PlannedRepair {
  file: ArtifactFile;
  before: Bytes;
  repaired: Repaired;
  /** The file that holds its digest and would not get the new one. Nothing is repaired then. */
  pinnedBy?: string;
}

export interface PlanOptions extends RepairChoice, Pick<LocalSite, "baseUrl"> {
  /** The other files of the run, which may hold digests. */
  bystanders?: string[];
  /** Hears of each file that cannot be read. */
  onUnreadable?(failure: IoFailure): void;
}

/** An index must come after its skills, both to see their new bytes and to be written. */
export const mayBeIndex = ({ path }: ArtifactFile): boolean => !/\.md$/i.test(path);

/** The plans are in the order to write them in. A file without findings has none. */
export async function planRepairs(files: ArtifactFile[], options: PlanOptions): Promise<PlannedRepair[]> {
  const plans = new Map<string, PlannedRepair>();
  const sources = new Map<string, ArtifactSource>();
  const drafts = new Map<string, Bytes>();
  async function plan(real: string, file: ArtifactFile, source: ArtifactSource, pinnedBy?: string): Promise<void> {
    const { siteFolder } = file;
    const marked = { ...source, isFound: siteFolder !== undefined, isPinned: pinnedBy !== undefined };
    const repaired = await repairArtifact(marked, { ...options, siteFolder, drafts });
    if (repaired.rounds.length > 0) drafts.set(real, repaired.bytes);
    else drafts.delete(real);
    if (!drafts.has(real) && repaired.observations.findings.length === 0) plans.delete(real);
    else plans.set(real, { file, before: source.bytes, repaired, pinnedBy });
    if (drafts.has(real)) sources.set(real, source);
  }

  const seen = new Set<string>();
  for (const file of [...files.filter((file) => !mayBeIndex(file)), ...files.filter(mayBeIndex)]) {
    const source = await readArtifactFile(file.path, file.type);
    if (source instanceof IoFailure) {
      options.onUnreadable?.(source);
      continue;
    }
    const real = Deno.realPathSync(file.path);
    if (!seen.has(real)) await plan(real, file, source);
    seen.add(real);
  }

  const paths = [...files.map(({ path }) => path), ...options.bystanders ?? []].filter((path) => /\.json$/i.test(path));
  // A pinned index keeps its digests, which pins its skills in turn.
  for (let isSettled = false; !isSettled && drafts.size > 0;) {
    const changed = [...drafts.keys()].map((real) => ({ real, ...plans.get(real)! }));
    const nearby = usualHoldersOf(changed.map(({ file }) => file.path));
    const holders = await digestsHeldBy([...nearby, ...paths], drafts);
    isSettled = true;
    for (const { real, file, before } of changed) {
      const pinnedBy = await holderOf(before, holders);
      if (pinnedBy) isSettled = false;
      if (pinnedBy || (!isSettled && mayBeIndex(file))) await plan(real, file, sources.get(real)!, pinnedBy);
    }
  }
  return [...plans.values()];
}

export function pinInWords({ file, pinnedBy }: PlannedRepair): string {
  return `${file.path} is left as it is, because ${pinnedBy} holds its digest and would not get the new one`;
}
