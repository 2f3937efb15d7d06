// Builds dist/ard-check for testing where Deno's runtime cannot be downloaded. Never release this binary:
// Deno 1.41.0 is used only because it is the newest build that can serve as its own runtime.
import { cpSync, existsSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { cedarModuleBytes } from "../src/agentrc/reference/policy/cedar_module.ts";
import { BUNDLE, bundle, compileArguments, DIST, partPaths, PARTS } from "./bundle.ts";
import { must, ROOT } from "./process.ts";

const PREFIX = join(ROOT, ".cache", "deno-1.41.0");
const OLD_DENO = join(PREFIX, "bin", "deno");

// FsFile.syncSync and createHttpClient are stable in current Deno.
const STABLE_SINCE = ["--unstable-fs", "--unstable-http"];

/**
 * This Deno hashes every module at every start, which for Cedar's 4 MB would slow each command by a sixth.
 * So here those bytes ride behind the runtime. Returns the path of that runtime.
 */
async function moveCedarBehindRuntime(folder: string): Promise<string> {
  const [runtime, cedar] = [join(folder, "runtime"), await cedarModuleBytes()];
  Deno.copyFileSync(OLD_DENO, runtime);
  Deno.writeFileSync(runtime, cedar, { append: true });
  Deno.writeTextFileSync(
    partPaths(join(folder, basename(PARTS))).find((path) => basename(path).startsWith("cedar_module-"))!,
    `export function cedarModuleBytes() {
      const [file, bytes] = [Deno.openSync(Deno.execPath()), new Uint8Array(${cedar.length})];
      file.seekSync(${Deno.statSync(OLD_DENO).size}, Deno.SeekMode.Start);
      for (let filled = 0; filled < bytes.length;) filled += file.readSync(bytes.subarray(filled));
      file.close();
      return bytes;
    }`,
  );
  return runtime;
}

if (!existsSync(OLD_DENO)) {
  await must("micromamba", ["create", "-y", "-q", "-p", PREFIX, "-c", "conda-forge", "deno=1.41.0"]);
}
await bundle();
const [output, staged] = [join(DIST, "ard-check"), join(ROOT, ".cache", "offline")];
rmSync(staged, { recursive: true, force: true });
Deno.mkdirSync(staged);
for (const path of [BUNDLE, PARTS]) cpSync(path, join(staged, basename(path)), { recursive: true });
await must(OLD_DENO, ["compile", "--quiet", ...STABLE_SINCE, ...compileArguments(output, staged)], {
  env: { DENORT_BIN: await moveCedarBehindRuntime(staged), DENO_DIR: join(PREFIX, "cache"), DENO_NO_UPDATE_CHECK: "1" },
});
rmSync(staged, { recursive: true });
console.log(output);
