import type { Gunzip, Inflate } from "fflate";
import { sizeInWords } from "../../limits.ts";
import { ARCHIVE_LIMITS, UnreadArchive } from "./member.ts";

// Deflate grows data about a thousandfold at most, so a bomb is stopped within 32 MiB of its limit.
export const STEP = 32 * 1024;

/** Unpacks a step at a time, and tells whether the output stayed within `limit`. It throws on invalid data. */
export function inflateWithin(
  decoder: Inflate | Gunzip,
  packed: Uint8Array,
  limit: number,
  onChunk?: (chunk: Uint8Array) => void,
): boolean {
  let room = limit;
  // fflate is silent within a gzip header, which it reads again from its start at each step.
  let silentBytes = 0;
  decoder.ondata = (chunk) => {
    silentBytes = 0;
    room -= chunk.length;
    onChunk?.(chunk);
  };
  for (let at = 0; at < packed.length && room >= 0; at += STEP) {
    if (silentBytes > ARCHIVE_LIMITS.gzipHeaderBytes) {
      throw new UnreadArchive(`has a gzip header past the limit of ${sizeInWords(ARCHIVE_LIMITS.gzipHeaderBytes)}`);
    }
    silentBytes += STEP;
    decoder.push(packed.subarray(at, at + STEP), at + STEP >= packed.length);
  }
  return room >= 0;
}
