import { gzipSync } from "fflate";
import { Buffer } from "node:buffer";
import { rmSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import config from "../deno.json" with { type: "json" };
import { cedarModuleBytes } from "../src/agentrc/reference/policy/cedar_module.ts";
import { must, ROOT } from "./process.ts";

export const DIST = join(ROOT, "dist");
/** The entry point. It loads what a command needs from PARTS. */
export const BUNDLE = join(DIST, "ard-check.js");
export const PARTS = join(DIST, "parts");

/**
 * What the executable may do: read and write the files that it is given, reach targets, read tokens and proxies from
 * the environment, and start adapters and bubblewrap. It loads no native code and reads no system information.
 */
const PERMISSIONS = ["--allow-read", "--allow-write", "--allow-net", "--allow-env", "--allow-run"];

// Room for the largest document on any runtime, and a young generation that does not swell during a long sweep.
const HEAP = "--v8-flags=--max-old-space-size=4096,--max-semi-space-size=8";

/** How every build runs the bundle. */
export const RUNTIME_FLAGS = ["--no-config", "--no-npm", "--no-prompt", HEAP, ...PERMISSIONS];

/** An import map that puts Cedar's WebAssembly inside the bundle, in a part that only agentrc commands load. */
async function importMapWithCedar(folder: string): Promise<string> {
  const packed = Buffer.from(gzipSync(await cedarModuleBytes(), { mtime: 0 })).toString("base64");
  const module = join(folder, "cedar_module.js");
  Deno.writeTextFileSync(
    module,
    `import { Buffer } from "node:buffer";
    export async function cedarModuleBytes() {
      const unpacked = new Blob([Buffer.from("${packed}", "base64")]).stream().pipeThrough(new DecompressionStream("gzip"));
      return new Uint8Array(await new Response(unpacked).arrayBuffer());
    }`,
  );
  const original = new URL("../src/agentrc/reference/policy/cedar_module.ts", import.meta.url).href;
  const packages = Object.entries(config.imports).flatMap((
    [name, npm],
  ) => [[name, npm], [`${name}/`, `npm:/${npm.slice(4)}/`]]);
  const path = join(folder, "import_map.json");
  Deno.writeTextFileSync(
    path,
    JSON.stringify({ imports: { ...Object.fromEntries(packages), [original]: pathToFileURL(module).href } }),
  );
  return path;
}

export async function bundle(): Promise<void> {
  const scratch = join(ROOT, ".cache", "bundle");
  Deno.mkdirSync(scratch, { recursive: true });
  rmSync(PARTS, { recursive: true, force: true });
  // For Deno, the bundler would wrap CommonJS packages in node:module, which is slow to load and which none of them needs.
  const platform = ["--platform=browser", "--external=node:*"];
  const options = [
    "--quiet",
    "--minify",
    "--code-splitting",
    ...platform,
    "--import-map",
    await importMapWithCedar(scratch),
  ];
  await must(Deno.execPath(), ["bundle", ...options, "--outdir", PARTS, "main.ts"]);
  for (const path of partPaths()) {
    // Deno reads at start-up every module that it can tell may be imported. This hides the lazy ones from it.
    const code = Deno.readTextFileSync(path).replace(/import\(("\.\/[^"]+")\)/g, "import(String($1))");
    Deno.writeTextFileSync(path, code);
  }
  const entry = join(PARTS, "main.js");
  Deno.writeTextFileSync(
    BUNDLE,
    Deno.readTextFileSync(entry).replace(/(from|import|import\(String\()"\.\//g, '$1"./parts/'),
  );
  Deno.removeSync(entry);
}

export function partPaths(parts: string = PARTS): string[] {
  return [...Deno.readDirSync(parts)].map(({ name }) => join(parts, name)).sort();
}

/** The arguments with which `deno compile` takes the whole bundle in `folder`. */
export function compileArguments(output: string, folder: string = DIST): string[] {
  const lazyParts = partPaths(join(folder, basename(PARTS))).filter((path) => !basename(path).startsWith("chunk-"));
  const included = lazyParts.flatMap((path) => ["--include", relative(ROOT, path)]);
  return ["--no-check", ...RUNTIME_FLAGS, ...included, "--output", output, join(folder, basename(BUNDLE))];
}

if (import.meta.main) await bundle();
