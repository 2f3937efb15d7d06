import { isCovered } from "../../artifacts/trust/coverage.ts";
import { member, type Path } from "../../document/json/value.ts";
import { attempt, IoFailure } from "../../io/failure.ts";
import { statIfThere } from "../../io/files.ts";
import type { SiteFolder } from "../../io/site_folder.ts";
import { withoutSlips } from "../model/identifier.ts";
import { CATALOG_TYPE } from "../model/media_type.ts";
import type { Remark } from "./remark.ts";
import { fileOfUrl, urlOfFile } from "./site_paths.ts";
import { readManifest, type StoredManifest } from "./stored_manifest.ts";

const DEEPEST_NESTING = 32;

/** The manifest, or a file of the folder that it leads to as a nested catalog. */
export interface Catalog extends StoredManifest {
  file: string;
  url: URL;
  listings: Listing[];
}

/** An entry in its place, which may be within an inline catalog. */
export interface Listing {
  entry: unknown;
  catalog: Catalog;
  path: Path;
  /** What its address means in the folder, whether or not that is there. */
  file?: string;
}

export function identifierOf(entry: unknown): string {
  const identifier = member(entry, "identifier");
  return typeof identifier === "string" ? withoutSlips(identifier) : "";
}

export function subjectOf(entry: unknown): string {
  return identifierOf(entry) || "an entry with no identifier";
}

export function isCatalogEntry(entry: unknown): boolean {
  return String(member(entry, "type")).startsWith(CATALOG_TYPE);
}

export function isSignedAt({ catalog, path }: Listing, ...steps: Path): boolean {
  return isCovered(catalog.value, [...path, ...steps]);
}

/** Each catalog comes after those that it lists, so the manifest is the last. `fileOf` places an entry's address. */
export async function readCatalogs(
  site: SiteFolder,
  manifest: StoredManifest & { file: string },
  fileOf: (listing: Listing) => string | undefined = ({ file }) => file,
): Promise<{ catalogs: Catalog[]; remarks: Remark[] }> {
  const catalogs: Catalog[] = [];
  const remarks: Remark[] = [];
  const seen = new Set([manifest.file]);

  async function visit(stored: StoredManifest, file: string): Promise<void> {
    const catalog: Catalog = { ...stored, file, url: urlOfFile(site, file), listings: [] };
    addListings(site, catalog, catalog.value, []);
    for (const listing of catalog.listings.filter(({ entry }) => isCatalogEntry(entry))) {
      const nested = fileOf(listing);
      if (!nested || seen.has(nested) || !statIfThere(nested)?.isFile || !site.contains(nested)) continue;
      seen.add(nested);
      const read = await attempt(readManifest(nested));
      if (read instanceof IoFailure) {
        const text = 'it cannot be read as a catalog, so what it lists is not known; "ard-check manifest" explains';
        remarks.push({ kind: "broken", subject: nested, text });
      } else if (read) await visit(read, nested);
    }
    catalogs.push(catalog);
  }
  await visit(manifest, manifest.file);
  return { catalogs, remarks };
}

function addListings(site: SiteFolder, catalog: Catalog, holder: unknown, at: Path): void {
  const entries = member(holder, "entries");
  if (!Array.isArray(entries) || at.length > 3 * DEEPEST_NESTING) return;
  for (const [index, entry] of entries.entries()) {
    const path = [...at, "entries", index];
    catalog.listings.push({ entry, catalog, path, file: fileOfUrl(site, member(entry, "url"), catalog.url) });
    if (isCatalogEntry(entry)) addListings(site, catalog, member(entry, "data"), [...path, "data"]);
  }
}
