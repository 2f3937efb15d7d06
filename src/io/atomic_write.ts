import { IoFailure, systemReason } from "./failure.ts";
import { statIfThere } from "./files.ts";
import { writeAll } from "./streams.ts";

/** The file ends up with all of the new content, or keeps all of the old. Its mode and any link to it stay. */
export function replaceFile(path: string, chunks: Iterable<Uint8Array>): void {
  try {
    const old = statIfThere(path);
    // A device or pipe, such as /dev/stdout, is written to and never replaced.
    if (old && !old.isFile) writeChunks(path, { write: true }, chunks);
    else writeAndRename(old ? Deno.realPathSync(path) : path, old, chunks);
  } catch (error) {
    const isSystemError = error instanceof Error && /os error/.test(error.message);
    throw isSystemError ? new IoFailure("unwritable", `cannot write ${path}: ${systemReason(error)}`) : error;
  }
}

function writeAndRename(path: string, old: Deno.FileInfo | undefined, chunks: Iterable<Uint8Array>): void {
  const temporary = path.replace(/[^/\\]*$/, `.ard-check-${crypto.randomUUID()}.tmp`);
  try {
    writeChunks(temporary, { write: true, createNew: true, mode: old ? 0o600 : 0o666 }, chunks);
    if (old && Deno.build.os !== "windows") copyOwnerAndMode(old, temporary);
    Deno.renameSync(temporary, path);
  } catch (error) {
    if (statIfThere(temporary)) Deno.removeSync(temporary);
    throw error;
  }
}

function writeChunks(path: string, options: Deno.OpenOptions, chunks: Iterable<Uint8Array>): void {
  const file = Deno.openSync(path, options);
  try {
    for (const chunk of chunks) writeAll(file, chunk);
    if (options.createNew) file.syncSync();
  } finally {
    file.close();
  }
}

function copyOwnerAndMode({ uid, gid, mode }: Deno.FileInfo, path: string): void {
  try {
    Deno.chownSync(path, uid, gid);
  } catch {
    // Only root may give a file away. Any editor would become its owner too.
  }
  Deno.chmodSync(path, mode! & 0o7777);
}
