import assert from "node:assert/strict";
import { ALL_RULES } from "../../src/cli/options/all_rules.ts";
import { checkBytes } from "../support/artifact.ts";
import { EXAMPLE_RUNNERS } from "../support/examples.ts";

Deno.test("rule ids are unique", () => {
  assert.equal(new Set(ALL_RULES.map(({ id }) => id)).size, ALL_RULES.length);
});

function run(kind, text, rule) {
  const type = /^artifact of type (.*)/.exec(kind)?.[1];
  return type ? checkBytes(text, { type }) : EXAMPLE_RUNNERS[kind](text, rule);
}

// These examples are sentences. The tests of the agentrc suite and of each artifact family build a case for each.
for (const rule of ALL_RULES.filter(({ example }) => !["implementation", "description"].includes(example().kind))) {
  Deno.test(`${rule.id} reports its bad example and not its good one`, async () => {
    const { kind, bad, good } = rule.example();
    const [onBad, onGood] = await Promise.all([bad, good].map((text) => run(kind, text, rule)));
    const severities = ({ findings }) => [...new Set(findings.filter((f) => f.rule === rule).map((f) => f.severity))];
    assert.deepEqual(severities(onBad), [rule.severity]);
    assert.deepEqual(severities(onGood), []);
    if (kind !== "registry") {
      assert.deepEqual(onGood.findings.filter((f) => f.severity === "error").map((f) => f.message), []);
    }
  });
}
