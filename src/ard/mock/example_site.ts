import example from "../../../examples/ard.json" with { type: "json" };
import type { JsonObject } from "../../document/json/value.ts";
import { digestOf } from "../../io/digest.ts";
import { utf8 } from "../../io/streams.ts";
import type { Entry } from "./entry.ts";
import { artifactOf, type ExampleEntry, nameOf } from "./example_artifacts.ts";
import { CATALOG_VERSION, catalogEntry, catalogFile, type HostedFile } from "./site_pieces.ts";

export const EXAMPLE_ENTRIES: readonly ExampleEntry[] = example.entries;
export const ARTIFACTS_PATH = "/artifacts/";

const ROOT = { specVersion: CATALOG_VERSION, host: { displayName: "Mock publisher" } };
const IN_PAGE_ENTRIES = 2;

/** Nothing else names it, so finding it shows that the nested catalog was followed. */
const NESTED_ENTRY: ExampleEntry = {
  identifier: "urn:air:example.com:marine:moorings",
  displayName: "Mooring guide",
  type: "application/agent-skills+md",
  description: "Chooses a berth that suits a boat's length and draught.",
  representativeQueries: ["where can a twelve-metre yacht moor", "find a berth for tonight"],
  version: "1.0.0",
};

/** What the mock holds: entries, and by path the files that they point to. */
export interface Content {
  entries: readonly Entry[];
  /** The manifest's members other than `entries`. */
  root?: JsonObject;
  /** Those of the entries that the home page repeats. */
  inPage?: readonly Entry[];
  /** Entries that point to nested catalogs. The manifest has them, and the registry does not. */
  catalogs?: readonly Entry[];
  files: ReadonlyMap<string, HostedFile>;
}

/** The example entries, with every link moved to `origin` so that following one needs no network. */
export async function exampleSite(origin: string): Promise<Content> {
  const files = new Map<string, HostedFile>();
  const host = async (path: string, file: HostedFile): Promise<{ url: string; digest: string }> => {
    files.set(path, file);
    return { url: origin + path, digest: await digestOf(utf8(file.text)) };
  };

  const hostArtifact = (entry: ExampleEntry): Promise<{ url: string; digest: string }> => {
    const { path, text } = artifactOf(entry);
    return host(ARTIFACTS_PATH + path, { type: entry.type, text });
  };

  const entries = structuredClone(EXAMPLE_ENTRIES);
  for (const entry of entries) {
    if (entry.url !== undefined) Object.assign(entry, await hostArtifact(entry));
    for (const attestation of entry.trustManifest?.attestations ?? []) {
      const text = `An example that stands for the ${attestation.type} report of ${entry.displayName}.\n`;
      const path = `/attestations/${nameOf(entry)}/${attestation.type}.txt`;
      const { url, digest } = await host(path, { type: "text/plain", text });
      Object.assign(attestation, { uri: url, mediaType: "text/plain", digest });
    }
  }
  const nested = catalogFile([{ ...NESTED_ENTRY, ...await hostArtifact(NESTED_ENTRY) }]);
  const { url } = await host("/catalogs/harbour.json", nested);
  const catalogs = [catalogEntry("urn:air:example.com:ard-check:nested-catalog", url)];
  return { entries, root: ROOT, inPage: entries.slice(0, IN_PAGE_ENTRIES), catalogs, files };
}
