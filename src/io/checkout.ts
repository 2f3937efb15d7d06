import { dirname, join } from "node:path";
import { statIfThere } from "./files.ts";

/** In a worktree or a submodule, .git is a file. */
export function isCheckoutRoot(folder: string): boolean {
  return statIfThere(join(folder, ".git")) !== undefined;
}

/** The absolute `path` and each folder above it, nearest first. */
export function foldersUpFrom(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...foldersUpFrom(dirname(path))];
}

/** The roots of the git checkouts that hold the absolute `path`, nearest first. */
export function checkoutsAround(path: string): string[] {
  return foldersUpFrom(path).filter(isCheckoutRoot);
}
