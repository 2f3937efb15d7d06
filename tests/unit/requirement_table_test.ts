import assert from "node:assert/strict";
import { GAPS } from "../../scripts/requirements/gaps.ts";
import { cellsOf, unexplained } from "../../scripts/requirements/table.ts";
import { CASES } from "../../src/agentrc/suite/rules.ts";

const named = (cells) => cells.map(({ requirement, operation }) => `${requirement} through ${operation}`);

Deno.test("every cell that could be broken has a case or a reason", () => {
  assert.deepEqual(unexplained(cellsOf()), [], "add a case, or a reason in scripts/requirements/gaps.ts");
});

Deno.test("a cell that loses its cases or its reason is noticed", () => {
  assert.ok(unexplained(cellsOf([], GAPS)).includes("forbid-wins through authorize"));
  assert.ok(unexplained(cellsOf(CASES, [])).includes("toolset-locked through build"));
});

Deno.test("every case says what it covers, and only where that could be broken", () => {
  const cells = cellsOf();
  const listed = new Set(cells.flatMap(({ cases }) => cases));
  assert.deepEqual(CASES.map(({ rule }) => rule.id).filter((id) => !listed.has(id)), []);
  assert.deepEqual(named(cells.filter(({ canBreak, cases }) => !canBreak && cases.length > 0)), []);
});

Deno.test("no reason is given for a cell that needs none", () => {
  const stale = cellsOf().filter(({ requirement, operation, gap }) =>
    GAPS.some((each) => each !== gap && each.cells[requirement]?.includes(operation))
  );
  assert.deepEqual(named(stale), []);
});
