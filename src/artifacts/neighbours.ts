import { dirname, join, relative, resolve, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { isFolder } from "../io/files.ts";
import { parseUrl } from "../io/http/url.ts";
import { SiteFolder } from "../io/site_folder.ts";
import type { Fetched, LocalSite } from "./fetcher.ts";
import { fetchFromFolder } from "./local_fetch.ts";

const UNPLACED: Fetched = {
  state: "unknown",
  reason: "a local file does not show where this address leads; --base-url gives its site's address",
};

/** Reads what a local file refers to within its own site. For anything outside the site, it gives the address. */
export async function fetchNeighbour(reference: string, file: URL, site: LocalSite): Promise<Fetched | string> {
  const { baseUrl, siteFolder, drafts } = site;
  if (!baseUrl && URL.canParse(reference)) return reference;
  const path = fileURLToPath(file);
  const above = foldersAbove(path, siteFolder);
  const root = /^(.*[/\\])\.well-known[/\\]/.exec(path)?.[1] ??
    above.find((folder) => isFolder(join(folder, ".well-known")));
  // With no .well-known to mark the root, any folder above may be it. A file is missing only if all of them lack it.
  const roots = root ? [root] : baseUrl ? above : [dirname(path)];
  const base = baseUrl ?? new URL(root ? "https://site.invalid/" : "https://site.invalid/unknown/");

  let outcome: Fetched | string = UNPLACED;
  for (const candidate of roots) {
    const isNamed = siteFolder !== undefined && resolve(siteFolder) === resolve(candidate);
    const folder = new SiteFolder(isNamed ? siteFolder : relative(".", candidate) || ".", base);
    const steps = relative(candidate, path).split(sep).map(encodeURIComponent);
    const url = parseUrl(reference, folder.base.href + steps.join("/"));
    if (url && folder.holds(url)) {
      outcome = await fetchFromFolder(url, folder);
      if (outcome.state === "found") {
        const { name } = outcome.source;
        const bytes = drafts?.get(Deno.realPathSync(name)) ?? outcome.source.bytes;
        return { ...outcome, source: { ...outcome.source, bytes, url: pathToFileURL(name) } };
      }
      if (outcome.state === "unknown") return outcome;
    } else if (url && baseUrl) outcome = url.href;
  }
  return outcome;
}

/** From the file's own folder up to the one that was named, or else the current one. Nothing above that is read. */
function foldersAbove(file: string, named = "."): string[] {
  const top = resolve(named);
  const folders = [dirname(file)];
  for (let folder = folders[0]; folder !== top; folders.push(folder = dirname(folder))) {
    if (dirname(folder) === folder) return [folders[0]];
  }
  return folders;
}
