import { type RepairChoice, type Repaired, repairInRounds } from "../../document/repair_rounds.ts";
import type { Observations } from "../../engine/result.ts";
import { editFile } from "../../io/atomic_write.ts";
import { attempt, IoFailure } from "../../io/failure.ts";
import { readInput } from "../../io/files.ts";
import type { Bytes } from "../../io/streams.ts";
import { assessDocument, assessFile, unreadable } from "./manifest_target.ts";
import type { WalkOptions } from "./walk_options.ts";

export type RepairOptions = WalkOptions & RepairChoice;

export function repair(name: string, bytes: Bytes, options: RepairOptions): Promise<Repaired> {
  const { revision } = options;
  return repairInRounds(name, bytes, (bytes) => assessDocument({ name, bytes }, { revision }), options);
}

/** Repairs a file in place and checks the result. When it cannot be written, the check is of the file as it stays. */
export async function fixFile(
  path: string,
  options: RepairOptions,
  onUnwritable: (failure: IoFailure) => void,
): Promise<Observations> {
  const original = await attempt(readInput(path));
  if (original instanceof IoFailure) return unreadable(path, original);
  const { bytes, repairs, observations } = await repair(path, original, options);
  try {
    if (bytes !== original) editFile(path, original, bytes);
  } catch (error) {
    if (!(error instanceof IoFailure)) throw error;
    onUnwritable(error);
    return assessFile(path, options);
  }
  const sorted = Object.fromEntries(Object.entries(repairs).sort());
  return {
    ...options.mayFollow || options.isLive || options.siteFolder
      ? await assessDocument({ name: path, bytes }, options)
      : observations,
    repairs: sorted,
  };
}
