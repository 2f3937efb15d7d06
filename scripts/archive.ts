import { zipSync } from "fflate";
import { packTar } from "modern-tar";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { sha256 } from "../src/io/digest.ts";
import { utf8 } from "../src/io/streams.ts";
import { thirdPartyLicences } from "./licences.ts";
import { ROOT } from "./process.ts";

/** Names carry no version, so that a "latest" address works. scripts/install.sh builds the same names. */
export async function writeArchive(executable: string, target: string, folder: string): Promise<void> {
  const isWindows = target.includes("windows");
  const files = Object.entries({
    [isWindows ? "ard-check.exe" : "ard-check"]: Deno.readFileSync(executable),
    "LICENSE": Deno.readFileSync(join(ROOT, "LICENSE")),
    "THIRD-PARTY-LICENSES.txt": utf8(await thirdPartyLicences()),
  });
  const entries = files.map(([name, body], at) => ({
    header: { name, size: body.length, mode: at === 0 ? 0o755 : 0o644 },
    body,
  }));
  const bytes = isWindows ? zipSync(Object.fromEntries(files)) : gzipSync(await packTar(entries));
  Deno.mkdirSync(folder, { recursive: true });
  Deno.writeFileSync(join(folder, `ard-check-${target}.${isWindows ? "zip" : "tar.gz"}`), bytes);
}

/** Adds the installer, and the checksums of everything in the folder. */
export async function finishRelease(folder: string): Promise<void> {
  Deno.copyFileSync(join(ROOT, "scripts", "install.sh"), join(folder, "install.sh"));
  const names = [...Deno.readDirSync(folder)].map(({ name }) => name).filter((name) => name !== "SHA256SUMS").sort();
  const lines: string[] = [];
  for (const name of names) lines.push(`${await sha256(Deno.readFileSync(join(folder, name)))}  ${name}\n`);
  Deno.writeTextFileSync(join(folder, "SHA256SUMS"), lines.join(""));
}
