import assert from "node:assert/strict";
import { cliJson, outcomeOf, ruleIds, statusOf } from "../support/cli.ts";
import { sqliteRegistry } from "../support/sqlite_registry.ts";

/** Each is the options of a registry, and the profile that it does not offer. */
const LEGAL = [
  [{}],
  [{ seed: 2 }],
  [{ size: 8 }],
  [{ size: 5000 }],
  [{ switches: ["top-k"] }],
  [{ switches: ["relative-cutoff"] }],
  [{ switches: ["lean-results"] }],
  [{ switches: ["all-words"] }],
  [{ switches: ["capped-total"] }],
  [{ switches: ["collapse-publisher"] }],
  [{ switches: ["server-cursor"] }],
  [{ switches: ["no-list"] }, "ard/registry-list"],
  [{ switches: ["no-explore"] }, "ard/registry-explore"],
];

/** Each is a bug, every error and warning that it earns, and any further options of the registry. */
const CAUGHT = [
  ["page-size-required", { error: ["search-accepts"] }],
  ["raw-score", { error: ["search-score"] }],
  ["later-pages-drop-one", { error: ["search-paging"] }],
  ["later-pages-drop-one", { error: ["search-paging"] }, { size: 5000 }],
  ["paging-only-unfederated", { error: ["search-paging"] }],
  ["page-two-forgets-filter", { error: ["search-filter"] }],
  ["list-drops-one", { error: ["list-paging"] }],
  ["list-token-unread", { error: ["list-paging"], warning: ["list-page-token", "list-rejects"] }],
  ["list-own-token-name", { warning: ["list-page-token", "list-rejects"] }],
  ["page-two-forgets-text", { error: ["search-paging"] }],
  ["pages-overlap", { error: ["search-paging"] }],
  ["cursor-stuck", { error: ["search-paging"], warning: ["search-rejects"] }],
  ["filter-ignored", { error: ["explore-filter", "search-filter"] }],
  ["filter-first-value", { error: ["explore-filter", "search-filter-or"] }],
  ["filter-keys-or", { error: ["explore-filter", "search-filter-and"] }],
  ["filter-string-spread", { error: ["explore-filter", "search-filter-string"] }],
  ["publisher-prefix", { error: ["search-filter-publisher"] }],
  ["junk-token-crash", { warning: ["list-rejects", "search-rejects"] }],
  ["framework-errors", { warning: ["explore-error-body", "list-error-body", "search-error-body"] }],
  ["explore-ignores-filter", { error: ["explore-filter"] }],
  ["explore-counts-one-page", { error: ["explore-counts"] }],
  ["explore-ignores-limit", { error: ["explore-limit"] }],
  ["list-next-page-token", { warning: ["list-page-token"] }],
  ["list-total-is-page", { warning: ["list-total"] }],
  ["list-order-ignored", { warning: ["list-order-by"] }],
  ["list-filter-ignored", { warning: ["list-filter"] }],
];

/** Checks all the registries in one run, since starting the command costs more than probing one. */
async function check(optionsOfEach, flags = []) {
  const servers = await Promise.all(optionsOfEach.map((options) => sqliteRegistry(options)));
  try {
    // One thread answers for all of them, so a reply may wait its turn.
    const { code, report } = await cliJson(["registry", ...servers.map(({ url }) => url), "--timeout=120", ...flags]);
    return { code, targets: report.targets };
  } finally {
    await Promise.all(servers.map((server) => server.close()));
  }
}

Deno.test("a correct registry on SQLite passes, in each legal design", async (test) => {
  const { code, targets } = await check(LEGAL.map(([options]) => options));
  for (const [index, [options, absent]] of LEGAL.entries()) {
    await test.step(JSON.stringify(options), () => {
      const target = targets[index];
      assert.deepEqual(ruleIds(target), []);
      for (const name of ["ard/registry-search", "ard/registry-list", "ard/registry-explore"]) {
        assert.equal(statusOf(target, name), name === absent ? "not-offered" : "passed", name);
      }
    });
  }
  assert.equal(code, 0);
});

Deno.test("at 5,000 entries, the default budget verifies paging, totals and counts on a part", async () => {
  const bugs = [[], ["list-drops-one"], ["list-total-is-page"], ["explore-counts-one-page"]];
  const { targets: [correct, ...faulty] } = await check(bugs.map((switches) => ({ size: 5000, switches })));
  for (const rule of ["search-paging", "list-paging", "list-total", "explore-counts", "explore-cutoff"]) {
    assert.equal(outcomeOf(correct, rule), "passed", rule);
  }
  assert.deepEqual(faulty.map((target) => ruleIds(target)), [["list-paging"], ["list-total"], ["explore-counts"]]);
});

Deno.test("a larger budget goes to walking 5,000 entries, also on a cursor that keeps its token", async () => {
  const { targets: [target] } = await check([{ size: 5000, switches: ["server-cursor"] }], ["--max-requests", "300"]);
  for (const rule of ["search-paging", "list-paging", "list-total", "explore-counts"]) {
    assert.equal(outcomeOf(target, rule), "passed", rule);
  }
});

Deno.test("each bug of a registry on SQLite is caught by its own rule", async (test) => {
  const { code, targets } = await check(CAUGHT.map(([bug, , options]) => ({ switches: [bug], ...options })));
  for (const [index, [bug, expected, options]] of CAUGHT.entries()) {
    await test.step(options ? `${bug} ${JSON.stringify(options)}` : bug, () => {
      const found = (severity) => ruleIds(targets[index], severity).sort();
      assert.deepEqual({ error: found("error"), warning: found("warning") }, { error: [], warning: [], ...expected });
    });
  }
  assert.equal(code, 1);
});
