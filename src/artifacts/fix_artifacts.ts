import { editFile } from "../io/atomic_write.ts";
import { IoFailure } from "../io/failure.ts";
import { isReadOnly, statIfThere } from "../io/files.ts";
import { type ArtifactFile, mayBeIndex, type PlannedRepair, type PlanOptions, planRepairs } from "./repair_plan.ts";

export interface FixedArtifact {
  /** How many repairs were made, by rule id. */
  repairs: Record<string, number>;
  isPinned: boolean;
}

export interface FixListener {
  onUnwritable(failure: IoFailure): void;
  onPinned(plan: PlannedRepair): void;
}

function isLocked({ path }: ArtifactFile): boolean {
  const info = statIfThere(path);
  return info !== undefined && isReadOnly(info);
}

/** Repairs files in place, and gives the outcome by path. */
export async function fixArtifacts(
  files: ArtifactFile[],
  options: PlanOptions,
  listener: FixListener,
): Promise<Map<string, FixedArtifact>> {
  const fixed = new Map<string, FixedArtifact>();
  function carryOut(plan: PlannedRepair): boolean {
    const { file: { path }, before, repaired: { bytes, repairs }, pinnedBy } = plan;
    if (pinnedBy) listener.onPinned(plan);
    try {
      if (bytes !== before) editFile(path, before, bytes);
    } catch (error) {
      if (!(error instanceof IoFailure)) throw error;
      listener.onUnwritable(error);
      return false;
    }
    fixed.set(path, { repairs: Object.fromEntries(Object.entries(repairs).sort()), isPinned: pinnedBy !== undefined });
    return true;
  }
  let plans = await planRepairs(files, options);
  const stuck = plans.filter(({ file, repaired }) => mayBeIndex(file) && repaired.rounds.length > 0 && isLocked(file));
  if (stuck.length > 0) {
    // They fail first, so that the skills whose digests they keep stay too.
    const failed = stuck.filter((plan) => !carryOut(plan)).map(({ file }) => file.path);
    files = files.filter(({ path }) => !failed.includes(path));
    options = { ...options, bystanders: [...options.bystanders ?? [], ...failed] };
    plans = await planRepairs(files, options);
  }
  const written = plans.filter(({ file }) => !mayBeIndex(file)).map(carryOut);
  // An index must not get the digest of a repair that was never written.
  if (written.includes(false)) plans = await planRepairs(files.filter(mayBeIndex), options);
  plans.filter(({ file }) => mayBeIndex(file)).forEach(carryOut);
  return fixed;
}
