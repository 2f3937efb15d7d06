import assert from "node:assert/strict";
import { changeEntries, changeFilter, changeReply, intercept } from "../../src/ard/mock/faults/fault.ts";
import { filterMatcher } from "../../src/ard/model/query.ts";
import { drawPairs } from "../../src/ard/registry/probes/pairs.ts";
import { ruleIds } from "../support/cli.ts";
import { assessMock, manyEntries } from "../support/registry.ts";

const CHOICES = { mode: ["a", "b", undefined], key: [1, 2, 3, 4, 5], size: ["small", "large"], fill: [true, false] };
const pairsOf = (draws) =>
  new Set(draws.flatMap((draw) => {
    const members = Object.entries(draw).map(String);
    return members.flatMap((member, at) => members.slice(0, at).map((other) => `${other} ${member}`));
  }));

Deno.test("a drawing meets every pair in few draws, and starts with the first choices", () => {
  const draws = drawPairs(CHOICES);
  assert.equal(pairsOf(draws).size, 3 * 5 + 3 * 2 + 3 * 2 + 5 * 2 + 5 * 2 + 2 * 2);
  assert.ok(draws.length <= 17);
  assert.deepEqual(draws[0], { mode: "a", key: 1, size: "small", fill: true });
});

Deno.test("a drawing leaves out what is impossible, and what is met already", () => {
  const draws = drawPairs({ x: [1, 2], y: [1, 2] }, { isPossible: ({ x, y }) => x <= y, isMet: ({ y }) => y === 1 });
  assert.deepEqual(draws, [{ x: 1, y: 2 }, { x: 2, y: 2 }]);
});

const isAuto = ({ federation = "auto" }) => federation === "auto";
const withoutFilter = (asked) => ({ ...asked, query: { text: asked.query.text } });
const searchOnly = intercept(["list", "explore"], () => new Response(null, { status: 404 }));
const leanResults = changeEntries("search", ({ tags: _tags, capabilities: _capabilities, ...rest }) => rest);

/** Answers from the first hundred results that `rank` picks, and pages within them. */
const ranking = (rank) =>
  intercept(["search"], async (asked, ask) => {
    if (asked.pageToken && !/^\d+$/.test(asked.pageToken)) return ask(asked);
    const search = async (request) =>
      (await (await ask({ ...request, pageToken: undefined, pageSize: 100 })).json()).results;
    const start = Number(asked.pageToken || 0);
    const end = start + Math.min(asked.pageSize ?? 10, 100);
    const all = await rank(asked, search, end);
    return Response.json({ results: all.slice(start, end), pageToken: end < all.length ? String(end) : undefined });
  });

/** Adds three results of an upstream with the same data, which is asked `forwarded(asked)`. */
const federating = (forwarded, asksUpstream = isAuto) =>
  ranking(async (asked, search) => {
    const own = await search(asked);
    if (!asksUpstream(asked)) return own;
    const theirs = (await search(forwarded(asked))).slice(0, 3);
    return [...own, ...theirs.map((entry) => ({ ...entry, identifier: `${entry.identifier}-upstream`, score: 0 }))];
  });

const filteringFirst = (depth, applies = () => true) =>
  ranking(async (asked, search, end) =>
    applies(asked)
      ? (await search(withoutFilter(asked))).slice(0, depth(end)).filter(filterMatcher(asked.query))
      : search(asked)
  );

const ignoring = (ignored) => changeFilter("search", (pairs) => pairs.filter(([key]) => key !== ignored));

const REGISTRIES = [
  ["the filter is sent upstream", [], federating((asked) => asked)],
  ["the top 25 are filtered afterwards", [], searchOnly, filteringFirst(() => 25)],
  [
    "pages are filtered after the cut, and keep their token",
    [],
    intercept(["search"], async (asked, ask) => {
      const response = await ask(withoutFilter(asked));
      if (!response.ok) return response;
      const reply = await response.json();
      return Response.json({ ...reply, results: reply.results.filter(filterMatcher(asked.query)) });
    }),
  ],
  ["results omit tags and capabilities", [], searchOnly, leanResults],
  ["the filter is not sent upstream", ["search-filter"], federating(withoutFilter)],
  [
    "the filter is not sent upstream, and results omit terms",
    ["search-filter"],
    leanResults,
    federating(withoutFilter),
  ],
  ["the filter is applied after the page is cut", ["search-filter"], filteringFirst((end) => end + 1)],
  ["the filter is applied to twice the page", ["search-filter"], filteringFirst((end) => 2 * end)],
  [
    "the filter is applied after the cut in referrals mode",
    ["search-filter"],
    filteringFirst((end) => end + 1, ({ federation }) => federation === "referrals"),
  ],
  [
    "a filter finds nothing in auto mode",
    ["search-filter"],
    ranking((asked, search) => isAuto(asked) && asked.query.filter?.publisher ? [] : search(asked)),
  ],
  ["tags are omitted and ignored", ["search-filter"], searchOnly, leanResults, ignoring("tags")],
  ["capabilities are omitted and ignored", ["search-filter"], searchOnly, leanResults, ignoring("capabilities")],
  [
    "a filtered search never reads its token",
    ["search-paging"],
    changeReply(["search"], async (reply, asked, ask) => {
      if (!asked.query.filter || !asked.pageToken) return;
      reply.entries = (await (await ask({ ...asked, pageToken: undefined })).json()).results;
    }),
  ],
  [
    "upstreams are asked only when auto is spelt out",
    ["search-default-mode"],
    federating((asked) => asked, ({ federation }) => federation === "auto"),
  ],
  [
    "auto gives the upstream's results alone",
    ["search-default-mode"],
    ranking(async (asked, search) => {
      const own = await search(asked);
      return isAuto(asked) ? own.slice(0, 3).map((entry) => ({ ...entry, identifier: `${entry.identifier}-up` })) : own;
    }),
  ],
  [
    "a prefixed key matches the value in the type too",
    ["search-filter-prefix"],
    changeFilter(
      "search",
      (pairs) =>
        pairs.map(([key, values]) => [key.includes(":") && /^application/.test(values) ? "type" : key, values]),
    ),
  ],
  [
    "pages overlap in auto mode",
    ["search-paging"],
    changeReply(["search"], async (reply, asked, ask) => {
      if (!isAuto(asked) || !asked.pageToken) return;
      reply.entries[0] = (await (await ask({ ...asked, pageToken: undefined })).json()).results.at(-1);
    }),
  ],
];
for (const [name, rules, ...faults] of REGISTRIES) {
  Deno.test(`${name}: ${rules[0] ?? "no finding"}`, async () => {
    const result = await assessMock({ entries: manyEntries(60), faults });
    assert.deepEqual([...new Set([...ruleIds(result, "error"), ...ruleIds(result, "warning")])], rules);
  });
}

Deno.test("an upstream is owed every value of a filter key", async () => {
  const firstValues = (asked) => {
    const pairs = Object.entries(asked.query.filter ?? {}).map(([key, values]) => [key, [values].flat().slice(0, 1)]);
    return { ...asked, query: { ...asked.query, filter: Object.fromEntries(pairs) } };
  };
  const { findings } = await assessMock({ faults: [federating(firstValues)] });
  const { fix } = findings.find(({ message }) => /"auto", the values of one filter key/.test(message));
  assert.match(fix, /every value/);
});

Deno.test("under a cap, an upstream that gets the first value alone shows in a value that only it has", async () => {
  // Every text finds more entries of each type than the cap lets through.
  const entries = manyEntries(60).map(({ type }, n) => (
    { identifier: `urn:air:near.example:agent:a${n}`, displayName: "Weather agent", type, url: "https://near.example/" }
  )).flatMap((entry) => [entry, { ...entry, identifier: `${entry.identifier}b` }]);
  const capped = (kept) =>
    ranking(async (asked, search) => {
      const own = await search(asked);
      if (!isAuto(asked)) return own.slice(0, 10);
      const pairs = Object.entries(asked.query.filter ?? {}).map(([key, each]) => [key, [each].flat().slice(0, kept)]);
      const theirs = (await search(withoutFilter(asked))).slice(0, 3)
        .map((entry, n) => ({ ...entry, identifier: `urn:air:far.example:agent:a${n}` }))
        .filter(filterMatcher({ ...asked.query, filter: Object.fromEntries(pairs) }));
      return [...theirs, ...own].sort((a, b) => b.score - a.score).slice(0, 10);
    });
  const errors = async (kept) => ruleIds(await assessMock({ entries, faults: [searchOnly, capped(kept)] }), "error");
  assert.deepEqual([await errors(Infinity), await errors(1)], [[], ["search-filter-or"]]);
});
