import assert from "node:assert/strict";
import { REGISTRY_RULES } from "../../src/ard/registry/rules.ts";
import { TextDocument } from "../../src/document/document.ts";
import { narrowed } from "../../src/engine/narrowing.ts";
import { Recorder } from "../../src/engine/recorder.ts";
import { emptyHistory } from "../../src/engine/scope.ts";
import { LIMITS } from "../../src/limits.ts";
import { ERROR, WARNING } from "../support/engine.ts";
import { assessMock } from "../support/registry.ts";

const DOCUMENT = new TextDocument("a.json", "{}");
const WAYS = {
  report: (recorder, problem) => recorder.report(problem.rule, problem),
  reportIn: (recorder, problem) => recorder.reportIn(DOCUMENT, [problem]),
  reportConcurrently: (recorder, problem) => recorder.reportConcurrently(DOCUMENT, problem),
  reportOnce: (recorder, problem) => recorder.reportOnce(problem.rule, problem),
  hold(recorder, problem) {
    const draft = recorder.draft();
    draft.hold(problem);
    recorder.accept(draft, DOCUMENT);
  },
};

for (const [way, report] of Object.entries(WAYS)) {
  Deno.test(`${way} applies the scope and its lowering`, () => {
    const expected = [[undefined, "error", undefined], ["advisory", "warning", undefined], [
      "lowered",
      "warning",
      true,
    ]];
    for (const [errors, severity, isLowered] of expected) {
      const recorder = new Recorder("t", [ERROR]);
      report(recorder.within({ errors }).within({ entry: "e", errors: undefined }), { rule: ERROR, message: "wrong" });
      const { findings: [finding, ...others], checks } = recorder.observations();
      assert.deepEqual([finding.severity, finding.isLowered, finding.entry, others], [severity, isLowered, "e", []]);
      assert.deepEqual([checks[0].outcome, recorder.hasError], ["failed", severity === "error"]);
    }
  });
}

Deno.test("a draft counts for nothing until it is accepted", () => {
  const recorder = new Recorder("t", []);
  recorder.draft().hold({ rule: ERROR, message: "wrong" });
  const { findings, checks } = recorder.observations();
  assert.deepEqual([findings, checks], [[], []]);
});

Deno.test("an entry's gaps are listed in order, and its history has errors as they were", () => {
  const recorder = new Recorder("t", [WARNING]);
  const history = emptyHistory();
  recorder.within({ address: "b" }).notVerified("late", WARNING);
  const scoped = recorder.within({ address: "a", history, errors: "lowered" });
  scoped.notVerified("early", WARNING);
  scoped.report(ERROR, { message: "wrong" });
  const [{ reason, gaps }] = recorder.observations().checks;
  assert.deepEqual([reason, gaps.map(({ address }) => address)], ["early", ["a", "b"]]);
  assert.deepEqual([history.gaps, history.reports[0].severity], [[{ rule: WARNING, reason: "early" }], "error"]);
});

Deno.test("an error past the limit still fails the run", () => {
  const recorder = new Recorder("t", [ERROR]);
  const warning = { rule: WARNING, severity: "warning", message: "odd" };
  recorder.reportIn({ findingsOf: () => Array(LIMITS.findings).fill(warning) }, []);
  assert.equal(recorder.isFull, false);
  for (const rule of [WARNING, ERROR, WARNING]) recorder.reportConcurrently(DOCUMENT, { rule, message: "late" });
  const { findings, checks } = recorder.observations();
  const { rule, severity, blocks, message } = findings.at(-1);
  assert.deepEqual([findings.length, rule, severity, blocks], [LIMITS.findings + 1, ERROR, "error", true]);
  assert.match(message, /more findings than the limit/);
  assert.equal(checks[0].outcome, "failed");
});

Deno.test("--only says that the request limit stopped a check", async () => {
  const wanted = REGISTRY_RULES.find(({ id }) => id === "search-filter-or");
  const result = await assessMock({}, { maxRequests: 4, only: new Set([wanted.id]) });
  const [{ outcome, reason }] = narrowed(result, new Set([wanted])).checks;
  assert.equal(outcome, "not-verified");
  assert.match(reason, /4 requests/);
});
