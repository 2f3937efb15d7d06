import assert from "node:assert/strict";
import { ApiError } from "../../src/ard/mock/api_error.ts";
import { parseListFilter, sortedBy } from "../../src/ard/mock/list_options.ts";
import { EXAMPLE_ENTRIES, mockHandler } from "../../src/ard/mock/mock.ts";
import { property, soup } from "../support/property.ts";

const mock = mockHandler();
const send = (path, body) =>
  mock(new Request(`http://127.0.0.1${path}`, body && { method: "POST", body: JSON.stringify(body) }));
const ask = async (path, body) => (await send(path, body)).json();
const names = (items) => items.map(({ identifier }) => identifier.split(":").at(-1));
const GEO = "https://example.com/vocabulary/geo#";

Deno.test("search ranks the best match first, and cuts off what shares no word", async () => {
  const { results } = await ask("/search", { query: { text: "the high tides" } });
  assert.deepEqual(names(results), ["tides", "catalogue"]);
  assert.ok(results[0].score > results[1].score);
  assert.deepEqual((await ask("/search", { query: { text: "zzz" } })).results, []);
});

const filters = [
  [{ tags: "marine" }, ["ferries", "tides"]],
  [{ tags: ["health", "finance"], "metadata.tier": ["free"] }, ["air-quality", "exchange-rates"]],
  [{ publisher: ["example.org"], type: ["application/agent-skills+md"] }, ["citations"]],
  [{ "trustManifest.attestations.type": ["SOC2-Type2"] }, ["invoices"]],
  [{ "data.skills.id": ["build-list"] }, ["packing"]],
  [{ "g:coast": ["atlantic", "mediterranean"] }, ["ferries", "tides"], { g: GEO }],
  [{ [`${GEO}coast`]: "atlantic" }, ["tides"]],
  [{ "geo:coast": "atlantic" }, [], { geo: "https://example.org/other#" }],
  [{ "ard:mediaType": "application/agent-skills+md", tags: "books" }, ["citations"], {
    ard: "https://agenticresourcediscovery.org/ns#",
  }],
  [{ "constructor.name": "Object" }, []],
];
for (const [filter, expected, context] of filters) {
  Deno.test(`the mock filters by ${JSON.stringify(filter)}`, async () => {
    const { results } = await ask("/search", { query: { text: "example", filter, "@context": context } });
    assert.deepEqual(names(results).sort(), expected);
  });
}

Deno.test("a page token works only for the question that it came with", async () => {
  const query = { text: "example" };
  const { pageToken } = await ask("/search", { query });
  assert.equal((await ask("/search", { query, pageToken })).results.length, 2);
  assert.equal((await send("/search", { query: { text: "tide" }, pageToken })).status, 400);
});

Deno.test("facets count entries, with limit, minCount and otherCount", async () => {
  const { facets } = await ask("/api/explore", {
    resultType: { facets: [{ field: "publisher", limit: 1 }, { field: "tags", minCount: 4 }] },
  });
  assert.deepEqual(facets, {
    publisher: { buckets: [{ value: "example.com", count: 5 }], otherCount: 7 },
    tags: { buckets: [{ value: "travel", count: 4 }] },
  });
});

const listings = [
  [{ filter: "displayName = 'TIDE'" }, ["tides"]],
  [{ filter: `type = "a/b, application/agent-skills+md" and publisherId = 'example.com,example.net'` }, [
    "release-notes",
    "code-review",
  ]],
  [{ filter: "updatedAfter > '2026-11-01'", orderBy: "updatedAt DESC" }, ["air-quality", "rail"]],
  [{ filter: "displayName = 'it''s AND more'" }, []],
  [{ orderBy: "displayName", pageSize: 2 }, ["air-quality", "citations"]],
];
for (const [parameters, expected] of listings) {
  Deno.test(`the mock lists ${JSON.stringify(parameters)}`, async () => {
    assert.deepEqual(names((await ask(`/agents?${new URLSearchParams(parameters)}`)).items), expected);
  });
}

const refusals = [
  ["/search", { query: {} }, 400, /query has no "text"/],
  ["/search", { query: { text: "a", filter: { tags: [1] } } }, 400, /query.filter.tags\[0\] is a number/],
  ["/search", { query: { text: "a" }, pageSize: 0.5 }, 400, /pageSize is 0.5/],
  ["/explore", [], 400, /the request is an array/],
  ["/agents?filter=colour='red'", undefined, 400, /"colour" is not one of/],
  ["/agents?filter=type='a' AND", undefined, 400, /expected field/],
  ["/agents?filter=updatedAfter>'soon'", undefined, 400, /not an ISO 8601/],
  ["/agents?orderBy=score", undefined, 400, /orderBy/],
  ["/agents?pageSize=-1", undefined, 400, /pageSize/],
  ["/agents/urn:air:example.com:a", undefined, 404, /no route/],
  ["/search", undefined, 405, /use POST/],
];
for (const [path, body, status, message] of refusals) {
  Deno.test(`the mock answers ${status} to ${path} ${JSON.stringify(body) ?? ""}`, async () => {
    const response = await send(path, body);
    const error = await response.json();
    assert.deepEqual([response.status, error.errorCode], [status, status === 404 ? "NOT_FOUND" : "INVALID_ARGUMENT"]);
    assert.match(error.message, message);
  });
}

const pieces = [
  "type",
  "displayName",
  "updatedAfter",
  "updatedAt",
  "constructor",
  " ",
  "=",
  ">",
  "'",
  "'a'",
  '"',
  " AND ",
  ",",
  "'2026-01-01'",
  " DESC",
];
property("any list filter or order selects from the entries, or is a 400", [soup(pieces, 8)], (text) => {
  for (const select of [() => EXAMPLE_ENTRIES.filter(parseListFilter(text)), () => sortedBy(EXAMPLE_ENTRIES, text)]) {
    try {
      assert.ok(select().every((entry) => EXAMPLE_ENTRIES.includes(entry)));
    } catch (error) {
      assert.ok(error instanceof ApiError && error.status === 400, String(error));
    }
  }
}, { runs: 1000 });
