import { editFile, replaceFile } from "../../io/atomic_write.ts";
import { IoFailure, systemReason } from "../../io/failure.ts";
import { folderOf } from "../../io/files.ts";
import type { Bytes } from "../../io/streams.ts";

export interface Write {
  path: string;
  bytes: Bytes;
  /** What the file held when it was read, if it was there. */
  before?: Bytes;
}

/** Each file is replaced whole. One comes after those that it points to, and removals last, so a stop breaks no link. */
export function applyWrites(writes: Write[], removals: string[]): void {
  for (const { path, bytes, before } of writes) {
    if (before) editFile(path, before, bytes);
    else {
      explaining(`make ${folderOf(path)}`, () => Deno.mkdirSync(folderOf(path), { recursive: true }));
      replaceFile(path, [bytes]);
    }
  }
  for (const path of removals) explaining(`remove ${path}`, () => Deno.removeSync(path));
}

function explaining(action: string, act: () => void): void {
  try {
    act();
  } catch (error) {
    throw new IoFailure("unwritable", `cannot ${action}: ${systemReason(error)}`);
  }
}
