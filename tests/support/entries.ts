import * as fc from "fast-check";
import { entry } from "./manifest.ts";
import { soup } from "./property.ts";

const junk = fc.constantFrom(undefined, null, true, 0, 1.5, "", "text", [], ["a", "b"], [1], {}, { a: "b" }, { a: [] });
const mostly = (good) => fc.oneof({ weight: 3, arbitrary: good }, junk);
const text = mostly(fc.constant("text"));
const uri = mostly(fc.oneof(
  fc.constantFrom("https://example.com/a", "urn:a:b", "/a"),
  soup(["https:", "//", "example.com", "/", ":80", "?", "#", "%20", "%", "@", "[::1]", " ", "a"], 7),
  soup(["/", "a", "?", "#", "%2f", "%", ":", "@", "[", "|", "~"], 6).map((tail) => `https://example.com${tail}`),
));
const objectOf = (model) =>
  mostly(fc.record(model, { requiredKeys: Object.keys(model).slice(0, 2), noNullPrototype: true }));
const listOf = (item) => mostly(fc.array(item, { maxLength: 2 }));

const TERMS = {
  "identifier": mostly(
    soup([":", ":", "a", "b.c", "/", "%2F", "%", "~", " "], 6).map((tail) => `urn:air:example.com:a${tail}`),
  ),
  "displayName": text,
  "type": text,
  "url": uri,
  "data": junk,
  "@context": uri,
  "@id": text,
  "description": text,
  "version": text,
  "updatedAt": mostly(
    fc.constantFrom(
      ...["2026-08-26", "2026-02-30"].flatMap((day) => [day, `${day}T09:30:00Z`, `${day}T24:30:00+01:00`]),
      "2026-08-26T09:30:00",
    ),
  ),
  "representativeQueries": listOf(text),
  "capabilities": listOf(text),
  "tags": listOf(text),
  "metadata": objectOf({ a: junk }),
  "unknown": junk,
  "trustManifest": objectOf({
    identity: text,
    identityType: text,
    signature: text,
    trustSchema: objectOf({ identifier: text, version: text, governanceUri: uri, verificationMethods: listOf(text) }),
    attestations: listOf(objectOf({ type: text, uri, mediaType: text, digest: text })),
    provenance: listOf(objectOf({ relation: text, sourceId: text, sourceDigest: text })),
  }),
};

const change = fc.oneof(
  ...Object.entries(TERMS).map(([term, values]) => {
    return {
      weight: ["trustManifest", "url", "identifier"].includes(term) ? 4 : 1,
      arbitrary: values.map((value) => [term, value]),
    };
  }),
);

/** A clean entry with a term or two changed, so that about as many are accepted as rejected. */
export const anyEntry = fc.array(change, { minLength: 1, maxLength: 2 })
  .map((changes) => JSON.parse(JSON.stringify(entry(Object.fromEntries(changes)))));
