import { CURRENT_VERSION } from "../manifest/ai_catalog/rules.ts";
import { REGISTRY_TYPE } from "../model/media_type.ts";
import { PREDECESSOR, WELL_KNOWN } from "../model/well_known.ts";
import type { Entry } from "./entry.ts";
import type { Content, HostedFile } from "./example_site.ts";

const REGISTRY_IDENTIFIER = "urn:air:example.com:ard-check:mock-registry";

export function isManifestUrl({ pathname }: URL): boolean {
  return pathname === WELL_KNOWN || pathname === PREDECESSOR;
}

/** What the mock serves at this address as a publisher. */
export function publishedAt(url: URL, { entries, files }: Content): HostedFile | undefined {
  if (!isManifestUrl(url)) return files.get(url.pathname);
  // A manifest that was saved from a mock already has this entry, with an address that is out of date.
  const others = entries.filter(({ identifier }) => identifier !== REGISTRY_IDENTIFIER);
  const manifest = { specVersion: CURRENT_VERSION, entries: [...others, registryEntry(url.origin)] };
  return { type: "application/json", text: JSON.stringify(manifest, null, 2) };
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
