import type { TextEdit } from "../../engine/finding.ts";
import type { Observations } from "../../engine/result.ts";
import { replaceFile } from "../../io/atomic_write.ts";
import { attempt, IoFailure } from "../../io/failure.ts";
import { readInput } from "../../io/files.ts";
import { type Bytes, utf8 } from "../../io/streams.ts";
import { assessDocument, type ManifestOptions, unreadable } from "./target.ts";

// One repair can uncover another: mediaType becomes type, and then its value proves to be the old MCP type.
const MOST_ROUNDS = 16;
const BOM = "\ufeff";

export interface Repaired {
  bytes: Bytes;
  /** How many repairs were made, by rule id. */
  repairs: Record<string, number>;
  /** The check of `bytes`. */
  observations: Observations;
}

export async function repair(name: string, bytes: Bytes, { revision }: ManifestOptions): Promise<Repaired> {
  const repairs: Record<string, number> = {};
  for (let round = 0;; round++) {
    const observations = await assessDocument({ name, bytes }, { revision });
    const repairable = observations.findings.filter((finding) => finding.repair);
    // A text that is not JSON is left alone, even its byte order mark.
    const isJson = observations.checks.some(({ rule, outcome }) => rule.id === "json-syntax" && outcome === "passed");
    if (repairable.length === 0 || !isJson || round === MOST_ROUNDS) return { bytes, repairs, observations };
    for (const { rule } of repairable) repairs[rule.id] = (repairs[rule.id] ?? 0) + 1;
    bytes = applyEdits(bytes, repairable.map((finding) => finding.repair!));
  }
}

function applyEdits(bytes: Bytes, edits: TextEdit[]): Bytes {
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  const shift = text.startsWith(BOM) ? 1 : 0;
  const pieces: string[] = [];
  let kept = 0;
  for (const edit of edits.sort((a, b) => a.start - b.start)) {
    pieces.push(text.slice(kept, edit.start + shift), edit.text);
    kept = edit.end + shift;
  }
  return utf8(pieces.join("") + text.slice(kept));
}

/** Repairs a file in place and checks the result. When it cannot be written, the check is of the file as it stays. */
export async function fixFile(
  path: string,
  options: ManifestOptions,
  onUnwritable: (failure: IoFailure) => void,
): Promise<Observations> {
  const original = await attempt(readInput(path));
  if (original instanceof IoFailure) return unreadable(path, original);
  const { bytes, repairs, observations } = await repair(path, original, options);
  try {
    if (bytes !== original) replaceFile(path, [bytes]);
  } catch (error) {
    if (!(error instanceof IoFailure)) throw error;
    onUnwritable(error);
    return assessDocument({ name: path, bytes: original }, options);
  }
  const sorted = Object.fromEntries(Object.entries(repairs).sort());
  return {
    ...options.followWith ? await assessDocument({ name: path, bytes }, options) : observations,
    repairs: sorted,
  };
}
