import { join } from "node:path";
import { ROOT } from "./process.ts";

interface NpmPackage {
  name: string;
  version: string;
  localPath: string;
  dependencies: string[];
}

const MIT_TERMS = /Permission is hereby granted[^]*SOFTWARE\./;

/** The bundle's own node:path is not among the imports of main.ts. */
const BUNDLED_MODULES = ["main.ts", "scripts/bundled_path.ts"];

/** The packages that a module imports, and theirs. */
async function packagesOf(module: string): Promise<NpmPackage[]> {
  const { stdout } = await new Deno.Command(Deno.execPath(), {
    args: ["info", "--json", module],
    cwd: ROOT,
    stderr: "inherit",
  }).output();
  const { modules, npmPackages } = await new Response(stdout).json();
  const ids = new Set<string>(modules.flatMap(({ npmPackage }: { npmPackage?: string }) => npmPackage ?? []));
  for (const id of ids) for (const dependency of npmPackages[id].dependencies) ids.add(dependency);
  return [...ids].sort().map((id) => npmPackages[id]);
}

function licenceFileOf({ localPath }: NpmPackage): string | undefined {
  const file = [...Deno.readDirSync(localPath)].find(({ name }) => /^licen[cs]e/i.test(name));
  return file && Deno.readTextFileSync(join(localPath, file.name)).trim();
}

/** The notices that must travel with the executable. A package with no licence file gets the usual terms. */
export async function thirdPartyLicences(): Promise<string> {
  const packages = (await Promise.all(BUNDLED_MODULES.map(packagesOf))).flat();
  const mit = MIT_TERMS.exec(packages.map(licenceFileOf).find((text) => MIT_TERMS.test(text ?? ""))!)![0];
  const usualTerms: Record<string, string> = {
    "MIT": mit,
    "Apache-2.0": "Its terms are those in the file LICENSE beside this one.",
    "CC0-1.0": "Dedicated to the public domain: https://creativecommons.org/publicdomain/zero/1.0/",
  };
  const sections = packages.map((each) => {
    const { license, author } = JSON.parse(Deno.readTextFileSync(join(each.localPath, "package.json")));
    const terms = licenceFileOf(each) ??
      (usualTerms[license] && `Copyright ${author?.name ?? author ?? "its authors"}\n\n${usualTerms[license]}`);
    if (!terms) throw new Error(`${each.name} ships no text for its licence, ${license}`);
    return `${each.name} ${each.version} (${license})\n\n${terms}`;
  });
  const runtime = `Deno ${Deno.version.deno} (MIT)\n\nCopyright the Deno authors\n\n${mit}\n\n` +
    "The Deno runtime includes V8 and Rust libraries under their own licences: see https://github.com/denoland/deno";
  const suffixList =
    "The Public Suffix List, as data inside tldts (MPL-2.0)\n\nSource and terms: https://publicsuffix.org/list/";
  return `${[runtime, ...sections, suffixList].join(`\n\n${"-".repeat(78)}\n\n`)}\n`;
}
