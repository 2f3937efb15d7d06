import { posix } from "node:path";
import { type JsonObject, member } from "../../../document/json/value.ts";
import { digestOf } from "../../../io/digest.ts";
import { parseUrl } from "../../../io/http/url.ts";
import type { SiteFolder } from "../../../io/site_folder.ts";
import { utf8 } from "../../../io/streams.ts";
import { urlAfterMove } from "../former_base.ts";
import { fileOfUrl, urlOfFile } from "../site_paths.ts";
import type { Offer } from "./offers.ts";
import { indexFileOf, indexFolderOf } from "./places.ts";

/** Holds a hash of the description as init copied it. One that has another hash is the owner's wording. */
const COPY_MARK = "x-copied-description";

export function fileOfListing(site: SiteFolder, listing: unknown): string | undefined {
  return fileOfUrl(site, member(listing, "url"), urlOfFile(site, indexFileOf(site)));
}

/** A listing's address on a site that has moved. One that is relative to the index moves by itself. */
export function listedUrlAfterMove(site: SiteFolder, { url }: JsonObject, formerBase?: URL): string | undefined {
  if (typeof url !== "string" || !formerBase) return undefined;
  if (!/^\/(?!\/)/.test(url)) return urlAfterMove(site, parseUrl(url), formerBase)?.href;
  return urlAfterMove(site, parseUrl(url, formerBase), formerBase)?.href.slice(site.base.origin.length);
}

/** The mark of the description that a listing's skill had, even if the owner has reworded the listing. */
export async function markOfListing(listing: JsonObject): Promise<unknown> {
  return listing[COPY_MARK] ?? await markOf(String(listing.description).trim());
}

/** The members that an offer's listing must have, given what the index `stated` of it. */
export async function listingFor(site: SiteFolder, offer: Offer, stated?: JsonObject): Promise<JsonObject> {
  const { source: { facts }, type, file, digest } = offer;
  const url = fileOfListing(site, stated) === file ? stated!.url : relativeUrlOf(site, file);
  const written = stated?.description;
  if (typeof written === "string" && written.trim() && stated![COPY_MARK] !== await markOf(written)) {
    return { name: facts.name, type, description: written, url, digest };
  }
  const description = facts.description?.trim() ?? "";
  return { name: facts.name, type, description, url, digest, [COPY_MARK]: await markOf(description) };
}

/** It stays true on any host and under any path. */
function relativeUrlOf(site: SiteFolder, file: string): string {
  return posix.relative(urlOfFile(site, indexFolderOf(site)).pathname, urlOfFile(site, file).pathname);
}

export async function markOf(description: string): Promise<string> {
  return (await digestOf(utf8(description))).slice(-8);
}
