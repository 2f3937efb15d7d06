import assert from "node:assert/strict";
import { FAULTS } from "../../src/ard/mock/faults/all.ts";
import { changeEntries, changeReply, changeRequest, intercept } from "../../src/ard/mock/faults/fault.ts";
import { EXAMPLE_ENTRIES, mockHandler } from "../../src/ard/mock/mock.ts";
import { filterMatcher } from "../../src/ard/model/query.ts";
import { networkTransport } from "../../src/io/http/network.ts";
import { outcomeOf, ruleIds, statusOf } from "../support/cli.ts";
import { assessHandler, assessMock, manyEntries, unverified } from "../support/registry.ts";

const refuse = (status) => Response.json({ errorCode: "INVALID_ARGUMENT", message: "unsupported" }, { status });
const refuseIf = (routes, isRefused) => intercept(routes, (asked, ask) => isRefused(asked) ? refuse(400) : ask(asked));
const PAGED = ["search", "list"];

/** Answers from the first `size` entries of the true answer, and pages within them. */
const capped = (route, size, { before = (asked) => asked, after = (items) => items } = {}) =>
  intercept([route], async (asked, ask) => {
    if (asked.pageToken && !/^\d+$/.test(asked.pageToken)) return refuse(400);
    const response = await ask({ ...before(asked), pageToken: undefined, pageSize: 100 });
    if (!response.ok) return response;
    const payload = route === "search" ? "results" : "items";
    const all = after((await response.json())[payload].slice(0, size), asked);
    const start = Number(asked.pageToken ?? 0);
    const end = start + Math.min(asked.pageSize ?? 10, 100);
    return Response.json({ [payload]: all.slice(start, end), pageToken: end < all.length ? String(end) : undefined });
  });

const variations = {
  "identifiers alone": [FAULTS.get("bare-results").layer, changeEntries("list", ({ identifier }) => ({ identifier }))],
  "results without tags or metadata": [
    changeEntries("search", ({ tags: _tags, metadata: _metadata, "@context": _context, ...rest }) => rest),
  ],
  "search alone": [intercept(["list", "explore"], (_, __, route) => refuse(route === "list" ? 404 : 501))],
  "ranking everything": [
    changeRequest(["search", "explore"], ({ query }) => query?.text && (query.text += " example")),
  ],
  "constant scores": [FAULTS.get("constant-scores").layer],
  "a cap on results": [capped("search", 5)],
  "filtering after a cap": [capped("search", 5, {
    before: (asked) => ({ ...asked, query: { text: asked.query.text } }),
    after: (items, { query }) => items.filter(filterMatcher(query)),
  })],
  "a cap on the listing": [capped("list", 10)],
  "short pages": [changeRequest(PAGED, (asked) => asked.pageSize = Math.min(asked.pageSize ?? 7, 7))],
  "an empty token on the last page": [changeReply(PAGED, (reply) => reply.pageToken ??= "")],
  "no total and no counts": [
    changeReply(["list"], (reply) => delete reply.total),
    changeReply(
      ["explore"],
      ({ facets }) =>
        Object.values(facets).forEach((facet) => facet.buckets = facet.buckets.map(({ value }) => ({ value }))),
    ),
  ],
  "400 for dotted and prefixed keys": [
    refuseIf(["search", "explore"], ({ query }) => Object.keys(query?.filter ?? {}).some((key) => /[.:]/.test(key))),
  ],
  "400 for every filter": [
    refuseIf(["search", "explore", "list"], ({ query, filter, orderBy }) => query?.filter || filter || orderBy),
  ],
  "400 for values that it does not know": [
    refuseIf(["search", "explore"], ({ query }) => JSON.stringify(query ?? {}).includes("ard-check")),
  ],
  "400 for most facet fields": [
    refuseIf(["explore"], ({ resultType }) => resultType.facets.some(({ field }) => field !== "publisher")),
  ],
  "400 for a pageSize over 100": [refuseIf(PAGED, ({ pageSize }) => pageSize > 100)],
  "empty referrals and extra members": [
    changeReply(["search"], (reply) => Object.assign(reply, { referrals: [], tookMs: 0.37 })),
  ],
};
for (const [name, faults] of Object.entries(variations)) {
  Deno.test(`a registry with ${name} passes without a warning`, async () => {
    for (const entries of [undefined, manyEntries(250)]) {
      const result = await assessMock({ entries, faults });
      assert.deepEqual(
        result.findings.filter(({ severity }) => severity !== "note").map(({ rule, actual }) =>
          `${rule.id}: ${actual}`
        ),
        [],
      );
      assert.equal(statusOf(result, "ard/registry-search"), "passed");
    }
  });
}

Deno.test("what a registry turns down with 400 is not offered", async () => {
  const result = await assessMock({ faults: variations["400 for every filter"] });
  for (const id of ["search-filter", "search-filter-or", "list-filter", "list-order-by", "explore-filter"]) {
    assert.equal(outcomeOf(result, id), "not-offered", id);
  }
});

Deno.test("a listing without a total that stops at a round number may be capped, so counts are not held to it", async () => {
  const findsNothing = intercept(["search"], () => Response.json({ results: [] }));
  for (const [size, outcome] of [[64, "not-verified"], [70, "not-verified"], [63, "failed"]]) {
    const result = await assessMock({ entries: manyEntries(90), faults: [findsNothing, capped("list", size)] });
    assert.equal(outcomeOf(result, "explore-counts"), outcome, `${size} items`);
  }
});

Deno.test("several versions of one resource pass, also as identifiers alone", async () => {
  const entries = EXAMPLE_ENTRIES.flatMap((entry) => ["1", "2"].map((version) => ({ ...entry, version })));
  for (const faults of [[], variations["identifiers alone"]]) {
    assert.deepEqual(ruleIds(await assessMock({ entries, faults })), []);
  }
});

Deno.test("an empty registry is not verified, and one of a single entry gets no finding", async () => {
  const empty = await assessMock({ entries: [] });
  assert.deepEqual([empty.findings, statusOf(empty, "ard/registry-search")], [[], "not-verified"]);
  assert.deepEqual(ruleIds(await assessMock({ entries: EXAMPLE_ENTRIES.slice(0, 1) })), []);
});

Deno.test("--query finds what the registry's own data does not suggest", async () => {
  const faults = [
    ...variations["search alone"],
    changeRequest(["search"], ({ query }) => query.text = query.text === "xylophone" ? "travel" : "none"),
  ];
  assert.equal(statusOf(await assessMock({ faults }), "ard/registry-search"), "not-verified");
  assert.equal(statusOf(await assessMock({ faults }, { texts: ["xylophone"] }), "ard/registry-search"), "passed");
});

Deno.test("data that moves during the run is never a fault", async () => {
  const all = manyEntries(220);
  const moves = {
    "growing at the front": (n) => all.slice(Math.max(0, 180 - n)),
    "shrinking": (n) => all.slice(n),
    "changing once": (n) => n < 20 ? all.slice(0, 30) : all.slice(7, 45),
  };
  for (const [name, entriesAt] of Object.entries(moves)) {
    let requests = 0;
    const result = await assessHandler((request) => mockHandler({ entries: entriesAt(requests++) })(request));
    assert.deepEqual(ruleIds(result), [], name);
    assert.ok(unverified(result).length > 0, name);
  }
});

Deno.test("the suite is a polite guest on a large registry", async () => {
  const mock = mockHandler({ entries: manyEntries(5000) });
  let open = 0;
  let mostOpen = 0;
  // Counted as they leave: how many overlap at the server depends on how busy the machine is.
  function transport(request) {
    mostOpen = Math.max(mostOpen, ++open);
    return networkTransport(request).finally(() => open--);
  }
  const result = await assessHandler(mock, {}, { transport });
  assert.deepEqual([result.findings, mostOpen], [[], 6]);
  assert.ok(result.requests.length < 200);
  for (const { method, url, headers } of result.requests) {
    assert.match(
      `${method} ${url.pathname} ${headers.get("user-agent")}`,
      /^(POST \/(search|explore)|GET \/agents) ard-check\//,
    );
  }
});

Deno.test("redirects count against the request limit", async () => {
  const mock = mockHandler();
  const result = await assessHandler((request) => {
    const url = new URL(request.url);
    return url.pathname.startsWith("/api")
      ? mock(request)
      : Response.redirect(`${url.origin}/api${url.pathname}${url.search}`, 307);
  });
  assert.deepEqual([result.findings, result.requests.length], [[], 200]);
});

Deno.test("429 is waited out, but not past the bound", async () => {
  const mock = mockHandler();
  const arrivals = [];
  const limited = (seconds) => new Response(null, { status: 429, headers: { "retry-after": seconds } });
  const waited = await assessHandler((request) => arrivals.push(Date.now()) === 1 ? limited("1") : mock(request));
  assert.deepEqual([waited.findings, unverified(waited)], [[], ["list-page-bounds"]]);
  assert.ok(arrivals[1] - arrivals[0] >= 990);

  const refused = await assessHandler(() => limited("3600"));
  assert.deepEqual([refused.requests.length, refused.verdict, statusOf(refused, "ard/registry-search")], [
    1,
    "fail",
    "not-verified",
  ]);
});
