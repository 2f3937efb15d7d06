import assert from "node:assert/strict";
import { changeReply } from "../../src/ard/mock/faults/fault.ts";
import { readPage } from "../../src/ard/registry/client/paged_reply.ts";
import { ReplyLog } from "../../src/ard/registry/client/reply_log.ts";
import { checkReplyShape } from "../../src/ard/registry/client/reply_shape.ts";
import { REGISTRY_RULES } from "../../src/ard/registry/rules.ts";
import { Recorder } from "../../src/engine/recorder.ts";
import { ruleIds } from "../support/cli.ts";
import { assessMock } from "../support/registry.ts";

const entry = (name, terms = {}) => ({ identifier: `urn:air:example.com:${name}`, ...terms });
const search = (filter, results, request = {}, reply = {}) => [
  "search",
  { query: { text: "tides", filter }, federation: "none", ...request },
  { results, ...reply },
];
const list = (request, items, reply = {}) => ["list", request, { items, ...reply }];
const named = (...names) => names.map((displayName, at) => entry(`${at}-${displayName.length}`, { displayName }));

async function review(answers) {
  const recorder = new Recorder("registry", []);
  const log = new ReplyLog(recorder);
  for (const [route, request, json] of answers) {
    log.add(route, request, readPage(route, { status: 200, json, curl: `curl ${JSON.stringify(request)}` }));
  }
  await log.review();
  const { findings, checks } = recorder.observations();
  return {
    broken: findings.filter(({ severity }) => severity !== "note").map(({ rule }) => rule.id),
    outcomeOf: (id) => checks.find(({ rule }) => rule.id === id)?.outcome,
  };
}

const sea = entry("sea", { type: "a/b", tags: ["sea"] });
const land = entry("land", { type: "c/d", tags: ["land"] });
const air = entry("air", { type: "a/b", tags: ["air"] });
const bare = ({ identifier }) => ({ identifier });
const honoured = search({ type: ["a/b"] }, [sea]);
const both = { type: ["a/b"], tags: ["sea"] };
const trusting = (identity) => entry("sea", { trustManifest: { identity } });
const referring = (url) => search(undefined, [], { federation: "referrals" }, { referrals: [{ url }] });
const scoredPages = (last, next) => [
  search(undefined, [entry("a", { score: last })], {}, { pageToken: "2" }),
  search(undefined, [entry("b", { score: next })], { pageToken: "2" }),
];
const sortedPages = (first, second) => [
  list({ orderBy: "displayName" }, named(...first), { pageToken: "2" }),
  list({ orderBy: "displayName", pageToken: "2" }, named(...second)),
];

/** Each is a name, the one rule that is broken or null, and the replies of a run. */
const RUNS = [
  ["a value in another case", null, search({ tags: ["SEA"] }, [sea])],
  ["every filter ignored", "search-filter", search({ type: ["a/b"] }, [land]), search(both, [land])],
  ["a filter lost upstream", "search-filter", honoured, search({ tags: "sea" }, [land], { federation: "auto" })],
  ["a filter lost on page two", "search-filter", search(both, [sea]), search(both, [land], { pageToken: "2" })],
  ["the second key ignored", "search-filter-and", honoured, search(both, [sea, air])],
  ["a bare string ignored", "search-filter-string", honoured, search({ type: "a/b" }, [land])],
  ["another publisher", "search-filter-publisher", honoured, search({ publisher: ["example.org"] }, [sea])],
  [
    "tags that only the listing shows",
    "search-filter",
    search({ tags: ["sea"] }, [land, air].map(bare)),
    list({}, [land, air]),
  ],
  ["one entry edited since it was listed", null, list({}, [land]), search({ tags: ["sea"] }, [bare(land)])],
  ["a list filter ignored", "list-filter", list({ filter: "type = 'a/b' AND publisherId = 'example.org'" }, [sea])],
  ["a list filter of two values", null, list({ filter: "type = 'a/b,c/d'" }, [sea, land])],
  [
    "an old entry after a date",
    "list-filter",
    list({ filter: "updatedAfter > '2026-01-01'" }, [entry("a", { updatedAt: "2025-01-01T00:00:00Z" })]),
  ],
  ["a repeated entry", "search-paging", search(undefined, [9, 8].map((score) => entry("a", { version: "1", score })))],
  ["a repeat that the listing shows once", "search-paging", search(undefined, [sea, sea]), list({}, [sea])],
  ["bare versions", null, search(undefined, [sea, sea]), list({}, ["1", "2"].map((version) => ({ ...sea, version })))],
  [
    "copies from two sources",
    null,
    search(undefined, ["a:", "b:"].map((source) => entry("a", { version: "1", source }))),
  ],
  ["names out of order", "list-order-by", list({ orderBy: "displayName DESC" }, named("Alpha", "Beta"))],
  ["names in byte order", null, list({ orderBy: "displayName" }, named("Zeta", "alpha", "Émile"))],
  ["names in a dictionary's order", null, list({ orderBy: "displayName" }, named("ab", "A c", "Émile", "v2", "v10"))],
  ["each page sorted alone", "list-order-by", ...sortedPages(["b", "d"], ["aa", "cc"])],
  ["pages sorted together", null, ...sortedPages(["a", "b"], ["cc", "dd"])],
  ["each page scored alone", "search-score-order", ...scoredPages(40, 100)],
  ["scores that jitter", null, ...scoredPages(40, 43)],
  ["a foreign identity", "search-term-value", search(undefined, [trusting("did:web:example.org")])],
  ["a foreign identity in the listing", "list-term-value", list({}, [trusting("spiffe://example.org/a")])],
  [
    "identities of the publisher, or of no domain",
    null,
    list({}, [trusting("https://id.example.com")]),
    list({}, [trusting("did:key:z6Mk")]),
  ],
  ["a referral to a base URL", "search-referral", referring("https://example.org/api")],
  ["a referral to an endpoint", null, referring("https://example.org/api/search?tenant=1")],
];

for (const [name, rule, ...answers] of RUNS) {
  Deno.test(`${name}: ${rule ?? "no finding"}`, async () => {
    assert.deepEqual((await review(answers)).broken, rule ? [rule] : []);
  });
}

Deno.test("a rule passes only on a reply that could have broken it", async () => {
  const idle = await review([list({ orderBy: "displayName" }, named("Alpha"))]);
  const tried = await review([list({ orderBy: "displayName" }, named("Alpha", "Beta"), { pageToken: "2" })]);
  for (const id of ["list-order-by", "list-page-bounds"]) {
    assert.deepEqual([idle.outcomeOf(id), tried.outcomeOf(id)], [undefined, "passed"], id);
  }
});

Deno.test("a repeat that may be versions leaves paging not verified", async () => {
  assert.equal((await review([search(undefined, [sea, sea])])).outcomeOf("search-paging"), "not-verified");
});

Deno.test("only offering search and giving identifiers are labelled MUST", () => {
  const labelled = REGISTRY_RULES.filter(({ spec }) => spec.includes("MUST")).map(({ id }) => id);
  const others = labelled.filter((id) => !/^(registry-reachable|search-accepts)$|identifier|^expect-/.test(id));
  assert.deepEqual(others, []);
  assert.ok(labelled.includes("search-identifier"));
});

Deno.test("a run finds a repeat that only federated replies hold", async () => {
  const repeatFirst = changeReply(["search"], ({ entries }, { federation, pageSize = 10 }) => {
    if (federation === "referrals" && entries.length > 0 && entries.length < pageSize) entries.unshift(entries[0]);
  });
  const { findings } = await assessMock({ faults: [repeatFirst] });
  assert.ok(findings.some(({ message }) => message === "a page holds the same entry more than once"));
  assert.deepEqual([...new Set(ruleIds({ findings }, "error"))], ["search-paging"]);
});

Deno.test("an identifier that is too long to validate is a fault of the reply, and no crash", () => {
  const recorder = new Recorder("registry", []);
  const json = { results: [entry("sound"), entry("a:".repeat(7e6) + "a")] };
  const exchange = { status: 200, contentType: "application/json", json, curl: "curl" };
  assert.equal(checkReplyShape("search", exchange, recorder), false);
  assert.match(recorder.observations().findings[0].message, /too long a value/);
});
