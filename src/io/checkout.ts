import { dirname, join, resolve } from "node:path";
import { statIfThere } from "./files.ts";

const MOST_POINTER_BYTES = 8192;

/** In a worktree or a submodule, .git is a file. */
export function isCheckoutRoot(folder: string): boolean {
  return statIfThere(join(folder, ".git")) !== undefined;
}

/** Where git keeps the settings of the checkout at `root`. A worktree shares those of its main checkout. */
export function gitFolderOf(root: string): string {
  const own = pathNamedIn(join(root, ".git"));
  return own ? pathNamedIn(join(own, "commondir")) ?? own : join(root, ".git");
}

function pathNamedIn(file: string): string | undefined {
  const info = statIfThere(file);
  if (!info?.isFile || info.size > MOST_POINTER_BYTES) return undefined;
  try {
    const path = Deno.readTextFileSync(file).replace(/^gitdir: /, "").trimEnd();
    return path ? resolve(dirname(file), path) : undefined;
  } catch {
    return undefined;
  }
}

/** The absolute `path` and each folder above it, nearest first. */
export function foldersUpFrom(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...foldersUpFrom(dirname(path))];
}

/** The roots of the git checkouts that hold the absolute `path`, nearest first. */
export function checkoutsAround(path: string): string[] {
  return foldersUpFrom(path).filter(isCheckoutRoot);
}
