import assert from "node:assert/strict";
import { publisherOf } from "../../src/ard/model/identifier.ts";
import { assessRegistry } from "../../src/ard/registry/target.ts";
import { judge } from "../../src/engine/verdict.ts";
import { ruleIds } from "../support/cli.ts";
import { clientFor } from "../support/http.ts";
import { unverified } from "../support/registry.ts";
import { sqliteRegistry } from "../support/sqlite_registry.ts";
import { seededEntries } from "../support/sqlite_registry/entries.ts";

const RELEVANCE = /^search-(text|ranking|by-|request-forms)|^expect-/;
const ENTRIES = seededEntries(227);

async function assess(registry, options = {}) {
  await using server = await sqliteRegistry(registry);
  return judge(await assessRegistry(new URL(server.url), clientFor(server.url), { pause: async () => {}, ...options }));
}
const entriesOfPublisher = (entry) =>
  ENTRIES.filter(({ identifier }) => publisherOf(identifier) === publisherOf(entry.identifier));
const findingsOf = (result) => result.findings.map(({ rule, severity }) => `${severity} ${rule.id}`);

for (
  const [bug, finding] of [
    ["text-ignored", "error search-text"],
    ["ranking-reversed", "warning search-ranking"],
    ["half-indexed", "warning search-by-name"],
    ["names-not-indexed", "warning search-ranking"],
    ["queries-not-indexed", "warning search-by-query"],
    ["text-shuffled", "error search-text"],
    ["unranked", "warning search-ranking"],
    ["tail-not-indexed", "warning search-by-name"],
    ["first-query-only", "warning search-by-query"],
    ["raw-match", "error search-text-forms"],
    ["non-ascii-crash", "error search-text-forms"],
    ["empty-filter-crash", "error search-request-forms"],
    ["context-refused", "error search-request-forms"],
  ]
) {
  Deno.test(`${bug} gives one finding: ${finding}`, async () => {
    assert.deepEqual(findingsOf(await assess({ switches: [bug] })), [finding]);
  });
}

for (const design of ["top-k", "relative-cutoff", "collapse-publisher", "lean-results", "capped-total", "all-words"]) {
  Deno.test(`${design} draws no finding on relevance, with --expect`, async () => {
    const result = await assess({ switches: [design] }, { expected: entriesOfPublisher(ENTRIES[200]) });
    assert.deepEqual(ruleIds(result).filter((id) => RELEVANCE.test(id)), []);
  });
}

const SHARING_A_WORD = ENTRIES.map((entry) => ({ ...entry, displayName: `${entry.displayName.split(" ")[0]} Tool` }));
const TWO_QUERIES = ENTRIES.map((entry, n) => ({ ...entry, representativeQueries: [`aa${n}`, `bb${n}`] }));
// In row order, each entry with a name of its own is still ahead of most poor matches.
const NAMED_FIRST = SHARING_A_WORD.slice(0, 99).map((entry, n) => ({
  ...entry,
  displayName: n < 45 ? entry.displayName : "Tool",
  representativeQueries: undefined,
}));

for (
  const [name, registry, rule] of [
    ["ignored text without names", { switches: ["text-ignored", "lean-results", "no-list"] }, "search-text"],
    ["gaps in a small index", { switches: ["half-indexed"], entries: SHARING_A_WORD.slice(0, 30) }, "search-by-name"],
    ["gaps at the end of a large listing", { switches: ["tail-not-indexed"], size: 5000 }, "search-by-name"],
    ["only first queries indexed", { switches: ["first-query-only"], entries: TWO_QUERIES }, "search-by-query"],
    ["entries behind many poor matches", { switches: ["unranked"], entries: NAMED_FIRST }, "search-ranking"],
    ["entries ranked off the page", { switches: ["ranking-reversed"], entries: SHARING_A_WORD }, "search-ranking"],
  ]
) {
  Deno.test(`${name}: ${rule} alone reports it`, async () => {
    assert.deepEqual(ruleIds(await assess(registry)).filter((id) => RELEVANCE.test(id)), [rule]);
  });
}

Deno.test("the search profile does not pass while the effect of text is not verified", async () => {
  const result = await assess({ switches: ["text-ignored"], size: 1 });
  assert.ok(unverified(result).includes("search-text"));
  assert.notEqual(result.profiles.find(({ name }) => name === "ard/registry-search").status, "passed");
});

Deno.test("--expect names the entries that are not found, even when the whole index has gaps", async () => {
  const result = await assess({ switches: ["half-indexed"] }, { expected: ENTRIES.slice(5, 13) });
  assert.deepEqual(ruleIds(result, "warning").sort(), ["expect-current", "expect-found", "search-by-name"]);
});

Deno.test("recall says how many entries were found, and at what rank", async () => {
  const { recall, checks } = await assess({});
  assert.deepEqual(recall[0], { by: "names", tried: 6, found: 6, first: 6, medianRank: 1 });
  assert.deepEqual([recall[1].by, recall[1].found], ["queries", 4]);
  assert.ok(!checks.some(({ rule, outcome }) => rule.id.startsWith("expect-") && outcome === "passed"));
  assert.ok((await assess({ switches: ["half-indexed"] })).recall[0].found < 6);
});

const [held] = ENTRIES;
const absent = { ...held, identifier: "urn:air:example.com:absent", representativeQueries: ["polish my trombone"] };

for (
  const [name, entry, findings] of [
    ["the entry as it is", held, []],
    ["fewer tags than the registry shows", { ...held, tags: held.tags.slice(1) }, []],
    ["an absent entry", absent, ["error expect-held"]],
    ["another url", { ...held, url: "https://example.com/new" }, ["error expect-unaltered"]],
    ["another description", { ...held, description: "Newer words." }, ["warning expect-unaltered"]],
  ]
) {
  Deno.test(`--expect with ${name}`, async () => {
    const others = entriesOfPublisher(held).filter(({ identifier }) => identifier !== entry.identifier);
    const result = await assess({}, { expected: [...others, entry], maxRequests: 500 });
    assert.deepEqual(findingsOf(result), findings);
    assert.deepEqual(unverified(result).filter((id) => RELEVANCE.test(id)), []);
  });
}

Deno.test("--expect does not call an entry absent without a whole listing, and does not pass it", async () => {
  const result = await assess({ switches: ["no-list"] }, { expected: [absent] });
  assert.ok(unverified(result).includes("expect-held"));
  assert.ok(ruleIds(result, "warning").includes("expect-found"));
  assert.notEqual(result.profiles.find(({ name }) => name === "ard/registry-search").status, "passed");
});

Deno.test("the searches for a large manifest leave room in the default budget to prove an entry absent", async () => {
  assert.deepEqual(findingsOf(await assess({}, { expected: [...ENTRIES, absent] })), ["error expect-held"]);
});
