// Installs a copy of the bundle that runs on this Deno, and needs the clone no more.
import { homedir } from "node:os";
import { join } from "node:path";
import { shellQuote } from "../src/io/http/curl.ts";
import { BUNDLE, bundle, PERMISSIONS } from "./bundle.ts";

const prefix = Deno.env.get("ARD_CHECK_PREFIX") ?? join(homedir(), ".local");
const [library, bin] = [join(prefix, "lib", "ard-check"), join(prefix, "bin")];
await bundle();
for (const folder of [library, bin]) Deno.mkdirSync(folder, { recursive: true });
Deno.copyFileSync(BUNDLE, join(library, "ard-check.js"));
const command = [Deno.execPath(), "run", "--no-config", ...PERMISSIONS, join(library, "ard-check.js")];
Deno.writeTextFileSync(join(bin, "ard-check"), `#!/bin/sh\nexec ${command.map(shellQuote).join(" ")} "$@"\n`, {
  mode: 0o755,
});
console.log(`Installed ${join(bin, "ard-check")}`);
