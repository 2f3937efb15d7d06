// Installs the bundle with a copy of this Deno. That needs no download, and outlives both the clone and npx's cache.
import { cpSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import { shellQuote } from "../src/io/http/curl.ts";
import { BUNDLE, bundle, PARTS, RUNTIME_FLAGS } from "./bundle.ts";

const root = Deno.env.get("DENO_INSTALL_ROOT") || join(homedir(), ".local");
const folder = resolve(Deno.env.get("ARD_CHECK_INSTALL_DIR") || join(root, "bin"));
const library = join(folder, ".ard-check");

await bundle();
rmSync(library, { recursive: true, force: true });
Deno.mkdirSync(library, { recursive: true });
const [runtime, entry] = [Deno.execPath(), BUNDLE, PARTS].map((path) => {
  cpSync(Deno.realPathSync(path), join(library, basename(path)), { recursive: true });
  return join(library, basename(path));
});

const command = [runtime, "run", "--quiet", "--no-lock", ...RUNTIME_FLAGS, entry];
// Without this variable, Deno would ask its makers for a newer version.
const [name, launcher] = Deno.build.os === "windows"
  ? [
    "ard-check.cmd",
    `@setlocal\r\n@set DENO_NO_UPDATE_CHECK=1\r\n@${command.map((word) => `"${word}"`).join(" ")} %*\r\n`,
  ]
  : ["ard-check", `#!/bin/sh\nDENO_NO_UPDATE_CHECK=1 exec ${command.map(shellQuote).join(" ")} "$@"\n`];
rmSync(join(folder, name), { force: true });
Deno.writeTextFileSync(join(folder, name), launcher, { mode: 0o755 });
console.log(`Installed ${join(folder, name)}`);
