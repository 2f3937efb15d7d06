import assert from "node:assert/strict";
import { outcomeOf, statusOf } from "../support/cli.ts";
import { brief, check, entry, manifestOf } from "../support/manifest.ts";

const roots = [
  ["null", "null", /root is null/],
  ["a number", "7", /root is a number/],
  ["a bare array", [entry()], /bare array/],
  ["a single entry", entry(), /single entry/],
  ["resources", { name: "x", resources: [] }, /"resources" where ARD expects "entries"/],
  ["services", { services: {}, agents: [] }, /"agents" where/],
  ["a case slip", { Entries: [] }, /"Entries" where/],
  ["entries as an object", { entries: {} }, /entries is an object/],
  ["nothing like it", { name: "x" }, /no "entries" array/],
];
for (const [name, root, message] of roots) {
  Deno.test(`manifest-root names ${name}`, async () => {
    const result = await check(root);
    assert.deepEqual(result.findings.map(({ rule }) => rule.id), ["manifest-root"]);
    assert.match(result.findings[0].message, message);
    assert.equal(outcomeOf(result, "identifier-urn"), "not-verified");
  });
}

Deno.test("other root members are one note, and collections a warning", async () => {
  const result = await check({ generator: "1", host: {}, collections: [], ...manifestOf({}) });
  assert.deepEqual(brief(result), ["note root-members /generator", "warning root-collections /collections"]);
  assert.match(result.findings[0].message, /"generator" and "host"/);
  assert.deepEqual([result.verdict, statusOf(result, "ard/manifest")], ["pass", "passed"]);
});

Deno.test("an entry that is not an object is one error", async () => {
  for (const value of [null, "x", 1, []]) {
    assert.deepEqual(brief(await check({ entries: [value] })), ["error entry-required /entries/0"]);
  }
});

const trust = (members) => ({ trustManifest: { identity: "did:web:example.com", ...members } });
const queries = (...representativeQueries) => ({ representativeQueries });

// A row: the terms that differ from a clean entry, then each finding, with its pointer from the entry.
const entries = [
  [{}],
  [{ url: undefined, data: {}, type: "application/json" }, "note type-extension /type"],
  [{ displayName: undefined }, "error entry-required"],
  [{ displayName: "" }, "error entry-required /displayName"],
  [{ identifier: "" }, "error entry-required /identifier"],
  [{ type: "" }, "error entry-required /type"],
  [{ identifier: 7 }, "error term-type /identifier"],
  [{ identifier: undefined, id: "x" }, "error entry-required /id"],
  [{ displayName: undefined, name: "x" }, "error entry-required /name"],
  [{ displayName: undefined, display_name: "x" }, "error entry-required /display_name"],
  [{ type: undefined, mediaType: "text/html" }, "error entry-required /mediaType"],
  [{ data: {} }, "error url-or-data /data"],
  [{ url: null, data: {}, type: "application/agent-card+json" }, "error url-or-data /url"],
  [{ url: undefined }, "error url-or-data"],
  [{ url: undefined, URL: "https://example.com/" }, "error url-or-data /URL"],
  [{ url: undefined, data: "text" }, "error term-type /data"],
  [{ representativeQueries: undefined }, "warning representative-queries"],
  [queries("a"), "warning representative-queries /representativeQueries"],
  [queries(..."abcde")],
  [queries(..."abcdef"), "warning representative-queries /representativeQueries"],
  [queries("a", " "), "warning representative-queries /representativeQueries/1"],
  [queries("a", "b", "a"), "warning representative-queries /representativeQueries/2"],
  [queries(1), "error term-type /representativeQueries/0"],
  [{ representativeQueries: "a" }, "error term-type /representativeQueries"],
  [{ representativeQueries: null }, "error term-type /representativeQueries"],
  [{ capabilities: {}, tags: [null] }, "error term-type /capabilities", "error term-type /tags/0"],
  [{ description: 1, "@id": 2 }, "error term-type /description", "error term-type /@id"],
  [{ metadata: { a: "s", b: 1, c: true, d: null } }],
  [{ metadata: { "a/b~%é": [] } }, "error term-type /metadata/a~1b~0%é"],
  [{ metadata: { "\ud800": {} } }, "error term-type /metadata/\ud800"],
  [{ metadata: JSON.parse('{"__proto__": {}}') }, "error term-type /metadata/__proto__"],
  [{ "@context": 1 }, "error term-type /@context"],
  [{ "@context": "not a uri" }, "error term-type /@context"],
  [trust({ anything: [], trustSchema: { verificationMethods: ["x"] } })],
  [{ trustManifest: {} }, "error trust-manifest /trustManifest"],
  [{ trustManifest: "did:web:example.com" }, "error trust-manifest /trustManifest"],
  [trust({ attestations: [{ type: "SOC2" }] }), "error trust-manifest /trustManifest/attestations/0"],
  [
    trust({ attestations: [{ type: "SOC2", url: "https://example.com/" }] }),
    "error trust-manifest /trustManifest/attestations/0/url",
  ],
  [trust({ provenance: [{ relation: "derivedFrom" }] }), "error trust-manifest /trustManifest/provenance/0"],
  [trust({ trustSchema: { version: 1 } }), "error trust-manifest /trustManifest/trustSchema/version"],
];
for (const [changes, ...expected] of entries) {
  Deno.test(`an entry with ${Deno.inspect(changes, { breakLength: Infinity, depth: 9, compact: 9 })}`, async () => {
    const found = brief(await check(manifestOf(changes))).map((finding) => finding.replace("/entries/0", "").trim());
    assert.deepEqual(found, expected);
  });
}

Deno.test("schema failures read as sentences", async () => {
  const { findings } = await check(manifestOf({ displayName: undefined, tags: "a, b", "@context": 5 }));
  assert.deepEqual(findings.map(({ message }) => message), [
    'entry has no "displayName"',
    "tags is a string, but must be an array of strings",
    "@context is a number, but must be an absolute URI, an object or an array",
  ]);
  assert.equal(findings[1].fix, '["a", "b"]');
});

Deno.test("an @id that is no string is not offered in place of a missing identifier", async () => {
  assert.deepEqual(brief(await check(manifestOf({ "identifier": undefined, "@id": [] }))), [
    "error entry-required /entries/0",
    "error term-type /entries/0/@id",
  ]);
});

Deno.test("two queries that differ only in outer white space are the same query", async () => {
  assert.deepEqual(brief(await check(manifestOf({ representativeQueries: ["high tide", " high tide "] }))), [
    "warning representative-queries /entries/0/representativeQueries/1",
  ]);
});
