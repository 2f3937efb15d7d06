// deno task install [FOLDER]
// Installs the bundle with a copy of this Deno. That needs no download, and outlives both the clone and npx's cache.
import { rmSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { shellQuote } from "../src/io/http/curl.ts";
import { bundle, LIBRARY, runArguments } from "./bundle.ts";
import { folderArgument, typedPath } from "./process.ts";

const root = Deno.env.get("DENO_INSTALL_ROOT") || join(homedir(), ".local");
const folder = folderArgument("install") ?? typedPath(Deno.env.get("ARD_CHECK_INSTALL_DIR") || join(root, "bin"));
const library = join(folder, LIBRARY);
const runtime = basename(Deno.execPath());

// An earlier version stays until the new one is whole.
Deno.mkdirSync(folder, { recursive: true });
const staged = `${library}-new-${Deno.pid}`;
addEventListener("unload", () => rmSync(staged, { recursive: true, force: true }));
await bundle(staged);
Deno.copyFileSync(Deno.execPath(), join(staged, runtime));
rmSync(library, { recursive: true, force: true });
Deno.renameSync(staged, library);

const command = [join(library, runtime), ...runArguments(library)];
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
