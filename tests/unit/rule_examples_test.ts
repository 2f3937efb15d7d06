import assert from "node:assert/strict";
import { ALL_RULES } from "../../src/cli/all_rules.ts";
import { outcomeOf } from "../support/cli.ts";
import { EXAMPLE_RUNNERS } from "../support/examples.ts";

Deno.test("rule ids are unique", () => {
  assert.equal(new Set(ALL_RULES.map(({ id }) => id)).size, ALL_RULES.length);
});

// The examples of the agentrc suite describe implementations. agentrc_suite_test.ts builds one for each.
for (const rule of ALL_RULES.filter(({ example }) => example().kind !== "implementation")) {
  Deno.test(`${rule.id} reports its bad example and not its good one`, async () => {
    const { kind, bad, good } = rule.example();
    const [onBad, onGood] = await Promise.all([bad, good].map((text) => EXAMPLE_RUNNERS[kind](text, rule)));
    const severities = ({ findings }) => [...new Set(findings.filter((f) => f.rule === rule).map((f) => f.severity))];
    if (rule.id === "trust-signature") assert.equal(outcomeOf(onBad, rule.id), "not-verified");
    else assert.deepEqual(severities(onBad), [rule.severity]);
    assert.deepEqual(severities(onGood), []);
    if (kind !== "registry") {
      assert.deepEqual(onGood.findings.filter((f) => f.severity === "error").map((f) => f.message), []);
    }
  });
}
