import { Gunzip } from "fflate";
import { createGunzip, gunzipSync } from "node:zlib";
import { type Bytes, concat } from "../../io/streams.ts";
import type { Artifact } from "../format.ts";
import { inflateWithin, STEP } from "./inflate.ts";
import { ARCHIVE_LIMITS, BrokenArchive, tooLargeUnpacked, tooManyMembers, UnreadArchive } from "./member.ts";

const SKIMMED_PIECE = 256 * 1024;

/** The tar inside gzip data, which HTTP may have unpacked already. Unlike fflate, zlib verifies the checksum. */
export function tarOf({ shape, bytes }: Artifact): Bytes {
  if (shape !== "gzip") return bytes;
  if (isBomb(bytes)) throw tooLargeUnpacked();
  try {
    return gunzipSync(bytes, { maxOutputLength: ARCHIVE_LIMITS.unpackedBytes }) as Bytes;
  } catch (error) {
    if (error instanceof RangeError) throw tooLargeUnpacked();
    throw brokenGzip(error);
  }
}

function brokenGzip(error: unknown): BrokenArchive {
  const isCut = (error as { code?: string }).code === "Z_BUF_ERROR";
  return new BrokenArchive(isCut ? "is cut short" : "is damaged: its gzip data is invalid or fails its checksum");
}

/** For gzip data that `tarOf` refuses: gives what it can, a piece at a time, and then says why it stopped early. */
export function skimmed(gzip: Bytes, onStop: (why: BrokenArchive | UnreadArchive) => void): ReadableStream<Uint8Array> {
  async function* pieces(): AsyncGenerator<Uint8Array> {
    let room = ARCHIVE_LIMITS.skimmedBytes;
    const ready: Uint8Array[] = [];
    const decoder = createGunzip({ chunkSize: SKIMMED_PIECE }).on("data", (piece) => ready.push(piece));
    const ended = new Promise<Error | undefined>((resolve) => decoder.on("end", resolve).on("error", resolve));
    // The zlib of Deno 1.41 unpacks all that it is given, however slowly that is read.
    for (let at = 0, isOver = false; !isOver; at += STEP) {
      const step = gzip.subarray(at, at + STEP);
      const written = new Promise<"more">((resolve) => {
        if (step.length === 0) decoder.end();
        else decoder.write(step, (error) => error || resolve("more"));
      });
      const outcome = await Promise.race([ended, written]);
      for (const piece of ready.splice(0)) {
        yield piece;
        if ((room -= piece.length) <= 0) return onStop(tooLargeUnpacked());
      }
      isOver = outcome !== "more";
      if (outcome instanceof Error) onStop(brokenGzip(outcome));
    }
  }
  return ReadableStream.from(pieces());
}

/** The start of gzip data that is cut short, which zlib withholds together with its last piece. */
export function openingOf(gzip: Bytes): Bytes {
  const pieces: Uint8Array[] = [];
  try {
    new Gunzip((piece) => pieces.push(piece)).push(gzip.subarray(0, STEP));
  } catch {
    // What came before the damage is all there is to see.
  }
  return concat(pieces);
}

/** The zlib of Deno 1.41 ignores `maxOutputLength`, so the size is measured first. Invalid data is left to zlib. */
function isBomb(gzip: Bytes): boolean {
  const decoder = new Gunzip();
  // Gzip data may be many streams in a row, and even an empty one takes time.
  let streams = 1;
  decoder.onmember = () => {
    if (++streams > ARCHIVE_LIMITS.members) throw tooManyMembers();
  };
  try {
    return !inflateWithin(decoder, gzip, ARCHIVE_LIMITS.unpackedBytes);
  } catch (error) {
    if (error instanceof UnreadArchive) throw error;
    return false;
  }
}
