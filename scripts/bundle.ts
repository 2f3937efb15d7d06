import { join } from "node:path";
import { must, ROOT } from "./process.ts";

export const BUNDLE = join(ROOT, "dist", "ard-check.js");

/** What the executable may do. It loads no native code, and imports nothing from the network. */
export const PERMISSIONS = ["--allow-read", "--allow-write", "--allow-net", "--allow-env"];

export async function bundle(): Promise<void> {
  await must(Deno.execPath(), ["bundle", "--quiet", "--minify", "--output", BUNDLE, "main.ts"]);
}

if (import.meta.main) await bundle();
