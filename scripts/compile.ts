// The release build: deno task compile [--target TARGET]
import { join } from "node:path";
import { BUNDLE, bundle, PERMISSIONS } from "./bundle.ts";
import { ROOT, stop, succeeds } from "./process.ts";

export async function compile(output: string, extraArgs: string[] = []): Promise<void> {
  await bundle();
  const args = ["compile", "--no-config", "--no-check", "--no-npm", ...PERMISSIONS, ...extraArgs, "-o", output, BUNDLE];
  if (await succeeds(Deno.execPath(), args)) return;
  stop("deno compile failed. If it could not download its runtime, point DENORT_BIN at a copy of denort.");
}

if (import.meta.main) await compile(join(ROOT, "dist", "ard-check"), Deno.args);
