import assert from "node:assert/strict";
import { parse } from "csv-parse/sync";
import { Tally } from "../../src/engine/tally.ts";
import { judge } from "../../src/engine/verdict.ts";
import { csvReport } from "../../src/report/csv.ts";
import { sweepSummary } from "../../src/report/html/sweep.ts";
import { reasonOf } from "../../src/report/worst_fault.ts";
import { BLOCKS, ERROR, NOTE, observed, WARNING } from "../support/engine.ts";

const saying = (rule, message, more) => [rule, { message, ...more }];
const [UNTIDY, GONE] = [saying(WARNING, "it is untidy"), saying(ERROR, "the card is gone")];

for (
  const [name, result, expected] of [
    ["an error after warnings", judge(observed([UNTIDY, UNTIDY, GONE])), ["the card is gone", "error"]],
    ["what stops other checks", judge(observed([GONE, GONE, saying(BLOCKS, "cut off")])), ["cut off", "error"]],
    ["a warning", judge(observed([NOTE, UNTIDY])), ["it is untidy", "warning"]],
    ["a lowered error", judge(observed([saying(ERROR, "low", { severity: "note", isLowered: true })])), [
      "low",
      "error",
    ]],
    [
      "an ignored error",
      judge(observed([UNTIDY, GONE]), { ignored: new Set(["error"]) }),
      ["the card is gone (ignored)", "error"],
    ],
    ["a gap", judge(observed([UNTIDY], { unverified: [ERROR] })), ["not verified: it was out of reach", undefined]],
    ["nothing for a note", judge(observed([NOTE])), [undefined, undefined]],
  ]
) {
  Deno.test(`a target's reason is ${name}`, () => {
    assert.deepEqual([reasonOf(result)?.words, reasonOf(result)?.severity], expected);
  });
}

function reportOf(...faults) {
  const targets = faults.map((each, at) => judge(observed(each, { target: `site-${at}` })));
  const tally = new Tally(targets.length);
  for (const target of targets) tally.add(target);
  return { command: "publisher", ...tally.summary, targets };
}

Deno.test("a sweep's page says what is wrong, errors first, and names each target's worst fault", () => {
  const report = reportOf([UNTIDY, saying(ERROR, "a <b> is odd")], [UNTIDY, GONE], [UNTIDY, GONE], [UNTIDY]);
  const page = sweepSummary(report, report.targets).replace(/<[^>]*>/g, " ").replace(/\s+/g, " ");
  assert.match(
    page,
    /The card is gone \(or similar\) . Must fix error 3 of 4 It is untidy . Should fix warning 4/,
  );
  assert.match(page, /site-0 . Does not conform A &\S+;b&\S+; is odd .* site-3 . Conforms[a-z, ]* It is untidy/);
});

Deno.test("the CSV adds the reason and the list's cells after the columns that it had", () => {
  const report = reportOf([GONE], []);
  report.targets[0].listCells = [["=Owner", "Bo"], ["Type", "=1+1"], ["=Owner", "Al"], ["Type", "=1+1"]];
  const rows = parse([...csvReport({ ...report, incomplete: { checked: 2, of: 3 } })].join(""), { bom: true });
  assert.equal(rows[0][10], "document");
  assert.deepEqual(rows.map((row) => row.slice(11)), [
    ["result", "reason", "reasonSeverity", "reasonRule", "'=Owner", "Type (list)"],
    ["Does not conform", "the card is gone", "error", "error", "Al, Bo", "'=1+1"],
    ["Conforms", "", "", "", "", ""],
    ["", "", "", "", "", ""],
  ]);
});
