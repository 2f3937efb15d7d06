import assert from "node:assert/strict";
import { mockHandler } from "../../src/ard/mock/mock.ts";
import { expectationReader } from "../../src/cli/options/expectation.ts";
import { networkTransport } from "../../src/io/http/network.ts";
import { Secrets } from "../../src/io/secrets.ts";
import { site } from "../support/http.ts";
import { assessHandler } from "../support/registry.ts";

const ENTRIES = ["tides", "ferries", "lichen", "violins", "glaciers", "pottery", "comets"].map((word) => ({
  identifier: `urn:air:example.com:Guide%2F${word}:mcp`,
  displayName: `${word} guide`,
  type: "application/mcp-server-card+json",
  url: `https://example.com/${word}.json`,
  digest: `sha256:${"a".repeat(64)}`,
  representativeQueries: [word],
}));
const [first, ...rest] = ENTRIES;
const OURS = /^expect-|^search-(identifier|by-|ranking)/;
const isSearch = (request) => new URL(request.url).pathname === "/search";

async function verdicts(handler, options = {}) {
  const { findings, checks } = await assessHandler(handler, { pause: async () => {}, ...options });
  return {
    found: findings.filter(({ rule }) => OURS.test(rule.id)).map(({ rule, severity }) => `${severity} ${rule.id}`),
    messages: findings.map(({ message }) => message),
    outcome: (id) => checks.find(({ rule }) => rule.id === id).outcome,
  };
}

Deno.test("a faithful registry passes the rules of --expect and of identifiers", async () => {
  const siblings = [first.identifier.replace("mcp", "a2a"), first.identifier.replace("%2F", "%2f")];
  const entries = [...ENTRIES, ...siblings.map((identifier) => ({ ...first, identifier }))];
  const { found, outcome } = await verdicts(mockHandler({ entries }), { expected: entries, revision: "2026-11" });
  assert.deepEqual(found, []);
  for (const id of ["expect-current", "search-identifier-kept", "search-identifier-filter"]) {
    assert.equal(outcome(id), "passed", id);
  }
});

const linked = { ...first, type: "application/ai-catalog+json" };
const stranger = { ...first, identifier: "urn:air:example.org:other" };
for (
  const [name, entries, expected, findings] of [
    ["a changed digest", ENTRIES, [{ ...first, digest: `sha256:${"b".repeat(64)}` }, ...rest], [
      "error expect-unaltered",
    ]],
    ["a digest in capitals", ENTRIES, [{ ...first, digest: `sha256:${"A".repeat(64)}` }, ...rest], []],
    ["a withdrawn entry", ENTRIES, rest, ["warning expect-current"]],
    ["another publisher's entry", [...ENTRIES, stranger], ENTRIES, []],
    ["entries that a linked catalog may hold", [linked, ...rest], [linked], []],
  ]
) {
  Deno.test(`--expect with ${name}`, async () => {
    assert.deepEqual((await verdicts(mockHandler({ entries }), { expected })).found, findings);
  });
}

for (
  const [name, respell] of Object.entries({
    "lower case": (identifier) => identifier.toLowerCase(),
    "decoded escapes": decodeURIComponent,
    "no kind": (identifier) => identifier.replace(/:mcp$/, ""),
  })
) {
  const right = mockHandler({ entries: ENTRIES });
  const wrong = mockHandler({ entries: ENTRIES.map((entry) => ({ ...entry, identifier: respell(entry.identifier) })) });
  for (const path of ["/search", "/agents", "/explore"]) {
    Deno.test(`identifiers with ${name} on ${path}`, async () => {
      const handler = (request) => (new URL(request.url).pathname === path ? wrong : right)(request);
      const { found } = await verdicts(handler, { only: new Set(["search-identifier-kept"]) });
      assert.deepEqual(found, ["warning search-identifier-kept"]);
    });
  }
  Deno.test(`identifiers with ${name} on every route are an error in 2026-11`, async () => {
    const { found } = await verdicts(wrong, { expected: ENTRIES, revision: "2026-11" });
    assert.deepEqual(found.sort(), ["error expect-held", "error search-identifier-kept"]);
  });
}

for (
  const [fault, normal] of Object.entries({
    "ignores the kind": (identifier) => identifier.split(":").slice(0, 4).join(":"),
    "compares by the general rules of URNs": (identifier) => identifier.replace("%2f", "%2F"),
  })
) {
  Deno.test(`a filter on identifier that ${fault}`, async () => {
    const right = mockHandler({ entries: ENTRIES });
    const { found, messages } = await verdicts(async (request) => {
      const body = isSearch(request) && await request.clone().json().catch(() => undefined);
      const filter = body?.query?.filter;
      if (!filter?.identifier) return right(request);
      const wanted = [filter.identifier].flat().map(normal);
      const held = ENTRIES.map(({ identifier }) => identifier);
      filter.identifier = ["none", ...held.filter((identifier) => wanted.includes(normal(identifier)))];
      return right(new Request(request.url, { method: "POST", headers: request.headers, body: JSON.stringify(body) }));
    });
    assert.deepEqual(found, ["warning search-identifier-filter"]);
    assert.ok(messages.includes(`a filter on identifier ${fault}`));
  });
}

for (
  const [name, stale, rule] of [
    ["lacks new entries", ENTRIES.slice(4), "warning expect-found"],
    ["has an old url", [{ ...first, url: "https://example.com/old" }, ...rest], "error expect-unaltered"],
    [
      "has a withdrawn entry",
      [...ENTRIES, { ...first, identifier: "urn:air:example.com:gone" }],
      "warning expect-current",
    ],
  ]
) {
  Deno.test(`a search that ${name} is at fault only if it does not catch up`, async () => {
    const [current, old] = [ENTRIES, stale].map((entries) => mockHandler({ entries }));
    let isLate = true;
    const handler = (request) => (isLate && isSearch(request) ? old : current)(request);
    const only = new Set(["expect-found", "expect-unaltered", "expect-current", "search-by-name"]);
    assert.ok((await verdicts(handler, { expected: ENTRIES, only })).found.includes(rule));
    const pause = () => Promise.resolve(void (isLate = false));
    assert.deepEqual((await verdicts(handler, { expected: ENTRIES, only, pause })).found, []);
  });
}

async function expectedAt(routes) {
  await using server = await site(routes);
  const http = { transport: networkTransport, headers: [], timeoutSeconds: 5, secrets: new Secrets() };
  return (await (await expectationReader(server.url))(http)).entries.map(({ identifier }) => identifier);
}

Deno.test("an origin leads to the site's entries, those of inline catalogs included", async () => {
  const catalog = { identifier: "urn:air:example.com:all", type: linked.type, data: { entries: [first] } };
  const old = { "/.well-known/ai-catalog.json": { entries: [stranger] } };
  assert.deepEqual(await expectedAt({ ...old, "/.well-known/ard.json": { entries: [catalog] } }), [
    catalog.identifier,
    first.identifier,
  ]);
  assert.deepEqual(await expectedAt(old), [stranger.identifier]);
  const page = '<html><head><link rel="ard" href="/m.json"></head></html>';
  assert.deepEqual(await expectedAt({ "/": page, "/m.json": { entries: [first] } }), [first.identifier]);
  assert.deepEqual(await expectedAt({ "/": { entries: [first] } }), [first.identifier]);
  await assert.rejects(expectedAt({ ...old, "/": page }), /cannot be read/);
  await assert.rejects(expectedAt({}), /publishes no manifest/);
});
