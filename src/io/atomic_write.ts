import { IoFailure, systemReason } from "./failure.ts";
import { destinationOf, folderOf, isReadOnly, readWhole, statIfThere } from "./files.ts";
import { exitCleanlyOnInterrupt } from "./signals.ts";
import { writeAll } from "./streams.ts";

/** The file ends up with all of the new content, or keeps all of the old. Its mode and any symbolic link to it stay. */
export function replaceFile(path: string, chunks: Iterable<Uint8Array>): void {
  explainingFailure(path, () => {
    const old = statIfThere(path);
    // A device or pipe, such as /dev/stdout, is written to and never replaced.
    if (old && !old.isFile) return writeChunks(path, { write: true }, chunks);
    const destination = destinationOf(path);
    withDraft(destination, old, chunks, (draft) => {
      if (old) copyOwnerAndMode(old, draft);
      Deno.renameSync(draft, destination);
    });
  });
}

/** Changes a user's file from `before` to `after`, and keeps its owner, group, mode and every link to it. */
export function editFile(path: string, before: Uint8Array, after: Uint8Array): void {
  explainingFailure(path, () => {
    const old = Deno.statSync(path);
    if (isReadOnly(old)) throw new IoFailure("unwritable", `cannot write ${path}: it is read-only`);
    // A rename asks only for the right to write the folder.
    Deno.openSync(path, { write: true }).close();
    const destination = destinationOf(path);
    withDraft(destination, old, [after], (draft) => {
      const canStandIn = (old.nlink ?? 1) <= 1 && copyOwnerAndMode(old, draft);
      if (hasChanged(path, old, before)) {
        throw new IoFailure("refused", `${path} was saved by another program meanwhile, and that edit is kept`);
      }
      if (canStandIn) Deno.renameSync(draft, destination);
      else overwrite(destination, before, after);
    });
  });
}

function explainingFailure(path: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    const isSystemError = error instanceof Error && /os error/.test(error.message);
    throw isSystemError ? new IoFailure("unwritable", `cannot write ${path}: ${systemReason(error)}`) : error;
  }
}

/** Writes a temporary file beside `path`, which lasts until `use` returns. */
function withDraft(
  path: string,
  old: Deno.FileInfo | undefined,
  chunks: Iterable<Uint8Array>,
  use: (draft: string) => void,
): void {
  exitCleanlyOnInterrupt();
  const draft = `${folderOf(path)}.ard-check-${crypto.randomUUID()}.tmp`;
  try {
    writeChunks(draft, { write: true, createNew: true, mode: old ? 0o600 : 0o666 }, chunks);
    use(draft);
  } finally {
    if (statIfThere(draft)) Deno.removeSync(draft);
  }
}

function writeChunks(path: string, options: Deno.OpenOptions, chunks: Iterable<Uint8Array>): void {
  const file = Deno.openSync(path, options);
  try {
    for (const chunk of chunks) writeAll(file, chunk);
    if (file.statSync().isFile) file.syncSync();
  } finally {
    file.close();
  }
}

/** False when only the mode could be copied: only root may give a file away. */
function copyOwnerAndMode({ uid, gid, mode }: Deno.FileInfo, path: string): boolean {
  if (Deno.build.os === "windows") return true;
  let hasOwner = true;
  try {
    Deno.chownSync(path, null, gid);
    Deno.chownSync(path, uid, null);
  } catch {
    hasOwner = false;
  }
  Deno.chmodSync(path, mode! & 0o7777);
  return hasOwner;
}

function hasChanged(path: string, old: Deno.FileInfo, content: Uint8Array): boolean {
  const current = readWhole(path, content.length + 1);
  if (current.length !== content.length) return true;
  for (let at = 0; at < current.length; at++) if (current[at] !== content[at]) return true;
  // Comparing a large file takes long enough for a save to come in between.
  const now = Deno.statSync(path);
  return now.ino !== old.ino || now.mtime?.getTime() !== old.mtime?.getTime();
}

/** Writes over the old bytes, and puts them back on failure. Their room on the disk is never given up before then. */
function overwrite(path: string, before: Uint8Array, after: Uint8Array): void {
  function write(bytes: Uint8Array): void {
    writeChunks(path, { write: true }, [bytes]);
    Deno.truncateSync(path, bytes.length);
  }
  try {
    write(after);
  } catch (error) {
    write(before);
    throw error;
  }
}
