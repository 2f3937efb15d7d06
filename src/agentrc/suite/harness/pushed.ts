import { tryParse } from "../../../document/json/parse.ts";
import { member } from "../../../document/json/value.ts";
import { digestOf } from "../../../io/digest.ts";
import { type Bytes, lossyText } from "../../../io/streams.ts";
import type { LoopbackRegistry } from "./oci_registry.ts";
import { fail } from "./trial.ts";

/** What a tag leads to. Upstream leaves the layout open: an image manifest, an artifact manifest or an index. */
export interface Pushed {
  /** Of the tagged manifest, and of every manifest below it. */
  digests: string[];
  /** Those manifests, and the blobs that they name. */
  parts: Bytes[];
}

export async function pushedTo(registry: LoopbackRegistry, repository: string, tag: string): Promise<Pushed> {
  const tagged = registry.manifests.get(`${repository}/${tag}`) ??
    fail("push reports success, but nothing arrived", "a manifest in the registry", "none");
  const named = (kind: "blobs" | "manifests", descriptor: unknown): Bytes => {
    const stored = registry[kind].get(`${repository}/${member(descriptor, "digest")}`);
    return stored && stored.bytes.length === member(descriptor, "size") ? stored.bytes : fail(
      "the manifest names content that was not pushed",
      "content of that digest and size",
      JSON.stringify(descriptor),
    );
  };
  // Iterating a set also visits what is added on the way.
  const manifests = new Set([tagged.bytes]);
  const blobs: Bytes[] = [];
  for (const bytes of manifests) {
    const manifest = tryParse(lossyText(bytes));
    const descriptors = (...keys: string[]): unknown[] => keys.flatMap((key) => member(manifest, key) ?? []);
    for (const descriptor of descriptors("manifests")) manifests.add(named("manifests", descriptor));
    blobs.push(...descriptors("config", "layers", "blobs").map((descriptor) => named("blobs", descriptor)));
  }
  return {
    digests: await Promise.all([...manifests].map((bytes) => digestOf(bytes))),
    parts: [...manifests, ...blobs],
  };
}
