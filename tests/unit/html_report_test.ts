import assert from "node:assert/strict";
import { judge } from "../../src/engine/verdict.ts";
import { requirementsAppendix, statementOf } from "../../src/report/html/checks.ts";
import { targetConclusion } from "../../src/report/html/conclusion.ts";
import { entryList } from "../../src/report/html/entries.ts";
import { entryNamer } from "../../src/report/html/entry_names.ts";
import { inFixingOrder } from "../../src/report/html/faults.ts";
import { BLOCKS, ERROR, observed, WARNING } from "../support/engine.ts";

const entry = (index, changes) => ({
  displayName: `Name ${index}`,
  document: "a.json",
  pointer: `/entries/${index}`,
  state: "passed",
  verified: "artifact",
  ...changes,
});
const LOWERED = [ERROR, { severity: "warning", isLowered: true }];

for (
  const [name, observations, tone, words] of [
    ["a clean target", observed(), "good", /^Conforms 0 errors, 0 warnings\.$/],
    ["a minor gap", observed([], { unverified: [WARNING] }), "good", /^Conforms, as far as checked/],
    ["a gap in a core check", observed([], { unverified: [ERROR] }), "unknown", /^Not fully verified/],
    ["a lowered error", observed([LOWERED]), "bad", /^Does not conform.* passes because its errors count as warnings/],
    ["a refusal", { ...observed(), obstacle: "blocked" }, "unknown", /^Blocked .* not known whether/],
  ]
) {
  Deno.test(`the page's conclusion on ${name}`, () => {
    const conclusion = targetConclusion(judge(observations));
    assert.equal(conclusion.tone, tone);
    assert.match(`${conclusion.headline} ${conclusion.explanation}`, words);
  });
}

Deno.test("faults: what blocks, then the commonest error, then warnings; many causes of a rule are one", () => {
  const causes = [..."abcd"].map((message) => [ERROR, { message }]);
  const groups = inFixingOrder(observed([WARNING, LOWERED, ...causes, BLOCKS]).findings);
  assert.deepEqual(groups.map((group) => `${group[0].rule.id} ${group.length}`), ["blocks 1", "error 5", "warning 1"]);
});

Deno.test("a pointer in a message becomes the entry's name, and a URL is left alone", () => {
  const { reworded } = entryNamer({ entries: [entry(3)] });
  assert.equal(
    reworded({ document: "a.json" }, "it repeats /entries/3, not https://example.com/entries/3"),
    'it repeats the entry "Name 3", not https://example.com/entries/3',
  );
});

Deno.test("an entry that was not verified in full is not shown as passed", () => {
  assert.match(entryList([entry(0)]), /Passed/);
  for (const changes of [{ state: "not-verified" }, { verified: "entry", notVerified: "it was not fetched" }]) {
    assert.doesNotMatch(entryList([entry(0, changes)]), /Passed|good/);
  }
});

Deno.test("past the limit of entries, the page says so and keeps the faulty ones", () => {
  const page = entryList([
    ...Array.from({ length: 10_000 }, (_, index) => entry(index)),
    entry(-1, { state: "failed" }),
  ]);
  assert.match(page, /Name -1<[^]*9,975 more entries[^]*first 10,000 of 10,001 entries/);
});

Deno.test("in a large sweep, each check links to its requirement", () => {
  const result = judge(observed([[{ ...ERROR, requirement: "It holds.", spec: "§1" }]]));
  result.checks = [{ rule: result.findings[0].rule, outcome: "failed" }];
  assert.match(statementOf(result, true), /Failed<\/b> <a href="#r-error">/);
  assert.match(requirementsAppendix([result]), /id="r-error">It holds\.[^]*§1/);
});
