import assert from "node:assert/strict";
import { Recorder } from "../../src/engine/recorder.ts";
import { Tally } from "../../src/engine/tally.ts";
import { judge } from "../../src/engine/verdict.ts";
import { BLOCKS, ERROR, idsOf, NOTE, observed, PRECONDITION, ruleNamed, WARNING } from "../support/engine.ts";

// A row: name, what was observed, the verdict, the verdict with --strict, the profile's status.
const targets = [
  ["no finding", observed(), "pass", "pass", "passed"],
  ["a note", observed([NOTE]), "pass", "pass", "passed"],
  ["a warning", observed([WARNING]), "pass", "fail", "passed"],
  ["a lowered error", observed([[ERROR, { severity: "warning" }]]), "pass", "fail", "passed"],
  ["an error", observed([ERROR]), "fail", "fail", "failed"],
  ["an unmet precondition", observed([PRECONDITION]), "fail", "fail", "not-verified"],
  ["an unmet precondition and an error", observed([PRECONDITION, ERROR]), "fail", "fail", "failed"],
  ["a core check that did not run", observed([], { unverified: [ERROR] }), "pass", "fail", "not-verified"],
  ["a lesser check that did not run", observed([], { unverified: [WARNING] }), "pass", "pass", "passed"],
];
for (const [name, observations, ...expected] of targets) {
  Deno.test(`the verdict on ${name}`, () => {
    const { verdict, profiles } = judge(observations);
    assert.deepEqual([verdict, judge(observations, { strict: true }).verdict, profiles[0].status], expected);
  });
}

Deno.test("a profile that is not offered is not met, fails nothing, and leaves the others alone", () => {
  const absent = ruleNamed("absent", { profile: "q", core: true });
  const recorder = new Recorder("t", [ERROR, absent, ruleNamed("never-run", { profile: "q", core: true })]);
  recorder.ran(ERROR);
  recorder.notOffered("no such route", absent);
  const { verdict, profiles } = judge(recorder.observations(), { strict: true });
  assert.equal(verdict, "pass");
  assert.deepEqual(profiles, [{ name: "p", status: "passed" }, { name: "q", status: "not-offered" }]);
});

Deno.test("an ignored error passes the run, but not the profile", () => {
  const observations = observed([ERROR, ERROR, WARNING, NOTE]);
  const { verdict, profiles, counts } = judge(observations, { ignored: new Set(["error", "warning", "note"]) });
  assert.deepEqual([verdict, profiles[0].status], ["pass", "failed"]);
  assert.deepEqual([counts.ignored, counts.baselined], [{ errors: 2, warnings: 1 }, { errors: 0, warnings: 0 }]);
});

Deno.test("a blocking finding cannot be ignored, and is counted when the user tried", () => {
  const tried = judge(observed([BLOCKS]), { ignored: new Set(["blocks"]) });
  assert.deepEqual([tried.verdict, idsOf(tried.findings), tried.counts.unsuppressible], ["fail", ["blocks"], 1]);
  assert.equal(judge(observed([BLOCKS]), { ignored: new Set(["error"]) }).counts.unsuppressible, 0);
});

Deno.test("findings and gaps are counted by kind", () => {
  const { counts } = judge(observed([ERROR, WARNING, WARNING, NOTE, NOTE, NOTE], { unverified: [BLOCKS] }));
  assert.deepEqual([counts.errors, counts.warnings, counts.notes, counts.notVerified], [1, 2, 3, 1]);
});

function summaryOf(results, named = results.length) {
  const tally = new Tally(named);
  for (const result of results) tally.add(result);
  return tally.summary;
}

Deno.test("a run passes only when every target was checked and passed", () => {
  const clean = judge(observed());
  assert.equal(summaryOf([clean, clean]).verdict, "pass");
  assert.equal(summaryOf([judge(observed([ERROR])), clean]).verdict, "fail");
  const { verdict, incomplete } = summaryOf([clean], 2);
  assert.deepEqual([verdict, incomplete], ["fail", { checked: 1, of: 2 }]);
});

Deno.test("a run adds up the errors that were set aside", () => {
  const clean = judge(observed());
  const excused = { ...clean, counts: { ...clean.counts, ignored: { errors: 1 }, baselined: { errors: 2 } } };
  const { totals: { standings, ...totals } } = summaryOf([excused, excused, judge(observed([ERROR]))]);
  assert.deepEqual(totals, { passed: 2, failed: 1, warnings: 0, ignoredErrors: 2, baselinedErrors: 4 });
  assert.deepEqual([standings.conforming, standings.broken], [2, 1]);
});

Deno.test("the commonest faults are counted in targets, by severity, without notes, and are at most ten", () => {
  const faults = [[WARNING, NOTE, ERROR, ERROR, ERROR], [WARNING, [ERROR, { severity: "warning" }]]];
  const { commonest } = summaryOf(faults.map((each) => judge(observed(each))));
  assert.deepEqual(commonest.map(({ rule, severity, targets }) => [rule.id, severity, targets]), [
    ["error", "error", 1],
    ["warning", "warning", 2],
    ["error", "warning", 1],
  ]);
  const eleven = [..."kjihgfedcba"].map((id) => ruleNamed(id));
  assert.deepEqual(idsOf(summaryOf([judge(observed(eleven))]).commonest), [..."abcdefghij"]);
});
