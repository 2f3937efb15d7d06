import { tryParse } from "../../document/json/parse.ts";
import { isObject, type JsonObject, member } from "../../document/json/value.ts";
import { isHttp, parseUrl } from "../../io/http/url.ts";
import { lossyText } from "../../io/streams.ts";
import { quote } from "../../text/phrases.ts";
import type { Inspection } from "../inspection.ts";

export const MOST_KEYS_TRIED = 8;

export type KeyLookup =
  | { url: URL; keys: JsonObject[]; reason?: undefined; fault?: undefined }
  // `fault` names the member of the header that is certainly wrong.
  | { url?: URL; keys?: undefined; reason: string; fault?: "jku" | "kid" };

/** The keys at a header's `jku` that its `kid` names. Without a `kid`, which 0.3 allows, any of them may be meant. */
export async function findKeys({ jku, kid }: JsonObject, inspection: Inspection): Promise<KeyLookup> {
  if (jku === undefined) return { reason: 'its header has no "jku", so its key cannot be found' };
  const url = typeof jku === "string" ? parseUrl(jku) : undefined;
  if (!url || !isHttp(url)) return { reason: 'its "jku" is not an absolute HTTP or HTTPS address', fault: "jku" };
  const keySet = `its key set at ${quote(url.origin + url.pathname)}`;
  const fetched = await inspection.fetch(url.href, "application/jwk-set+json, application/json");
  if (fetched.state !== "found") return { url, reason: `${keySet} is not available: ${fetched.reason}` };
  const all = keysIn(fetched.source.bytes);
  if (!all) return { url, reason: `${keySet} is not a JSON object with a "keys" array` };
  const keys = all.filter((key) => typeof kid !== "string" || key.kid === kid);
  if (keys.length === 0) {
    return { url, reason: `${keySet} has no key${typeof kid === "string" ? ` ${quote(kid)}` : ""}`, fault: "kid" };
  }
  if (keys.length > MOST_KEYS_TRIED) {
    return { url, reason: `${keySet} has more than ${MOST_KEYS_TRIED} keys that may fit` };
  }
  return { keys, url };
}

// Every signature may name the same large key set.
const keySets = new WeakMap<Uint8Array, JsonObject[] | undefined>();

function keysIn(bytes: Uint8Array): JsonObject[] | undefined {
  if (!keySets.has(bytes)) {
    const keys = member(tryParse(lossyText(bytes)), "keys");
    keySets.set(bytes, Array.isArray(keys) ? keys.filter(isObject) : undefined);
  }
  return keySets.get(bytes);
}
