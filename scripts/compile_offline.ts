// Builds dist/ard-check for testing where Deno's runtime cannot be downloaded. Never release this binary:
// Deno 1.41.0 is used only because it is the newest build that can serve as its own runtime.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { bundle, compileArguments, DIST } from "./bundle.ts";
import { must, ROOT } from "./process.ts";
import { mustWork } from "./trial_run.ts";

const PREFIX = join(ROOT, ".cache", "deno-1.41.0");
const OLD_DENO = join(PREFIX, "bin", "deno");

// FsFile.syncSync and createHttpClient are stable in current Deno.
const STABLE_SINCE = ["--unstable-fs", "--unstable-http"];

if (!existsSync(OLD_DENO)) {
  await must("micromamba", ["create", "-y", "-q", "-p", PREFIX, "-c", "conda-forge", "deno=1.41.0"]);
}
await bundle(DIST, "executable");
const output = join(DIST, "ard-check");
await must(OLD_DENO, ["compile", "--quiet", ...STABLE_SINCE, ...compileArguments(output)], {
  env: { DENORT_BIN: OLD_DENO, DENO_DIR: join(PREFIX, "cache"), DENO_NO_UPDATE_CHECK: "1" },
});
await mustWork(output);
console.log(output);
