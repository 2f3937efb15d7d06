import assert from "node:assert/strict";
import { Tally } from "../../src/engine/tally.ts";
import { judge } from "../../src/engine/verdict.ts";
import { runHeadline } from "../../src/report/headline.ts";
import { markdownReport } from "../../src/report/markdown.ts";
import { sarifReport } from "../../src/report/sarif.ts";
import { ERROR, observed, WARNING } from "../support/engine.ts";

function reportOf(...faultsOfTargets) {
  const targets = faultsOfTargets.map((faults) => judge(observed(faults)));
  const tally = new Tally(targets.length);
  for (const target of targets) tally.add(target);
  const tool = { name: "ard-check", version: "1.0.0" };
  return { tool, command: "check", spec: "ARD", time: "2027-01-01T00:00:00Z", inputs: [], ...tally.summary, targets };
}

Deno.test("a run's totals count its warnings", () => {
  assert.equal(runHeadline(reportOf([WARNING], [WARNING, ERROR])).counts, "2 targets: 1 passed, 1 failed; 2 warnings");
  assert.equal(runHeadline(reportOf([], [])).counts, "2 targets: 2 passed, 0 failed");
});

Deno.test("Markdown counts several targets once, and a lone one not at all", () => {
  assert.match([...markdownReport(reportOf([], [ERROR]))][0], /\n1 of 2 targets conforms?: 1 passed, 1 failed\n/);
  assert.doesNotMatch([...markdownReport(reportOf([ERROR]))].join(""), /1 target/);
});

Deno.test("SARIF messages have their braces doubled", () => {
  const report = reportOf([[{ ...ERROR, requirement: "It has a {name}." }, { message: "{0} is not {}" }]]);
  const { results: [result], tool } = JSON.parse([...sarifReport(report, (path) => ({ path }))].join("")).runs[0];
  assert.equal(tool.driver.rules[0].shortDescription.text, "It has a {{name}}.");
  assert.ok(result.message.text.includes("{{0}} is not {{}}"), result.message.text);
});
