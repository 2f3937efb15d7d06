import assert from "node:assert/strict";
import { reached, statementAround, withProbes } from "../../scripts/mutate/agentrc/probes.ts";
import { withCopy } from "../../scripts/mutate/agentrc/scratch_copy.ts";
import agentrc from "../../scripts/mutate/agentrc/subject.ts";
import { mutantsOf } from "../../scripts/mutate/mutants.ts";
import { judgeOf } from "../../scripts/mutate/subject.ts";

const onDisk = (file) => ({ file, source: Deno.readTextFileSync(new URL(`../../${file}`, import.meta.url)) });

Deno.test("a line counts as reached only when the statement around it runs", async () => {
  const lines = ["export function f(a) {", "  if (a) {", "    return 1;", "  }", "  return 2;", "}"];
  const original = { file: "a.ts", source: lines.join("\n") };
  const { f } = await import(`data:application/typescript,${encodeURIComponent(withProbes(original).source)}`);
  assert.equal(f(false), 2);
  assert.deepEqual([2, 3, 5].map((line) => reached.has(statementAround(original, line))), [true, false, true]);
  assert.equal(statementAround(original, 1), undefined);
});

Deno.test("a change shows through the files that import it, and only in its own copy", async () => {
  const entry = "src/agentrc/reference/agent/audit.ts";
  const { file, source } = onDisk("src/agentrc/reference/agentfile/declarations.ts");
  const changed = source.replace(/function auditLevel\(.*\{\n/, '$&return "all";\n');
  const recordsOf = ({ Audit }) => {
    const records = [];
    new Audit([], (line) => records.push(line)).record("event");
    return Promise.resolve(records.length);
  };
  assert.equal(await withCopy(entry, [{ file, source: changed }], recordsOf), 1);
  assert.equal(await withCopy(entry, [{ file, source }], recordsOf), 0);
});

Deno.test("every listed file of the reference is there and has mutants", () => {
  for (const file of agentrc.files) assert.ok(mutantsOf(onDisk(file)).length > 0, file);
});

Deno.test("without uses to observe, every mutant that starts is caught or survives", async () => {
  const check = ({ source }) =>
    source ? Promise.resolve(source === "loud" ? ["rule"] : []) : Promise.reject(new Error());
  const judge = await judgeOf({ check }, { source: "right" });
  assert.deepEqual(await Promise.all(["", "loud", "quiet"].map((source) => judge({ source }))), [
    { kind: "unusable" },
    { kind: "caught", rules: ["rule"] },
    { kind: "survived" },
  ]);
});
