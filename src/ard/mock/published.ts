import { REGISTRY_TYPE } from "../model/media_type.ts";
import { PREDECESSOR, WELL_KNOWN } from "../model/well_known.ts";
import type { Entry } from "./entry.ts";
import type { Content } from "./example_site.ts";
import { catalogFile, homePage, type HostedFile, manifestFile, robotsTxt } from "./site_pieces.ts";

const REGISTRY_IDENTIFIER = "urn:air:example.com:ard-check:mock-registry";

export function isManifestUrl({ pathname }: URL): boolean {
  return pathname === WELL_KNOWN || pathname === PREDECESSOR;
}

/** What the mock serves at this address as a publisher. */
export function publishedAt({ origin, pathname }: URL, content: Content): HostedFile | undefined {
  switch (pathname) {
    case "/":
      return homePage({ links: { ard: origin + WELL_KNOWN }, entries: content.inPage });
    case "/robots.txt":
      return robotsTxt(origin + WELL_KNOWN);
    case WELL_KNOWN:
      return manifestFile(manifestEntries(content, origin), content.root);
    case PREDECESSOR:
      return catalogFile(manifestEntries(content, origin), content.root);
    default:
      return content.files.get(pathname);
  }
}

function manifestEntries({ entries, root, catalogs = [] }: Content, origin: string): readonly Entry[] {
  // One more entry would break the signature.
  if (root?.signature !== undefined) return entries;
  // A manifest that was saved from a mock already has this entry, with an address that is out of date.
  const others = entries.filter(({ identifier }) => identifier !== REGISTRY_IDENTIFIER);
  return [...others, ...catalogs, registryEntry(origin)];
}

function registryEntry(origin: string): Entry {
  return {
    identifier: REGISTRY_IDENTIFIER,
    displayName: "Mock registry",
    type: REGISTRY_TYPE,
    url: origin,
    description: "Searches the other entries of this manifest.",
    representativeQueries: ["find an agent for a task", "which tools does this site offer"],
  };
}
