import assert from "node:assert/strict";
import { cli, cliJson, findProgram, folder, runProgram } from "../support/cli.ts";
import { manifestOf } from "../support/manifest.ts";

const BROKEN = "\ufeff" + JSON.stringify(
  manifestOf({ identifier: "urn:ai:example.com:a", "@id": "urn:ai:example.com:a", metadata: { "😀": 1, b: [1, 2] } }),
  null,
  2,
).replace(/1,\n\s*"b"/, '1, "b"').replaceAll("\n", "\r\n");

async function fixed(...flags) {
  using work = folder({ "ard.json": BROKEN });
  await cli(["manifest", work.file("ard.json"), "--fix", ...flags]);
  return Deno.readFileSync(work.file("ard.json"));
}

for (const command of [["git", "apply"], ["patch", "-p1", "--binary"]]) {
  Deno.test(`${command[0]} makes of --diff what --fix writes`, { ignore: !findProgram(command[0]) }, async () => {
    using work = folder({ "my site/ard.json": BROKEN, "é/ard.json": BROKEN });
    const { code, stdout } = await cli(["manifest", ".", "--diff", "--suggested"], { cwd: work.path });
    assert.equal(code, 1);
    const applied = await runProgram(command, { cwd: work.path, stdin: stdout });
    assert.equal(applied.code, 0, applied.stderr + applied.stdout);
    const expected = await fixed("--suggested");
    for (const name of ["my site", "é"]) assert.deepEqual(Deno.readFileSync(work.file(`${name}/ard.json`)), expected);
    const again = await cli(["manifest", ".", "--diff", "--suggested"], { cwd: work.path });
    assert.deepEqual([again.code, again.stdout], [0, ""]);
  });
}

Deno.test("--diff reads standard input, and repairs only the rules that count", async () => {
  const diff = async (...flags) => (await cli(["manifest", "-", "--diff", ...flags], { stdin: BROKEN })).stdout;
  assert.match(await diff(), /^\+.*"identifier": "urn:air:/m);
  assert.doesNotMatch(await diff("--ignore", "identifier-urn,term-type"), /urn:air:/);
  assert.doesNotMatch(await diff("--only", "json-bom"), /urn:air:/);
  const remark = async (...flags) => (await cli(["manifest", "-", "--diff", ...flags], { stdin: BROKEN })).stderr;
  assert.match(await remark(), /would still have 1 error/);
  assert.doesNotMatch(await remark("--ignore", "term-type"), /would still have/);
});

Deno.test("flags that do not go together, and a missing file, give exit code 2", async () => {
  for (const args of [["-", "--diff", "--fix"], ["-", "--suggested"], ["missing.json", "--diff"]]) {
    assert.equal((await cli(["manifest", ...args])).code, 2);
  }
});

Deno.test("the summary counts repairs, and the edits in JSON give what --fix writes", async () => {
  const { stdout } = await cli(["manifest", "-"], { stdin: BROKEN });
  assert.match(stdout, /--fix would fix 2 findings\n +--fix --suggested would fix 1 more\n/);
  const { findings } = (await cliJson(["manifest", "-"], { stdin: BROKEN })).target;
  const repairable = findings.filter(({ repair }) => repair);
  assert.deepEqual(repairable.map(({ fixable }) => fixable), [true, true, undefined]);
  const [bom, ...edits] = repairable.flatMap(({ repair }) => repair.edits);
  assert.deepEqual(bom, { removeByteOrderMark: true });
  let text = BROKEN.slice(1);
  const offset = (line, column) => text.split(/(?<=\n)/).slice(0, line - 1).join("").length + column - 1;
  for (const edit of edits.sort((a, b) => b.line - a.line)) {
    text = text.slice(0, offset(edit.line, edit.column)) + edit.text + text.slice(offset(edit.endLine, edit.endColumn));
  }
  assert.equal(text, new TextDecoder().decode(await fixed("--suggested")));
});
