import assert from "node:assert/strict";
import * as fc from "fast-check";
import { check, manifestOf } from "../support/manifest.ts";
import { property } from "../support/property.ts";

const judged = (identity, publisher = "example.com") =>
  check(manifestOf({ identifier: `urn:air:${publisher}:a`, trustManifest: { identity } }));
const rulesOf = ({ findings }) => findings.map(({ rule }) => rule.id).sort();

Deno.test("a malformed identity that can be read as another domain is an error too", async () => {
  for (
    const identity of [
      "did:web:evil.example@example.com",
      "did:web:evil.example%40example.com",
      "did:web:evil.example%2F.example.com",
      "did:web:192.0.2.1",
      "https://example.com@example.org/",
      "https://example.com\\.example.org",
      "https://me@[2001:db8::1]/",
    ]
  ) assert.deepEqual(rulesOf(await judged(identity)), ["trust-binding", "trust-identity"], identity);
});

Deno.test("an identity of no known scheme is an error only if it shows another domain", async () => {
  for (const start of ["", "//", "dns:", "DNS:///", "wss://", "mailto:ann.lee@", " "]) {
    assert.deepEqual(rulesOf(await judged(`${start}example.org`)), ["trust-binding"], start);
    assert.deepEqual(rulesOf(await judged(`${start}example.com`)), [], start);
  }
  for (const identity of ["did:key:z6Mk", "urn:uuid:1", "Harbour Inc.", "v1.2"]) {
    assert.deepEqual(rulesOf(await judged(identity)), [], identity);
  }
});

Deno.test("a password is never taken for a host", async () => {
  assert.deepEqual(rulesOf(await judged("https://me:top.secret@example.com/")), ["trust-identity"]);
});

Deno.test("a publisher that is a public suffix does not excuse an identity outside it", async () => {
  assert.deepEqual(rulesOf(await judged("did:web:example.org", "github.io")), [
    "trust-binding",
    "trust-binding-suffix",
  ]);
});

Deno.test("a repeated key does not hide an identity of another domain", async () => {
  const own = { identity: "did:web:example.com" };
  const text = JSON.stringify(manifestOf({ displayName: "Marées", trustManifest: own }));
  for (
    const [key, first, binding] of [
      ["identity", "did:web:other.example", ["trust-binding"]],
      ["trustManifest", { identity: "did:web:other.example" }, ["trust-binding"]],
      ["identifier", "urn:air:other.example:a", ["trust-binding"]],
      ["identity", "did:web:a.example.com", []],
      ["trustManifest", null, []],
    ]
  ) {
    const result = await check(text.replace(`"${key}":`, `"${key}":${JSON.stringify(first)},"${key}":`));
    assert.deepEqual(rulesOf(result), ["json-repeated-key", ...binding], key);
  }
});

const SECOND_FAULTS = [
  ...["example.com@", "me:pw@", "example.com%40", "example.com\\@", ".", "*.", "/", " "]
    .map((text) => (parts) => ({ ...parts, host: text + parts.host })),
  ...["@example.com", "\\.example.com", "%2F.example.com", ":port", ":99999", "..", "\t", " ", "/a b", "/../a?b"]
    .map((text) => (parts) => ({ ...parts, host: parts.host + text })),
  ...[" ", "\u0001", "\u200b"].map((text) => (parts) => ({ ...parts, scheme: text + parts.scheme })),
  (parts) => ({ ...parts, scheme: parts.scheme.toUpperCase() }),
  (parts) => ({ ...parts, scheme: parts.scheme.replace("//", "") }),
];
property(
  "no second fault lets an identity of another domain pass",
  [
    fc.constantFrom("https://", "spiffe://", "did:web:"),
    fc.constantFrom("other.example", "example.com.other.example", "192.0.2.1"),
    fc.constantFrom(...SECOND_FAULTS),
    fc.constantFrom("example.com", "co.uk", "localhost"),
  ],
  async (scheme, host, fault, publisher) => {
    const parts = fault({ scheme, host });
    assert.equal((await judged(parts.scheme + parts.host, publisher)).verdict, "fail", parts.scheme + parts.host);
  },
  { runs: 500 },
);
