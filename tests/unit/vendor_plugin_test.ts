import assert from "node:assert/strict";
import { EXAMPLE_SKILL } from "../../src/artifacts/content_rules.ts";
import { judge } from "../../src/engine/verdict.ts";
import { zipOf } from "../support/archives.ts";
import { checkBytes } from "../support/artifact.ts";

const PATH = ".claude-plugin/plugin.json";
const alone = (content) => checkBytes(content, { name: PATH, url: `file:///kit/${PATH}` });
const packed = (content, ...others) => checkBytes(zipOf([[PATH, content], ...others]));

for (const [how, check] of Object.entries({ alone, packed })) {
  Deno.test(`${how}: a vendor's manifest has one gap, which does not fail --strict`, async () => {
    for (const text of ['{"name":"Kit","agents":"./a"}', '{"name":"kit","url":"x","capabilities":[],"skills":[]}']) {
      const result = await check(text);
      assert.deepEqual([result.findings, result.standing, result.counts.notVerified], [[], "not-verified", 1]);
      assert.equal(judge(result, { strict: true }).verdict, "pass");
    }
  });

  Deno.test(`${how}: a vendor's manifest must be a JSON object`, async () => {
    for (const text of ['{"name":', "[]", "null", ""]) assert.equal((await check(text)).counts.errors, 1, text);
  });
}

Deno.test("the skills in a vendor's archive are checked, wherever they are", async () => {
  assert.deepEqual((await packed("{}", ["skills/tides/SKILL.md", EXAMPLE_SKILL])).findings, []);
  for (const path of ["skills/tides/SKILL.md", "more/sea/tides/SKILL.md"]) {
    const { verdict, findings } = await packed("{}", [path, "# Tides"]);
    assert.equal(verdict, "fail");
    assert.ok(findings[0].document.endsWith(path));
  }
});

Deno.test("a plugin of an unknown version still fails --strict", async () => {
  const result = await alone({ $schema: "https://agent-plugins.org/schemas/9.0.0/plugin.schema.json", name: "kit" });
  assert.deepEqual([result.verdict, judge(result, { strict: true }).verdict], ["pass", "fail"]);
});
