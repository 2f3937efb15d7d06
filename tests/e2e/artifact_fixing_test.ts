import assert from "node:assert/strict";
import { cli, folder, runProgram } from "../support/cli.ts";
import { indexOf, SKILL } from "../support/skill_index.ts";

const INDEX = ".well-known/agent-skills/index.json";
const LISTED = ".well-known/agent-skills/tides/SKILL.md";
const PADDED = SKILL.replace("---", "--- ");

for (const command of ["artifact", "check"]) {
  Deno.test(`${command} --diff shows what --fix does to a skill and its index`, async () => {
    const files = { [INDEX]: indexOf("tides/SKILL.md", PADDED), [LISTED]: PADDED };
    using patched = folder(files);
    using fixed = folder(files);
    const diff = await cli([command, ".", "--diff"], { cwd: patched.path });
    assert.equal(diff.code, 1);
    assert.equal(patched.read(LISTED), PADDED);
    assert.equal((await runProgram(["git", "apply"], { cwd: patched.path, stdin: diff.stdout })).code, 0);
    const fix = await cli([command, ".", "--fix"], { cwd: fixed.path });
    assert.equal(fix.code, 0);
    assert.match(fix.stdout, /fixed:.*skill-front-matter \(1\)/);
    for (const site of [patched, fixed]) {
      assert.deepEqual([site.read(LISTED), site.read(INDEX)], [SKILL, indexOf("tides/SKILL.md")]);
    }
  });

  Deno.test(`${command} takes a skill on standard input with --diff, and not with --fix`, async () => {
    assert.match((await cli([command, "-", "--diff"], { stdin: PADDED })).stdout, /^---- \n\+---\n/m);
    assert.equal((await cli([command, "-", "--fix"], { stdin: PADDED })).code, 2);
  });
}
