// What the bundle imports as node:path. Deno's own takes longer to load than a manifest takes to check.
import type * as Path from "node:path";
import library from "path-browserify";

type UsedNames = "basename" | "dirname" | "isAbsolute" | "join" | "normalize" | "relative" | "resolve" | "sep";
type Paths = Pick<typeof Path, UsedNames>;

let here: string | undefined;

/** The library would ask the global `process` for the current folder, which may be gone and is not always needed. */
function resolveHere(...paths: string[]): string {
  return paths.some(library.isAbsolute) ? library.resolve(...paths) : library.resolve(here ??= Deno.cwd(), ...paths);
}

const portable: Paths = {
  ...library,
  resolve: resolveHere,
  relative: (from, to) => library.relative(resolveHere(from), resolveHere(to)),
};

// The library knows no Windows paths. Every build for Windows is on a Deno that has this global.
const native = Deno.build.os === "windows" ? globalThis.process.getBuiltinModule("node:path") : undefined;

export const posix: Paths = native?.posix ?? portable;
export const { basename, dirname, isAbsolute, join, normalize, relative, resolve, sep }: Paths = native ?? portable;
