import { fileIdentity, type FoundFile, specialFileFailure, statIfThere } from "../../io/files.ts";

export const MANIFEST_NAMES = ["ard.json", "ai-catalog.json"];

export const isManifestName = (name: string): boolean => MANIFEST_NAMES.includes(name.toLowerCase());

/** The manifests among a folder's files, and whatever could not be listed and so may hide one. */
export function manifestsAmong(files: FoundFile[]): FoundFile[] {
  const found = files.filter(({ name, failure }) => failure || isManifestName(name));
  return [...found, ...manifestsBehindLinks(files, found)]
    .map((file) => ({ ...file, failure: file.failure ?? specialFileFailure(file.path) }));
}

/** A walk enters no link, but a .well-known that is one still holds the site's manifest. */
function manifestsBehindLinks(files: FoundFile[], found: FoundFile[]): FoundFile[] {
  const links = files.filter(({ name }) => name === ".well-known");
  return links.flatMap((link) => MANIFEST_NAMES.map((name) => ({ name, path: `${link.path}/${name}` })))
    .filter(({ path }) => statIfThere(path) && !found.some((other) => fileIdentity(other.path) === fileIdentity(path)));
}

/** The folder that holds the .well-known in which a manifest lies. */
export function siteAround(path: string): string | undefined {
  const folder = ownFolder(path);
  if (/(^|[/\\])\.well-known[/\\]$/.test(folder)) return folder.slice(0, -".well-known/".length) || ".";
  if (statIfThere(folder) && /[/\\]\.well-known$/.test(Deno.realPathSync(folder))) return `${folder}../`;
}

export function ownFolder(path: string): string {
  return path.replace(/[^/\\]*$/, "") || "./";
}
