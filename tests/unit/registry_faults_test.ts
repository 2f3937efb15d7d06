import assert from "node:assert/strict";
import { FAULTS } from "../../src/ard/mock/faults/all.ts";
import { changeFilter, changeReply, intercept } from "../../src/ard/mock/faults/fault.ts";
import { ALL_RULES } from "../../src/cli/options/all_rules.ts";
import { ruleIds } from "../support/cli.ts";
import { assessMock, manyEntries, unverified } from "../support/registry.ts";

Deno.test("the mock gets no finding, and every check runs that its few entries allow", async () => {
  const result = await assessMock({});
  assert.deepEqual([result.findings, unverified(result)], [[], ["list-page-bounds"]]);
});

for (const { name, caughtBy, layer } of [...FAULTS.values()].filter(({ caughtBy }) => caughtBy)) {
  Deno.test(`--fault ${name} is caught as ${caughtBy}`, async () => {
    const { severity } = ALL_RULES.find(({ id }) => id === caughtBy);
    // The examples are fewer than the listing's default page.
    for (const entries of [name === "list-large-default-page" ? manyEntries(30) : undefined, manyEntries(250)]) {
      const result = await assessMock({ entries, faults: [layer] });
      const { expected, actual, reproduce } = result.findings.find(({ rule }) => rule.id === caughtBy) ??
        assert.fail("not caught");
      assert.ok(expected && actual && reproduce[0].startsWith("curl "));
      assert.deepEqual([...new Set(ruleIds(result, "error"))], severity === "error" ? [caughtBy] : []);
      assert.ok(result.requests.length < 200);
    }
  });
}

const identifiersOnly = FAULTS.get("bare-results").layer;
const searchOnly = intercept(["list", "explore"], () => new Response(null, { status: 404 }));
const afterFilter = (keep) =>
  changeReply(["search"], (reply, { query }) => {
    reply.entries = reply.entries.filter((entry) =>
      Object.entries(query.filter ?? {}).every(([key, values]) => keep(entry, key, [values].flat()))
    );
  });

// Faults of the same kinds that the mock does not offer, and offered ones where the registry shows little.
const others = [
  [
    "only the last value counts",
    "search-filter-or",
    changeFilter("search", (pairs) => pairs.map(([key, values]) => [key, [values].flat().slice(-1)])),
  ],
  ["only the last key counts", "search-filter-and", changeFilter("search", (pairs) => pairs.slice(-1))],
  [
    "only an array's first element counts",
    "search-filter",
    afterFilter((entry, key, values) => key !== "tags" || values.includes(entry.tags[0])),
  ],
  ["dotted keys match nothing", "search-filter-path", afterFilter((_, key) => !key.includes("."))],
  ["paths stop at arrays", "search-filter-path", afterFilter((_, key) => !key.includes("attestations"))],
  [
    "a bare string is split into letters",
    "search-filter-string",
    changeFilter("search", (pairs) => pairs.map(([key, values]) => [key, [...values]])),
  ],
  [
    "explore reads one value",
    "explore-filter",
    changeFilter("explore", (pairs) => pairs.map(([key, values]) => [key, [values].flat().slice(0, 1)])),
  ],
  ["explore reads one key", "explore-filter", changeFilter("explore", (pairs) => pairs.slice(0, 1))],
  [
    "explore ignores dotted keys",
    "explore-filter",
    changeFilter("explore", (pairs) => pairs.filter(([key]) => !key.includes("."))),
  ],
  [
    "a facet lacks a bucket",
    "explore-counts",
    changeReply(["explore"], ({ facets }, { query }) => query || facets.publisher?.buckets.pop()),
  ],
  [
    "auto fails",
    "search-accepts",
    intercept(
      ["search"],
      (asked, ask) => asked.federation === "auto" ? new Response(null, { status: 502 }) : ask(asked),
    ),
  ],
  ...["ignore-filter", "first-value-only", "first-key-only", "ignore-string-filter", "search-lose-entries"].map(
    (name) => {
      const { caughtBy, layer } = FAULTS.get(name);
      return [`${name}, with search alone and identifiers alone`, caughtBy, searchOnly, identifiersOnly, layer];
    },
  ),
];
for (const [name, rule, ...faults] of others) {
  Deno.test(`${name}: caught as ${rule}`, async () => {
    assert.deepEqual([...new Set(ruleIds(await assessMock({ faults }, { texts: ["travel weather"] }), "error"))], [
      rule,
    ]);
  });
}
