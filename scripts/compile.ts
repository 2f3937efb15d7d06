// The release build: deno task compile [--target TARGET]...
import { rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { finishRelease, writeArchive } from "./archive.ts";
import { bundle, compileArguments, DIST, NO_SHARED_CODE_CACHE } from "./bundle.ts";
import { stop, succeeds } from "./process.ts";
import { mustWork } from "./trial_run.ts";

const TARGETS = [
  "x86_64-unknown-linux-gnu",
  "aarch64-unknown-linux-gnu",
  "x86_64-apple-darwin",
  "aarch64-apple-darwin",
  "x86_64-pc-windows-msvc",
];

const { values, positionals } = parseArgs({
  args: Deno.args,
  options: { target: { type: "string", multiple: true } },
  strict: false,
});
const hasOwnRuntime = Boolean(Deno.env.get("DENORT_BIN"));
const targets = values.target as string[] | undefined ?? (hasOwnRuntime ? [Deno.build.target] : TARGETS);
if (
  positionals.length > 0 || Object.keys(values).some((name) => name !== "target") ||
  !targets.every((target) => TARGETS.includes(target))
) {
  stop(`Usage: deno task compile [--target TARGET]..., where TARGET is one of ${TARGETS.join(", ")}.`);
}
if (hasOwnRuntime && targets.length > 1) {
  stop("DENORT_BIN is the runtime of one platform, so name one --target at a time.");
}

const release = join(DIST, "release");
await bundle(DIST, "executable");
// Targets that are built one at a time add up; a whole build starts afresh.
if (!values.target) rmSync(release, { recursive: true, force: true });
for (const target of targets) {
  const output = join(DIST, target, target.includes("windows") ? "ard-check.exe" : "ard-check");
  Deno.mkdirSync(join(DIST, target), { recursive: true });
  if (
    !await succeeds(Deno.execPath(), [
      "compile",
      NO_SHARED_CODE_CACHE,
      "--target",
      target,
      ...compileArguments(output),
    ])
  ) {
    stop(
      `deno compile failed for ${target}. It has to download Deno's runtime, denort ${Deno.version.deno}. Where that ` +
        'cannot be downloaded, set DENORT_BIN to a copy of it, or use "deno task compile:offline" for a test build.',
    );
  }
  if (target === Deno.build.target) await mustWork(output);
  else console.error(`The executable for ${target} was not run, because this machine is ${Deno.build.target}.`);
  await writeArchive(output, target, release);
}
await finishRelease(release);
console.log(release);
