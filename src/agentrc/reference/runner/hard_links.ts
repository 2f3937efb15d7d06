import { join } from "node:path";
import { IoFailure } from "../../../io/failure.ts";
import { childrenOf, fileIdentity, statIfThere } from "../../../io/files.ts";

/** The file itself, or the files below a folder, and each folder that cannot be listed. Follows no symbolic link. */
function* filesAt(path: string, isFolder = statIfThere(path)?.isDirectory): Generator<string | IoFailure> {
  if (!isFolder) return yield path;
  const children = childrenOf(path);
  if (children instanceof IoFailure) return yield children;
  for (const { name, isDirectory, isSymlink } of children) {
    if (!isSymlink) yield* filesAt(join(path, name), isDirectory);
  }
}

/**
 * Says how a folder gives another name to one of the guarded files, or why that cannot be ruled out. All paths are
 * real ones. The folders are searched only if a guarded file has several names.
 */
export function hardLinkInto(guarded: readonly string[], folders: readonly string[]): string | undefined {
  const files = new Set(guarded.flatMap((path) => [...filesAt(path)]).filter((file) => typeof file === "string"));
  const linked = new Map(
    ([...files] as string[]).filter((file) => (statIfThere(file)?.nlink ?? 1) > 1)
      .map((file) => [fileIdentity(file), file]),
  );
  linked.delete(undefined);
  if (linked.size === 0) return undefined;
  for (const folder of folders) {
    for (const found of filesAt(folder)) {
      if (found instanceof IoFailure) return `${[...linked.values()][0]} has a hard link (${found.message})`;
      const file = files.has(found) ? undefined : linked.get(fileIdentity(found));
      if (file) return `${found} is a hard link to ${file}`;
    }
  }
}
