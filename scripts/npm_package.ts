// Builds what the npm package holds. npm runs this before it packs, and when it installs from a git URL.
import { existsSync, realpathSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { shellQuote } from "../src/io/http/curl.ts";
import { NAME } from "../src/product.ts";
import { bundle, DIST, runArguments } from "./bundle.ts";
import { thirdPartyLicences } from "./licences.ts";
import { ROOT } from "./process.ts";

/** A shell script, because starting Node would take longer than most checks. */
function launcher(): string {
  const placeholder = "BUNDLE_FOLDER";
  const words = runArguments(placeholder).map((word) =>
    word.includes(placeholder) ? `"${word.replace(placeholder, "$folder")}"` : shellQuote(word)
  );
  return `#!/bin/sh
self=$(readlink -f -- "$0")
folder=\${self%/*}
package=\${folder%/dist/npm}
# npm puts this platform's Deno inside a global package, and beside a project's. An install from git has a copy.
for deno in "$package/deno" "$package"/node_modules/@deno/*/deno "\${package%/*}"/@deno/*/deno; do
  [ -x "$deno" ] && DENO_NO_UPDATE_CHECK=1 exec "$deno" ${words.join(" ")} "$@"
done
echo "${NAME} cannot find its Deno. Install it again with npm's --include=optional, on macOS or on Linux with glibc." >&2
exit 1
`;
}

/**
 * During `npm install -g GIT_URL`, npm by mistake links the package's global folder to its temporary clone. That drops
 * the dependencies, and leaves a broken link when the clone is deleted. This puts back a real folder with a Deno.
 */
function replaceLinkToTemporaryClone(): void {
  const prefix = Deno.env.get("npm_config_global_prefix");
  // npm runs this script twice in the clone, and still needs the link in the run that has this variable.
  if (!prefix || !basename(ROOT).startsWith("git-clone") || Deno.env.has("_PACOTE_NO_PREPARE_")) return;
  const installed = join(prefix, "lib", "node_modules", NAME);
  if (!existsSync(installed) || realpathSync(installed) !== realpathSync(ROOT)) return;
  Deno.removeSync(installed);
  Deno.mkdirSync(installed);
  Deno.copyFileSync(Deno.execPath(), join(installed, "deno"));
}

const folder = join(DIST, "npm");
rmSync(folder, { recursive: true, force: true });
await bundle(folder);
Deno.writeTextFileSync(join(folder, NAME), launcher(), { mode: 0o755 });
Deno.writeTextFileSync(join(folder, "THIRD-PARTY-LICENSES.txt"), await thirdPartyLicences());
replaceLinkToTemporaryClone();
