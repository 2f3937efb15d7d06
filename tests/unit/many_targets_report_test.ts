import assert from "node:assert/strict";
import { Tally } from "../../src/engine/tally.ts";
import { judge } from "../../src/engine/verdict.ts";
import { githubReport } from "../../src/report/github.ts";
import { runHeadline } from "../../src/report/headline.ts";
import { jsonReport } from "../../src/report/json.ts";
import { markdownReport } from "../../src/report/markdown.ts";
import { noColour } from "../../src/report/paint.ts";
import { RunText } from "../../src/report/run_text.ts";
import { commonestRows } from "../../src/report/wording.ts";

const rule = { id: "some-rule", severity: "error", core: true, profile: "p/q", requirement: "It holds.", spec: "§1" };
const resultOf = (target, check, findings = []) =>
  judge({ target, findings, checks: [{ rule, ...check }], sources: [], inputs: [] });
const unverified = (address, reason) =>
  resultOf(address, { outcome: "not-verified", reason, gaps: [{ address, reason }] });
const failing = (message, n) => resultOf(`f${n}`, { outcome: "failed" }, [{ rule, severity: "error", message }]);
const written = (format, report) => [...format(report, () => undefined)].join("");

function reportOf(targets) {
  const tally = new Tally(targets.length);
  for (const result of targets) tally.add(result);
  const tool = { name: "ard-check", version: "1" };
  return { tool, spec: "spec", time: "now", command: "check", strict: false, inputs: [], targets, ...tally.summary };
}

function terminal(report) {
  const pieces = [];
  const writer = { paint: noColour, write: (piece) => pieces.push(piece) };
  const text = new RunText(report.targets.length, { verbosity: "normal" }, writer, writer);
  for (const result of report.targets) text.print(result);
  text.close(report);
  return pieces;
}

for (const format of [terminal, markdownReport, githubReport]) {
  Deno.test(`${format.name}: one reason that many files were not verified takes one line`, () => {
    const targets = Array.from({ length: 90 }, (_, n) => unverified(`p${n}.json`, "it is unknown"));
    const text = written(format, reportOf(targets));
    assert.match(text, /90 not fully verified/);
    assert.match(text, /not verified\**: it is unknown \(some-rule\) in p0\.json and 89 more targets\n/);
    assert.deepEqual(text.match(/p\d+\.json/g), ["p0.json"]);
  });

  Deno.test(`${format.name}: a file whose reason finds no room is still named`, () => {
    const targets = Array.from({ length: 15 }, (_, n) => unverified(`p${n}.json`, `reason ${n}`));
    assert.equal(new Set(written(format, reportOf(targets)).match(/p\d+\.json/g)).size, 15);
  });
}

Deno.test("the commonest faults say what is wrong, in the words that most targets share", () => {
  const rowsOf = (...messages) => commonestRows(reportOf(messages.map(failing))).slice(1);
  assert.deepEqual(rowsOf("it is gone", "it is gone"), [["2", "error", "some-rule", "it is gone"]]);
  assert.equal(rowsOf("it is odd", "it is gone", "it is gone")[0][3], "it is gone (or similar)");
  assert.doesNotMatch(rowsOf("a\u001b[2J\nb", "a\u001b[2J\nb")[0][3], /\p{Cc}/u);
  const { commonest } = JSON.parse(written(jsonReport, reportOf(["a", "b"].map(failing))));
  assert.deepEqual(commonest, [{ rule: "some-rule", severity: "error", targets: 2 }]);
});

Deno.test("the title of one target is in the singular", () => {
  assert.equal(runHeadline(reportOf([failing("a", 0)])).title, "0 of 1 target conforms");
});
