import assert from "node:assert/strict";
import { changeReply, changeRequest, intercept } from "../../src/ard/mock/faults/fault.ts";
import { mockHandler } from "../../src/ard/mock/mock.ts";
import { outcomeOf, ruleIds } from "../support/cli.ts";
import { assessHandler, assessMock, manyEntries } from "../support/registry.ts";

const rulesOf = (result) => [...new Set([...ruleIds(result, "error"), ...ruleIds(result, "warning")])].sort();

/** Entries that were updated in batches of four. */
function dated(size) {
  return manyEntries(size).map((entry, n) => ({
    ...entry,
    updatedAt: new Date(Date.UTC(2024, 0, 1 + 5 * (n >> 2))).toISOString(),
  }));
}

const onList = (change) => changeReply(["list"], change);
const onFacets = (change) =>
  changeReply(
    ["explore"],
    ({ facets }, asked) => asked.resultType.facets.forEach((request) => change(facets[request.field], request, asked)),
  );

/** A cursor that holds the last date alone, and so passes over the entries that share it. */
const cursorOnDate = (next) => {
  const lastDates = new Map();
  return onList((reply, { orderBy, pageToken }) => {
    if (orderBy !== "updatedAt DESC") return;
    const last = reply.entries.at(-1)?.updatedAt;
    reply.entries = reply.entries.filter(({ updatedAt }) => updatedAt !== lastDates.get(pageToken));
    if (reply.pageToken) lastDates.set(reply.pageToken, last);
  })(next);
};

const FAULTS = [
  ["a cursor passes over entries that tie", "list-paging", cursorOnDate],
  [
    "later pages lose an entry under orderBy",
    "list-paging",
    onList(({ entries }, { orderBy, pageToken }) => orderBy && pageToken && entries.shift()),
  ],
  [
    "later pages lose an entry under orderBy and a filter together",
    "list-paging",
    onList(({ entries }, { orderBy, filter, pageToken }) => orderBy && filter && pageToken && entries.shift()),
  ],
  [
    "a listing without pageSize has no token",
    "list-paging",
    onList((reply, { pageSize }) => pageSize || delete reply.pageToken),
  ],
  [
    "total ignores the filter",
    "list-total",
    onList(async (reply, _, ask) => reply.total = (await (await ask({})).json()).total),
    [60],
  ],
  [
    "a filter on the publisher matches nothing",
    "list-filter",
    changeRequest(["list"], (asked) => asked.filter &&= asked.filter.replace("publisherId = '", "publisherId = 'x")),
  ],
  [
    "only the first value of a list filter counts",
    "list-filter",
    changeRequest(["list"], (asked) => asked.filter &&= asked.filter.replace(/,[^']*/, "")),
    [60],
  ],
  [
    "minCount drops the bucket that equals it",
    "explore-min-count",
    onFacets((facet, { minCount }) => facet.buckets = facet.buckets.filter(({ count }) => count !== minCount)),
  ],
  [
    "otherCount ignores the filter",
    "explore-counts",
    onFacets((facet, { limit }, { query }) => limit === 1 && query?.filter && (facet.otherCount = 999)),
  ],
  [
    "explore wants all the tags of a filter",
    "explore-filter",
    onFacets((facet, _, { query }) => query?.filter?.tags?.length > 1 && (facet.buckets = [])),
  ],
  [
    "explore drops the text when there is a filter",
    "explore-cutoff",
    changeRequest(["explore"], ({ query }) => query?.filter && delete query.text),
    [60],
  ],
];
for (const [name, rule, fault, sizes = [60, 250]] of FAULTS) {
  Deno.test(`${name}: caught as ${rule} alone`, async () => {
    for (const size of sizes) {
      assert.deepEqual(rulesOf(await assessMock({ entries: dated(size), faults: [fault] })), [rule], `${size}`);
    }
  });
}

/** Each route answers from the entries that `entriesFor` gives it at that moment. */
function byRoute(entriesFor) {
  const handlers = new Map();
  return (request) => {
    const entries = entriesFor(new URL(request.url).pathname.slice(1));
    if (!handlers.has(entries)) handlers.set(entries, mockHandler({ entries }));
    return handlers.get(entries)(request);
  };
}

Deno.test("entries that only search has, or only search lacks, are not blamed on explore", async () => {
  const all = dated(60);
  const some = all.filter((_, n) => n % 7 !== 0);
  for (const [searched, others] of [[all, some], [some, all]]) {
    const rules = rulesOf(await assessHandler(byRoute((route) => route === "search" ? searched : others)));
    assert.ok(rules.length > 0 && rules.every((id) => id.startsWith("search-")), rules.join());
  }
});

Deno.test("a search that drops its last result is not blamed on explore", async () => {
  const dropsLast = intercept(["search"], async (asked, ask) => {
    const response = await ask(asked);
    if (!response.ok || asked.query.filter) return response;
    const reply = await response.json();
    return Response.json({ ...reply, results: reply.pageToken ? reply.results : reply.results.slice(0, -1) });
  });
  const result = await assessMock({ entries: dated(60), faults: [dropsLast] });
  assert.ok(rulesOf(result).includes("search-agreement") && !rulesOf(result).includes("explore-cutoff"));
});

Deno.test("search and explore may lag the listing by ten seconds", async () => {
  const all = dated(40);
  const changes = {
    "two entries added": [all.slice(0, -2), all],
    "most entries added": [all.slice(0, 10), all],
    "entries withdrawn": [all, all.slice(3)],
    "an entry retagged": [all, all.with(0, { ...all[0], tags: ["retagged"] })],
  };
  for (const [name, [before, after]] of Object.entries(changes)) {
    let waited = 0;
    const pause = (milliseconds) => Promise.resolve(void (waited += milliseconds));
    const handler = byRoute((route) => route === "agents" || waited > 10_000 ? after : before);
    assert.deepEqual(ruleIds(await assessHandler(handler, { pause }), "error"), [], name);
  }
});

Deno.test("counts that stay behind fail, or only warn when recent entries explain them", async () => {
  const old = dated(40);
  for (const [updatedAt, severity] of [["2024-01-01T00:00:00Z", "error"], [new Date().toISOString(), "warning"]]) {
    const listed = [...old, { ...old[0], identifier: `${old[0].identifier}-new`, updatedAt }];
    const result = await assessHandler(byRoute((route) => route === "explore" ? old : listed));
    assert.equal(result.findings.find(({ rule }) => rule.id === "explore-counts").severity, severity);
  }
});

Deno.test("a correct registry passes each relation, and is not waited for", async () => {
  const result = await assessMock({ entries: dated(60) }, { pause: () => assert.fail("waited") });
  for (const id of ["list-paging", "list-order-by", "list-filter", "search-agreement", "explore-cutoff"]) {
    assert.equal(outcomeOf(result, id), "passed", id);
  }
});
