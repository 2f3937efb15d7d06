import assert from "node:assert/strict";
import { outcomeOf, ruleIds, statusOf } from "../support/cli.ts";
import { brief, check, manifestOf } from "../support/manifest.ts";

/** Each group maps the one finding that is owed, or "clean", to the values that owe it. */
function table(subject, toChanges, groups) {
  for (const [expected, values] of Object.entries(groups)) {
    for (const value of values) {
      Deno.test(`${subject} ${JSON.stringify(value)}: ${expected}`, async () => {
        const { findings } = await check(manifestOf(toChanges(value)));
        assert.deepEqual(findings.map(({ rule }) => rule.id), expected === "clean" ? [] : [expected]);
      });
    }
  }
}

table("publisher", (publisher) => ({ identifier: `urn:air:${publisher}:a` }), {
  "clean": ["agent.localhost", "a.test", "example.com", "3m.com", "xn--bcher-kva.example"],
  "identifier-publisher": [
    "localhost",
    "acme",
    "ACME",
    "192.0.2.1",
    "a..com",
    ".a.com",
    "a.com.",
    "-a.com",
    `${"a".repeat(64)}.com`,
  ],
  "identifier-publisher-case": ["Example.com"],
});

table("url", (url) => ({ url }), {
  "clean": [
    "https://example.com",
    "https://example.com:8443/a?b=%20#c",
    "oci://example.com/a:1",
    "https://localhost.example.com/",
  ],
  "url-absolute": [
    "",
    "/a",
    "a.json",
    "//example.com/a",
    "example.com/a",
    "https://example.com/a b",
    "https://example.com/{id}",
    "https://example.com/é",
    " https://example.com",
  ],
  "url-public": [
    "http://example.com/",
    "https://localhost/",
    "https://a.localhost/",
    "https://127.0.0.1:8080/",
    "http://[::1]/",
    "https://",
  ],
});

table("type", (type) => ({ type }), {
  "clean": ["application/ai-registry", "application/agent-skills+md", 'text/markdown;profile="urn:air:agent-skills"'],
  "type-media-type": [
    "mcp",
    "application/",
    "a/b/c",
    "*/*",
    "text/html, text/plain",
    "text/html; charset",
    " text/html",
    "text/html; a=1; a=2",
  ],
  "type-near-miss": [
    "application/mcp-server+json",
    "application/mcp-server-card",
    "application/agent-cards+json",
    "Application/AI-Catalog+json",
    "text/agent-skills+md",
    "application/agent-skills+markdown",
  ],
  "type-extension": [
    "application/ai-skill",
    "application/ai-skill+md",
    "text/markdown",
    "application/json",
    "application/vnd.oai.openapi+json;version=3.1",
    'text/plain; a="x;y"',
  ],
});

table("updatedAt", (updatedAt) => ({ updatedAt }), {
  "clean": ["2026-08-26T09:30:00Z", "2024-02-29T09:30:00.123+05:30"],
  "updated-at": [
    "",
    "yesterday",
    "2026",
    "26/08/2026",
    "2026-02-30",
    "2026-02-30T00:00:00Z",
    "2026-02-30T00:00",
    "2026-08-26T25:00:00Z",
    "1756200000",
  ],
  "updated-at-complete": [
    "2026-08-26",
    "2026-08-26T09:30:00",
    "2026-08-26T09:30:00.123456",
    "2026-08-26T09:30Z",
    "20260826T093000+0200",
  ],
});

table("@id", (id) => ({ "@id": id }), {
  "clean": ["urn:air:example.com:tools:tides", "https://example.com/tides"],
  "id-matches-identifier": ["urn:air:example.com:tools:moon", "urn:air:Example.com:tools:tides"],
});

table("terms", (terms) => terms, {
  "clean": [
    { date: "x", license: "x", id: "x", name: "x", publisher: {}, "@type": "x" },
    { version: "1", versions: [] },
    {
      "@context": ["https://agenticresourcediscovery.org/context/v1", { p: { "@id": "https://example.com/#" } }],
      "p:a": 1,
    },
    { "https://example.com/#a": 1 },
  ],
  "term-near-miss": [{ Tags: [] }, { tag: [] }, { TrustManifest: {} }, { updated_at: "" }, { descripton: "" }, {
    representativeQueries: undefined,
    representativeQuery: [],
  }],
  "context-prefix": [{ "p:a": 1 }, { "@context": { q: "https://example.com/#" }, "p:a": 1 }, { "constructor:a": 1 }],
});

table(
  "publisher and identity",
  ([publisher, identity]) => ({ identifier: `urn:air:${publisher}:a`, trustManifest: { identity } }),
  {
    "clean": [
      ["example.com", "did:web:example.com%3A8443:agents"],
      ["example.com", "spiffe://Trust.Example.com/a"],
      ["example.com", "https://example.com.:443/"],
      ["example.com", "did:web:example.com:user:a%20b#key-1"],
      ["example.com", "https://example.com/@tides?a=b"],
      ["example.com", "spiffe://example.com"],
      ["xn--bcher-kva.example", "https://bücher.example"],
      ["a.github.io", "did:web:a.github.io"],
      ["agent.localhost", "did:web:agent.localhost%3A8080"],
    ],
    "trust-identity": [
      "did:web:example.com%3Ahttp",
      "did:web:example.com%3A99999",
      "did:web:example.com:",
      "did:web:example.com:a@evil.example",
      "did:web:https://example.com",
      "did:web:.example.com",
      "did:web:",
      "DID:WEB:example.com",
      " did:web:example.com",
      "spiffe://example.com:8443/a",
      "spiffe://me@example.com/a",
      "spiffe://example.com/a?b",
      "spiffe://example.com/a/",
      "spiffe://example.com/../a",
      "spiffe://ex%61mple.com/a",
      "spiffe:example.com",
      "https://me:pw@example.com/",
      "https://exam\tple.com",
      "https://a..example.com",
      "https://*.example.com",
      "https://example.com:port",
      "https:///example.com",
      "https:example.com",
    ].map((identity) => ["example.com", identity]),
    "trust-binding-suffix": [
      ["co.uk", "did:web:a.co.uk"],
      ["github.io", "https://a.github.io"],
      ["github.io", "did:web:github.io"],
    ],
    "trust-binding-exact": [["a.example.com", "did:web:example.com"], ["a.example.co.uk", "https://b.example.co.uk"]],
    "trust-binding": [
      ["example.com", "did:web:example.org"],
      ["example.com", "https://notexample.com"],
      ["example.com", "https://example.com.example.org"],
      ["example.com", "did:web:example.org:example.com"],
      ["a.github.io", "https://b.github.io"],
      ["a.co.uk", "spiffe://b.co.uk"],
    ],
  },
);

Deno.test("a binding passes only when a sound identity was compared with a real publisher", async () => {
  const cases = [
    ["example.com", "did:web:example.com", "passed"],
    ["example.com", "did:web:me@example.com", "not-verified"],
    ["co.uk", "did:web:a.co.uk", "not-verified"],
    ["com", "did:web:example.com", "not-verified"],
  ];
  for (const [publisher, identity, outcome] of cases) {
    const result = await check(manifestOf({ identifier: `urn:air:${publisher}:a`, trustManifest: { identity } }));
    assert.equal(outcomeOf(result, "trust-binding"), outcome, identity);
  }
});

Deno.test("what cannot be checked is not verified, and never a pass", async () => {
  const trustManifest = { identity: "did:key:z6Mk", signature: "x" };
  const result = await check(manifestOf({ trustManifest, "@context": "https://example.com/context", "p:a": 1 }));
  assert.deepEqual([result.findings, statusOf(result, "ard/manifest")], [[], "passed"]);
  for (const id of ["trust-binding", "trust-signature", "context-prefix", "artifact-reachable"]) {
    assert.equal(outcomeOf(result, id), "not-verified");
  }
  assert.equal(outcomeOf(result, "updated-at"), "not-offered");
});

const versions = [
  [[undefined, undefined], "error identifier-unique /entries/1/identifier"],
  [["1", "2", "1"], "error identifier-unique /entries/2/identifier"],
  [["1", undefined], "error identifier-unique /entries/1/identifier"],
  [[undefined, "1"], "error identifier-unique /entries/1/identifier"],
  [["1", "2", "3"], "note identifier-versions /entries/1/identifier"],
];
for (const [list, expected] of versions) {
  Deno.test(`one identifier in versions ${JSON.stringify(list)}`, async () => {
    assert.deepEqual(brief(await check(manifestOf(...list.map((version) => ({ version }))))), [expected]);
  });
}

Deno.test("all other valid types make one note", async () => {
  const types = ["text/html", "application/json", "text/html"];
  const { findings } = await check(
    manifestOf(...types.map((type, n) => ({ type, identifier: `urn:air:example.com:n${n}` }))),
  );
  assert.deepEqual(findings.map(({ message }) => message), [
    `valid types outside ARD's standard list: "text/html" (2) and "application/json"`,
  ]);
});

Deno.test("an inline catalog follows the same rules, with errors lowered; other data is not read as one", async () => {
  const data = manifestOf({ identifier: "urn:ai:example.com:a" });
  const result = await check(manifestOf({ type: "application/ai-catalog+json", url: undefined, data }));
  assert.deepEqual([result.verdict, brief(result)], ["pass", [
    "warning identifier-urn /entries/0/data/entries/0/identifier",
  ]]);
  assert.deepEqual(ruleIds(await check(manifestOf({ url: undefined, data, type: "application/json" }))), []);
});
