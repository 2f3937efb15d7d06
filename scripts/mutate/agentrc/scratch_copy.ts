import { dirname, join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { scratchFolder } from "../../../src/io/scratch.ts";
import { ROOT } from "../../process.ts";
import type { Variant } from "../mutants.ts";

const RELATIVE_IMPORT = /(?<=from |import\()"(\.[^"]+\.ts)"/g;

/**
 * Imports `entry` as it would be with the variants in place, from a scratch folder. Only the variants and the files
 * that lead to them are copied, so everything else, Cedar above all, is loaded once for all mutants.
 */
export async function withCopy<Module, Result>(
  entry: string,
  variants: Variant[],
  use: (module: Module) => Promise<Result>,
): Promise<Result> {
  const sources = sourcesBehind(join(ROOT, entry));
  for (const { file, source } of variants) sources.set(join(ROOT, file), source);
  const copied = new Set([entry, ...variants.map(({ file }) => file)].map((file) => join(ROOT, file)));
  const imports = [...sources].map(([path, source]) => ({ path, imported: importsOf(path, source) }));
  for (const changed of copied) {
    for (const { path, imported } of imports) if (imported.includes(changed)) copied.add(path);
  }

  const scratch = scratchFolder();
  const placeOf = (path: string): string => copied.has(path) ? join(scratch.path, relative(ROOT, path)) : path;
  const urlOf = (path: string): string => pathToFileURL(placeOf(path)).href;
  try {
    for (const path of copied) {
      const source = sources.get(path)!.replace(RELATIVE_IMPORT, (_, name) => `"${urlOf(join(dirname(path), name))}"`);
      Deno.mkdirSync(dirname(placeOf(path)), { recursive: true });
      Deno.writeTextFileSync(placeOf(path), source);
    }
    return await use(await import(urlOf(join(ROOT, entry))));
  } finally {
    scratch.remove();
  }
}

function sourcesBehind(path: string, sources = new Map<string, string>()): Map<string, string> {
  if (sources.has(path)) return sources;
  const source = Deno.readTextFileSync(path);
  sources.set(path, source);
  for (const imported of importsOf(path, source)) sourcesBehind(imported, sources);
  return sources;
}

function importsOf(path: string, source: string): string[] {
  return [...source.matchAll(RELATIVE_IMPORT)].map(([, name]) => join(dirname(path), name));
}
