import assert from "node:assert/strict";
import { Assessment } from "../../src/engine/assessment.ts";
import { blockingFindings } from "../../src/engine/blocking.ts";
import { BLOCKS, ERROR, idsOf, NOTE, observed, PRECONDITION, WARNING } from "../support/engine.ts";

const FAULT = { message: "wrong" };

Deno.test("a rule of which nothing is said is not verified", () => {
  assert.deepEqual(new Assessment("t", [ERROR]).observations().checks, [{ rule: ERROR, outcome: "not-verified" }]);
});

Deno.test("of two outcomes the graver stands, in either order", () => {
  const mildestFirst = [
    ["not-offered", (assessment) => assessment.notOffered("absent", ERROR)],
    ["passed", (assessment) => assessment.ran(ERROR)],
    ["not-verified", (assessment) => assessment.notVerified("out of reach", ERROR)],
    ["failed", (assessment) => assessment.report(ERROR, FAULT)],
  ];
  for (const [i, [, first]] of mildestFirst.entries()) {
    for (const [j, [, second]] of mildestFirst.entries()) {
      const assessment = new Assessment("t", [ERROR]);
      first(assessment);
      second(assessment);
      assert.equal(assessment.observations().checks[0].outcome, mildestFirst[Math.max(i, j)][0]);
    }
  }
});

Deno.test("the first reason for an outcome stands", () => {
  const assessment = new Assessment("t", [ERROR]);
  assessment.notVerified("first", ERROR);
  assessment.notVerified("second", ERROR);
  assert.equal(assessment.observations().checks[0].reason, "first");
});

Deno.test("a note fails its check, and a lowered error is no error", () => {
  const assessment = new Assessment("t", [NOTE, WARNING, ERROR]);
  assessment.report(NOTE, FAULT);
  assessment.report(WARNING, FAULT);
  assessment.report(ERROR, { ...FAULT, severity: "warning" });
  assert.deepEqual(assessment.observations().checks.map(({ outcome }) => outcome), ["failed", "failed", "failed"]);
  assert.equal(assessment.hasError, false);
  assessment.report(ERROR, FAULT);
  assert.equal(assessment.hasError, true);
});

Deno.test("a finding blocks when it or its rule says so", () => {
  const observations = observed([ERROR, BLOCKS, PRECONDITION, [WARNING, { blocks: true }], WARNING]);
  assert.deepEqual(idsOf(blockingFindings(observations)), ["blocks", "precondition", "warning"]);
});

Deno.test("a finding blocks when its failure kept another check from running", () => {
  const assessment = new Assessment("t", [ERROR, WARNING, NOTE]);
  assessment.report(ERROR, FAULT);
  assessment.report(WARNING, FAULT);
  assessment.blockedBy(WARNING, "it could not be read", NOTE);
  assert.equal(assessment.outcomeOf(NOTE), "not-verified");
  assert.deepEqual(idsOf(blockingFindings(assessment.observations())), ["warning"]);
});

Deno.test("every error blocks when a check never ran and nothing accounts for that", () => {
  const assessment = new Assessment("t", [ERROR, WARNING, NOTE]);
  assessment.report(ERROR, FAULT);
  assessment.report(WARNING, FAULT);
  assert.deepEqual(idsOf(blockingFindings(assessment.observations())), ["error"]);
  assessment.report(BLOCKS, FAULT);
  assert.deepEqual(idsOf(blockingFindings(assessment.observations())), ["blocks"]);
  assert.deepEqual(idsOf(blockingFindings(observed([ERROR], { unverified: [NOTE] }))), []);
});
