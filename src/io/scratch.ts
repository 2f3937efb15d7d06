export interface Scratch {
  path: string;
  /** Returns whether it is gone. */
  remove(): boolean;
}

/** A temporary folder that is also removed when the process exits early, as on Ctrl-C, unless it is in `keepIn`. */
export function scratchFolder(keepIn?: string): Scratch {
  const path = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "ard-check-", dir: keepIn }));
  function remove(): boolean {
    removeEventListener("unload", remove);
    try {
      Deno.removeSync(path, { recursive: true });
      return true;
    } catch {
      return false;
    }
  }
  if (keepIn === undefined) addEventListener("unload", remove);
  return { path, remove };
}
