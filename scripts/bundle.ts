// deno task bundle [FOLDER]
import { gzipSync } from "fflate";
import { Buffer } from "node:buffer";
import { existsSync, rmSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import config from "../deno.json" with { type: "json" };
import { cedarModuleBytes } from "../src/agentrc/reference/policy/cedar_module.ts";
import { staticImports, withImportsFrom } from "./module_imports.ts";
import { folderArgument, must, ROOT, stop } from "./process.ts";

/** Whether a bundle is run from its folder, or compiled into an executable. */
type BundleUse = "folder" | "executable";

export const DIST = join(ROOT, "dist");
/** The entry point of a bundle. It loads what a command needs from the folder PARTS beside it. */
export const ENTRY = "ard-check.js";
const PARTS = "parts";
const CEDAR_FILE = "cedar.wasm";
/** The parser of arguments uses this name, which only newer runtimes define. */
const NODE_GLOBAL = "globalThis.global=globalThis;";
/** Asking for either global loads Node's layer. The libraries that ask work as well without them. */
const NO_PROCESS = "let process;";
const NO_BUFFER = "delete globalThis.Buffer;";

const HEAP_FLAGS = [
  // Room for the largest document on any runtime.
  "--max-old-space-size=4096",
  // A short run ends before it needs a full collection.
  "--initial-old-space-size=64",
  // The young generation does not swell during a long sweep.
  "--max-semi-space-size=8",
];

/** By default, V8 spends longer on optimising Cedar than a short command spends in it. Long work is still optimised. */
const WASM_FLAG = "--wasm-tiering-budget=500000000";

/**
 * How every build runs the bundle. With any permission withheld, Deno refuses /dev/stdin, /proc and the folder of
 * /dev/null. Withholding one would confine nothing, because the agentrc commands must be free to start any program.
 */
function runtimeFlags(v8Flags: string[]): string[] {
  return ["--no-config", "--no-npm", "--no-remote", `--v8-flags=${[...v8Flags, WASM_FLAG]}`, "--allow-all"];
}

/** Without a code cache, it is quickest to compile only the functions that are called. */
export const RUNTIME_FLAGS = runtimeFlags(HEAP_FLAGS);
/** Deno caches only the code that is compiled at loading, so each function would otherwise be compiled in every run. */
const CACHING_FLAGS = runtimeFlags([...HEAP_FLAGS, "--no-lazy"]);

/**
 * A release adds this flag. Otherwise the executable loads compiled code from deno-compile-ard-check.cache in the shared
 * temporary folder, where any user of the machine can put a file first.
 */
export const NO_SHARED_CODE_CACHE = "--no-code-cache";

/** The folder, beside the installed command, that holds the bundle and its Deno. */
export const LIBRARY = ".ard-check";

/** The arguments with which Deno runs the bundle in a folder. */
export function runArguments(folder: string, ...flags: string[]): string[] {
  const runtime = flags.includes(NO_SHARED_CODE_CACHE) ? RUNTIME_FLAGS : CACHING_FLAGS;
  return ["run", "--quiet", "--no-lock", ...runtime, ...flags, join(folder, ENTRY)];
}

/** Another build may be reading the file, so it never holds a part of the text. */
function writeWhole(path: string, text: string): void {
  Deno.writeTextFileSync(`${path}.${Deno.pid}`, text);
  Deno.renameSync(`${path}.${Deno.pid}`, path);
}

/**
 * What stands in for cedar_module.ts. Reading Cedar's WebAssembly from a file is far quicker than unpacking it from a
 * script, but Deno 1.41 can put only scripts into an executable.
 */
const CEDAR_MODULES: Record<BundleUse, () => string | Promise<string>> = {
  folder: () => `export const cedarModuleBytes = () => Deno.readFile(new URL("${CEDAR_FILE}", import.meta.url));`,
  async executable() {
    const packed = Buffer.from(gzipSync(await cedarModuleBytes(), { mtime: 0 })).toString("base64");
    return `import { Buffer } from "node:buffer";
    export async function cedarModuleBytes() {
      const unpacked = new Blob([Buffer.from("${packed}", "base64")]).stream().pipeThrough(new DecompressionStream("gzip"));
      return new Uint8Array(await new Response(unpacked).arrayBuffer());
    }`;
  },
};

/** Replaces two slow built-in modules, and the part that finds Cedar's WebAssembly. */
async function importMap(folder: string, use: BundleUse): Promise<string> {
  const module = join(folder, "cedar_module.js");
  writeWhole(module, await CEDAR_MODULES[use]());
  const original = new URL("../src/agentrc/reference/policy/cedar_module.ts", import.meta.url).href;
  const packages = Object.entries(config.imports).flatMap((
    [name, npm],
  ) => [[name, npm], [`${name}/`, `npm:/${npm.slice(4)}/`]]);
  const path = join(folder, "import_map.json");
  const replaced = {
    [original]: pathToFileURL(module).href,
    "node:path": import.meta.resolve("./bundled_path.ts"),
    "node:url": import.meta.resolve("./bundled_url.ts"),
  };
  writeWhole(path, JSON.stringify({ imports: { ...Object.fromEntries(packages), ...replaced } }));
  return path;
}

/** For Deno, the bundler would wrap CommonJS packages in node:module, which is slow to load and which none needs. */
function split(entry: string, outdir: string, ...options: string[]): Promise<void> {
  const common = ["--quiet", "--minify", "--code-splitting", "--platform=browser"];
  return must(Deno.execPath(), ["bundle", ...common, ...options, "--outdir", outdir, entry]);
}

/** The chunks and built-in modules that a part imports, directly or not, without waiting to be asked. */
function loadedWith(part: string, found = new Set<string>()): Set<string> {
  for (const name of staticImports(Deno.readTextFileSync(part))) {
    if (found.has(name)) continue;
    found.add(name);
    if (name.startsWith("./")) loadedWith(join(dirname(part), name), found);
  }
  return found;
}

/** What every check of a manifest imports. */
function commonImports(folder: string): string[] {
  const parts = [...Deno.readDirSync(folder)].map(({ name }) => name).sort();
  const manifest = parts.filter((name) => name.startsWith("manifest-"));
  if (manifest.length === 0) throw new Error("The bundler made no part named after the manifest command.");
  return [...new Set(["main.js", ...manifest].flatMap((name) => [...loadedWith(join(folder, name))]))];
}

/**
 * The bundler makes a chunk for each set of parts that share code, and loading eighty of them takes longer than checking
 * a manifest. Once every part imports the chunks that checking needs, a second pass joins those into one.
 */
function shareCommonChunks(folder: string): void {
  const parts = [...Deno.readDirSync(folder)].map(({ name }) => name).filter((name) => !name.startsWith("chunk-"));
  const imports = commonImports(folder).map((name) => `import"${name}";`).join("");
  for (const name of parts) {
    Deno.writeTextFileSync(join(folder, name), imports + Deno.readTextFileSync(join(folder, name)));
  }
}

export async function bundle(folder: string, use: BundleUse = "folder"): Promise<void> {
  const parts = join(folder, PARTS);
  const scratch = join(ROOT, ".cache", "bundle", use);
  Deno.mkdirSync(scratch, { recursive: true });
  rmSync(parts, { recursive: true, force: true });
  const firstPass = Deno.makeTempDirSync({ dir: scratch });
  try {
    await split("main.ts", firstPass, "--import-map", await importMap(scratch, use));
    shareCommonChunks(firstPass);
    await split(join(firstPass, "main.js"), parts);
  } finally {
    rmSync(firstPass, { recursive: true });
  }
  const common = commonImports(parts);
  if (common.length > 1) {
    throw new Error(
      `Checking a manifest should import one chunk and no built-in module, but imports ${common.join(", ")}.`,
    );
  }
  const entry = join(parts, "main.js");
  const entryCode = withImportsFrom(`./${PARTS}`, Deno.readTextFileSync(entry));
  for (const path of partPaths(folder)) {
    Deno.writeTextFileSync(path, NO_PROCESS + withImportsFrom(".", Deno.readTextFileSync(path)));
  }
  Deno.writeTextFileSync(join(folder, ENTRY), NODE_GLOBAL + NO_PROCESS + NO_BUFFER + entryCode);
  Deno.removeSync(entry);
  if (use === "folder") Deno.writeFileSync(join(parts, CEDAR_FILE), await cedarModuleBytes());
}

function partPaths(folder: string): string[] {
  return [...Deno.readDirSync(join(folder, PARTS))].map(({ name }) => join(folder, PARTS, name)).sort();
}

/** The arguments with which `deno compile` takes the whole bundle in DIST. */
export function compileArguments(output: string): string[] {
  const lazyParts = partPaths(DIST).filter((path) => !basename(path).startsWith("chunk-"));
  const included = lazyParts.flatMap((path) => ["--include", relative(ROOT, path)]);
  return ["--no-check", ...RUNTIME_FLAGS, ...included, "--output", output, join(DIST, ENTRY)];
}

if (import.meta.main) {
  const folder = folderArgument("bundle");
  if (folder && existsSync(join(folder, PARTS)) && !existsSync(join(folder, ENTRY))) {
    stop(`${join(folder, PARTS)} is not from an earlier bundle, and would be replaced. Name another folder.`);
  }
  await bundle(folder ?? DIST);
}
