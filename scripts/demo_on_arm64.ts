// Runs the demo from the bundle on Deno for Linux arm64.
// Needs npm, and Debian's qemu-user, libc6-arm64-cross and libgcc-s1-arm64-cross.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { bundle, DIST, ENTRY, RUNTIME_FLAGS } from "./bundle.ts";
import { must, ROOT } from "./process.ts";

const PACKAGE = "@deno/linux-arm64-glibc";
const PREFIX = join(ROOT, ".cache", `deno-${Deno.version.deno}-arm64`);
const ARM_DENO = join(PREFIX, "node_modules", PACKAGE, "deno");
// A common server processor. The default one has every extension, and takes three times as long to emulate.
const PROCESSOR = "neoverse-n1";

if (!existsSync(ARM_DENO)) {
  // Without --force, npm refuses a package for another processor.
  const options = ["--force", "--no-save", "--no-audit", "--ignore-scripts", "--loglevel=error", "--prefix", PREFIX];
  await must("npm", ["install", ...options, `${PACKAGE}@${Deno.version.deno}`]);
}
await bundle(DIST);
const demo = [ARM_DENO, "run", "--no-lock", ...RUNTIME_FLAGS, join(DIST, ENTRY), "demo"];
await must("qemu-aarch64", ["-cpu", PROCESSOR, "-L", "/usr/aarch64-linux-gnu", ...demo], {
  env: { DENO_DIR: join(PREFIX, "cache"), DENO_NO_UPDATE_CHECK: "1" },
});
