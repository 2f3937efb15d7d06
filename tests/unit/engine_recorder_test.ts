import assert from "node:assert/strict";
import { Recorder } from "../../src/engine/recorder.ts";
import { blockingFindings } from "../../src/engine/blocking.ts";
import { BLOCKS, ERROR, idsOf, NOTE, observed, PRECONDITION, WARNING } from "../support/engine.ts";

const FAULT = { message: "wrong" };

Deno.test("a rule of which nothing is said is not verified", () => {
  assert.deepEqual(new Recorder("t", [ERROR]).observations().checks, [{ rule: ERROR, outcome: "not-verified" }]);
});

Deno.test("of two outcomes the graver stands, in either order", () => {
  const mildestFirst = [
    ["not-offered", (recorder) => recorder.notOffered("absent", ERROR)],
    ["passed", (recorder) => recorder.ran(ERROR)],
    ["not-verified", (recorder) => recorder.notVerified("out of reach", ERROR)],
    ["failed", (recorder) => recorder.report(ERROR, FAULT)],
  ];
  for (const [i, [, first]] of mildestFirst.entries()) {
    for (const [j, [, second]] of mildestFirst.entries()) {
      const recorder = new Recorder("t", [ERROR]);
      first(recorder);
      second(recorder);
      assert.equal(recorder.observations().checks[0].outcome, mildestFirst[Math.max(i, j)][0]);
    }
  }
});

Deno.test("the first reason for an outcome stands", () => {
  const recorder = new Recorder("t", [ERROR]);
  recorder.notVerified("first", ERROR);
  recorder.notVerified("second", ERROR);
  assert.equal(recorder.observations().checks[0].reason, "first");
});

Deno.test("a note fails its check, and a lowered error is no error", () => {
  const recorder = new Recorder("t", [NOTE, WARNING, ERROR]);
  recorder.report(NOTE, FAULT);
  recorder.report(WARNING, FAULT);
  recorder.report(ERROR, { ...FAULT, severity: "warning" });
  assert.deepEqual(recorder.observations().checks.map(({ outcome }) => outcome), ["failed", "failed", "failed"]);
  assert.equal(recorder.hasError, false);
  recorder.report(ERROR, FAULT);
  assert.equal(recorder.hasError, true);
});

Deno.test("a finding blocks when it or its rule says so", () => {
  const observations = observed([ERROR, BLOCKS, PRECONDITION, [WARNING, { blocks: true }], WARNING]);
  assert.deepEqual(idsOf(blockingFindings(observations)), ["blocks", "precondition", "warning"]);
});

Deno.test("a finding blocks when its failure kept another check from running", () => {
  const recorder = new Recorder("t", [ERROR, WARNING, NOTE]);
  recorder.report(ERROR, FAULT);
  recorder.report(WARNING, FAULT);
  recorder.notVerified({ reason: "it could not be read", blocker: WARNING }, NOTE);
  assert.equal(recorder.outcomeOf(NOTE), "not-verified");
  assert.deepEqual(idsOf(blockingFindings(recorder.observations())), ["warning"]);
});

Deno.test("every error blocks when a check never ran and nothing accounts for that", () => {
  const recorder = new Recorder("t", [ERROR, WARNING, NOTE]);
  recorder.report(ERROR, FAULT);
  recorder.report(WARNING, FAULT);
  assert.deepEqual(idsOf(blockingFindings(recorder.observations())), ["error"]);
  recorder.report(BLOCKS, FAULT);
  assert.deepEqual(idsOf(blockingFindings(recorder.observations())), ["blocks"]);
  assert.deepEqual(idsOf(blockingFindings(observed([ERROR], { unverified: [NOTE] }))), []);
});
