import { member } from "../../document/json/value.ts";
import { statIfThere } from "../../io/files.ts";
import { isHttp, isLoopbackHost, parseUrl } from "../../io/http/url.ts";
import type { SiteFolder } from "../../io/site_folder.ts";
import { publisherOf } from "../model/identifier.ts";
import { identifierOf, type Listing } from "./catalogs.ts";
import { formerBaseOf, movedArtifactOf } from "./moved_entries.ts";
import { pairAcrossHosts } from "./moved_files.ts";
import { LOCAL_PUBLISHER } from "./naming.ts";
import type { SiteArtifact } from "./site_artifacts.ts";

export function addressOf({ entry, catalog }: Listing): URL | undefined {
  const written = member(entry, "url");
  const url = typeof written === "string" ? parseUrl(written.trim(), catalog.url) : undefined;
  return url && isHttp(url) ? url : undefined;
}

/**
 * The address that the site had when its entries were written, if that was another. It must explain more of the
 * folder's files than the present address does: a few that match may be copies of another site's. `savedBase` is
 * the configuration's address, below which an entry may mean a file at another path too.
 */
export function findFormerBase(
  site: SiteFolder,
  listings: Listing[],
  artifacts: SiteArtifact[],
  publisher: string,
  savedBase?: URL,
): URL | undefined {
  const artifactAt = new Map<string | undefined, SiteArtifact>(artifacts.map((each) => [each.file, each]));
  const present = listings.filter(({ file }) => file && statIfThere(file)?.isFile);
  const listedFiles = new Set(present.map(({ file }) => file));
  const votes = new Map<string, number>();
  const vote = ({ href }: URL) => votes.set(href, (votes.get(href) ?? 0) + 1);
  const belowSavedBase: Listing[] = [];
  for (const listing of listings) {
    const { entry, file } = listing;
    const url = addressOf(listing);
    if (!url) continue;
    // It may differ in its scheme, or by "www.".
    if (listedFiles.has(file)) vote(new URL(site.base.pathname, url.origin));
    else {
      const artifact = movedArtifactOf(site, entry, artifactAt);
      // Under the site's own publisher, another host may be meant, such as that of a CDN.
      const isElsewhere = publisherIn(entry) === publisher && !isLoopbackHost(url.hostname) &&
        bare(url.hostname) !== bare(site.base.hostname);
      if (artifact && !listedFiles.has(artifact.file) && !isElsewhere) vote(formerBaseOf(site, entry, artifact));
      else if (!file && !isElsewhere && savedBase && url.href.startsWith(savedBase.href)) belowSavedBase.push(listing);
    }
  }
  const unlisted = artifacts.filter(({ file }) => !listedFiles.has(file));
  pairAcrossHosts(belowSavedBase, unlisted).forEach(() => vote(savedBase!));
  const [best] = [...votes].sort((a, b) => b[1] - a[1]);
  if (!best) return undefined;
  const former = new URL(best[0]);
  // Against another host, an endpoint on this one shows as well as a file that the site was here already.
  const forPresent = former.origin === site.base.origin
    ? votes.get(site.base.href) ?? 0
    : listings.filter(({ entry }) => parseUrl(String(member(entry, "url")))?.origin === site.base.origin).length;
  return best[1] > forPresent ? former : undefined;
}

/** Where a file that was below the former address is now. */
export function addressAfterMove(site: SiteFolder, listing: Listing, formerBase?: URL): URL | undefined {
  return urlAfterMove(site, addressOf(listing), formerBase);
}

export function urlAfterMove(site: SiteFolder, url?: URL, formerBase?: URL): URL | undefined {
  const href = url?.href;
  if (!formerBase || !href?.startsWith(formerBase.href)) return undefined;
  const isAtNewBase = href.startsWith(site.base.href) && site.base.href.length > formerBase.href.length;
  return isAtNewBase ? undefined : new URL(`./${href.slice(formerBase.href.length)}`, site.base);
}

/** A publisher that was only the former host follows the site. One that the owner chose stays. */
export function identifierAfterMove(entry: unknown, formerBase: URL, publisher: string): string | undefined {
  const stated = publisherIn(entry);
  if (!stated || publisher === LOCAL_PUBLISHER || stated === publisher) return undefined;
  if (stated !== LOCAL_PUBLISHER && bare(stated) !== bare(formerBase.hostname)) return undefined;
  return identifierOf(entry).replace(/^(urn:air:)[^:]+/, `$1${publisher}`);
}

function publisherIn(entry: unknown): string | undefined {
  return publisherOf(identifierOf(entry))?.toLowerCase();
}

function bare(host: string): string {
  return host.replace(/^www\./, "");
}
