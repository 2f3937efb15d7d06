import assert from "node:assert/strict";
import { Tally } from "../../src/engine/tally.ts";
import { judge } from "../../src/engine/verdict.ts";
import { FindingDigest } from "../../src/report/finding_digest.ts";
import { githubReport } from "../../src/report/github.ts";
import { runHeadline, targetHeadline } from "../../src/report/headline.ts";
import { junitReport } from "../../src/report/junit.ts";
import { markdownReport } from "../../src/report/markdown.ts";
import { noColour } from "../../src/report/paint.ts";
import { RunText } from "../../src/report/run_text.ts";
import { textReport } from "../../src/report/text.ts";

const RULES = Object.fromEntries(["error", "warning", "note"].map((severity) => [
  severity,
  { id: `some-${severity}`, severity, profile: "p/q", requirement: "It holds.", why: "Because.", spec: "§1" },
]));
const fault = (severity, message, more = {}) => ({ rule: RULES[severity], severity, message, ...more });
const checks = [{ rule: RULES.error, outcome: "passed" }];
const resultOf = (target, findings = [], gate = {}, more = {}) =>
  judge({ target, findings, checks, sources: [], inputs: [], ...more }, gate);
const many = (amount, findingsOf) => Array.from({ length: amount }, (_, n) => resultOf(`s${n}.md`, findingsOf(n)));

function reportOf(targets) {
  const tally = new Tally(targets.length);
  for (const result of targets) tally.add(result);
  const tool = { name: "ard-check", version: "1" };
  return { tool, spec: "spec", time: "now", command: "check", strict: false, inputs: [], targets, ...tally.summary };
}

function shown(targets, manner = {}) {
  let output = "";
  const writer = { paint: noColour, write: (text) => output += text };
  const text = new RunText(targets.length, { verbosity: "normal", ...manner }, writer, writer);
  for (const result of targets) text.print(result);
  text.close(reportOf(targets));
  return output;
}

const lowered = () => resultOf("excused.md", [fault("error", "bad", { severity: "warning", isLowered: true })]);

Deno.test("a pass that does not conform says why in its own line", () => {
  assert.match(targetHeadline(lowered()).counts, /does not conform \(p\/q failed\), .* count as warnings in this run$/);
  const ignored = resultOf("a", [fault("error", "bad")], { ignored: new Set(["some-error"]) });
  assert.match(targetHeadline(ignored).counts, /but passes because its errors are ignored$/);
  assert.equal(targetHeadline(resultOf("a")).counts, "0 errors, 0 warnings");
  assert.equal(targetHeadline(resultOf("a", [fault("error", "bad")])).counts, "1 error, 0 warnings");
});

Deno.test("every format gives the same totals, and names the pass that does not conform", () => {
  const report = reportOf([...many(30, () => []), lowered()]);
  const counts = "31 targets: 31 passed (30 conform, 1 does not conform), 0 failed; 1 warning";
  assert.deepEqual(runHeadline(report), { title: "30 of 31 targets conform", counts });
  for (const format of [textReport, markdownReport, githubReport]) {
    const text = [...format(report, () => undefined)].join("");
    const totals = format === markdownReport ? counts.replace("31 targets", "30 of 31 targets conform") : counts;
    assert.ok(text.includes(totals), format.name);
    assert.match(text, /PASS +excused\.md/);
    assert.doesNotMatch(text, /s7\.md/);
  }
  assert.ok([...junitReport(report)].join("").includes(targetHeadline(lowered()).counts));
});

for (const severity of ["error", "warning", "note"]) {
  for (const [how, messageOf] of [["alike", () => "bad"], ["with each file's name", (n) => `s${n} is bad`]]) {
    Deno.test(`one ${severity} in 300 files, worded ${how}, fits a screen`, () => {
      const targets = many(300, (n) => [fault(severity, messageOf(n), { fix: "mend it" })]);
      const text = shown(targets);
      assert.ok(text.split("\n").length <= 40, text);
      assert.match(text, /\((300 times|and 299 more like it)\)[^]*fix: +mend it/);
      assert.match(text, /s0\.md/);
      assert.equal(shown(targets, { verbosity: "verbose" }).match(/^(PASS|FAIL) {2}s\d+/gm).length, 300);
    });
  }
}

Deno.test("errors come last, in a run of any size", () => {
  for (const amount of [1, 3, 50]) {
    const text = shown(many(amount, () => ["error", "note", "warning"].map((severity) => fault(severity, "bad"))));
    assert.deepEqual(text.match(/^\w+(?=\[)/gm), ["note", "warning", "error"]);
  }
});

Deno.test("failures past the first few are counted, but a sweep names them all", () => {
  const targets = many(40, () => [fault("error", "bad")]);
  assert.match(shown(targets), /s11\.md.*\n +… and 28 more failed/);
  assert.equal(shown(targets, { isSweep: true }).match(/^FAIL {2}s\d+/gm).length, 40);
});

Deno.test("a summed-up run still says what was not verified and what was fixed", () => {
  const more = { checks: [{ rule: RULES.error, outcome: "not-verified", reason: "offline" }], repairs: { r: 2 } };
  const text = shown([..."abcde"].map((name) => resultOf(name, [], {}, more)));
  assert.match(text, /fixed: r \(10\)\n +not verified: offline \(some-error\) in a and 4 more targets/);
});

Deno.test("the digest counts every finding and keeps a few", () => {
  const digest = new FindingDigest();
  for (const result of many(2000, (n) => [fault("error", `e${n}`), fault("warning", `w${n % 2}`)])) digest.add(result);
  assert.deepEqual(digest.samples.map(({ findings, total }) => [findings.length, total]), [[10, 2000], [2, 2000]]);
});

Deno.test("no number of warnings pushes an error off the commonest faults", () => {
  const warnings = [..."abcdefghijk"].map((id) => fault("warning", "bad", { rule: { ...RULES.warning, id } }));
  const { commonest } = reportOf([...many(2, () => warnings), resultOf("x", [fault("error", "bad")])]);
  assert.equal(commonest[0].rule.id, "some-error");
});

Deno.test("an origin without a manifest says whether its cards were checked", () => {
  const missing = fault("error", "no manifest", { rule: { ...RULES.error, precondition: true } });
  const site = { checks: [{ rule: RULES.note, outcome: "not-verified" }], sources: [{ state: "missing" }] };
  const countsWith = (inputs) => targetHeadline(resultOf("site", [missing], {}, { ...site, inputs })).counts;
  assert.match(countsWith([{ name: "card" }]), /only its well-known cards and indexes were checked/);
  assert.match(countsWith([]), /nothing else was checked/);
});
