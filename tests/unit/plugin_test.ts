import assert from "node:assert/strict";
import * as fc from "fast-check";
import { EXAMPLE_SKILL } from "../../src/artifacts/content_rules.ts";
import { checkOf, findingsOf, PACKERS, statusOf } from "../support/archives.ts";
import { checkBytes } from "../support/artifact.ts";

const schema = (file, version = "1.0.0") => `https://agent-plugins.org/schemas/${version}/${file}.schema.json`;
const manifest = (changes) => JSON.stringify({ $schema: schema("plugin"), name: "sea.tools", ...changes });
const config = (server, changes) => JSON.stringify({ $schema: schema("mcp"), mcpServers: { a: server }, ...changes });
const STDIO = { type: "stdio", command: "node", args: ["a b.js"] };
const MANIFEST = ["plugin.json", manifest({ version: "2" })];
const SKILL = ["skills/tides/SKILL.md", EXAMPLE_SKILL];

Deno.test("each fault of a plugin.json gives one finding at its place", async () => {
  const cases = [
    [{ author: { name: "A" }, keywords: ["a"], extensions: { "com.example": {} }, name: "a".repeat(64) }],
    ...["Sea", "-a", "a.", "a--b", "a..b", "", "a".repeat(65), 1].map((name) => [{ name }, "error /name"]),
    [{ name: undefined }, "error "],
    [{ name: undefined, Name: "a" }, "error /Name"],
    [{ $schema: undefined }, "error "],
    [{ $schema: "plugin" }, "error /$schema"],
    [{ version: 1 }, "error /version"],
    [{ keywords: [1] }, "error /keywords/0"],
    [{ author: "A" }, "error /author"],
    [{ author: { phone: "1" } }, "error /author/phone"],
    [{ licence: "MIT" }, "warning /licence"],
    [{ extensions: [] }, "warning /extensions"],
    [{ extensions: { a: 1 } }, "warning /extensions/a"],
  ];
  for (const [changes, ...expected] of cases) {
    const { findings } = await checkBytes(manifest(changes), { name: "plugin.json" });
    assert.deepEqual(findings.map(({ severity, pointer }) => `${severity} ${pointer}`), expected, manifest(changes));
  }
});

Deno.test("each fault of an mcp.json gives one finding at its place", async () => {
  const cases = [
    [config(STDIO)],
    ...["https://a.example/mcp", "http://localhost:1", "http://[::1]"].map((url) => [config({ type: "sse", url })]),
    ...["http://localhost.example", "/mcp"].map((url) => [config({ type: "sse", url }), "error /mcpServers/a/url"]),
    [config({ ...STDIO, command: "node a.js" }), "error /mcpServers/a/command"],
    [config({ ...STDIO, command: "./my tools/a" }), "warning /mcpServers/a/command"],
    [config({ type: "stdio" }), "error /mcpServers/a"],
    [config({ type: "streamable-http" }), "error /mcpServers/a"],
    [config({ command: "node" }), "error /mcpServers/a"],
    [config({ type: "http", url: "https://a.example" }), "error /mcpServers/a/type"],
    [config(STDIO, { inputs: [] }), "error /inputs"],
  ];
  for (const [text, ...expected] of cases) {
    const { findings } = await checkBytes(text);
    assert.deepEqual(findings.map(({ severity, pointer }) => `${severity} ${pointer}`), expected, text);
  }
});

Deno.test("a lone file of another version or of a vendor is not verified", async () => {
  const results = [
    await checkBytes(manifest({ $schema: schema("plugin", "1.1.0"), name: 1 })),
    await checkBytes(config(1, { $schema: schema("mcp", "1.1.0") })),
    await checkBytes({ name: "A" }, { url: "file:///a/.vendor-plugin/plugin.json" }),
  ];
  for (const result of results) {
    assert.deepEqual(findingsOf(result), []);
    assert.equal(statusOf(result, "artifact/plugins"), "not-verified");
  }
});

Deno.test("any JSON value in any member is survived, and a name that is no string fails", async () => {
  const keys = fc.constantFrom("author", "extensions", "keywords", "type", "command", "url", "mcpServers");
  const survives = fc.asyncProperty(fc.dictionary(keys, fc.jsonValue()), async (changes) => {
    assert.equal((await checkBytes(manifest({ ...changes, name: 1 }))).verdict, "fail");
    assert.equal((await checkBytes(config({ ...STDIO, ...changes }, { ...changes, more: 1 }))).verdict, "fail");
  });
  await fc.assert(survives, { seed: 1, numRuns: 100 });
});

for (const [kind, pack] of Object.entries(PACKERS)) {
  const type = `application/agent-plugins+${kind}`;
  const check = async (members) => checkBytes(await pack(members), { name: "a", type });

  Deno.test(`${kind}: a plugin is recognised, with or without its optional parts`, async () => {
    for (const members of [[MANIFEST], [MANIFEST, SKILL, ["mcp.json", config(STDIO)]]]) {
      const result = await checkBytes(await pack(members));
      assert.deepEqual(findingsOf(result), []);
      assert.equal(statusOf(result, "artifact/plugins"), "passed");
      assert.equal(result.facts.version, "2");
    }
    const asSkill = await checkBytes(await pack([MANIFEST]), { type: `application/agent-skills+${kind}` });
    assert.equal(asSkill.findings[0].fix, `write the type "${type}"`);
  });

  Deno.test(`${kind}: each fault of a plugin gives one finding in its member`, async () => {
    const cases = [
      [[SKILL, ["README.md", ""]], "error plugin-archive-layout a"],
      [[[`sea/plugin.json`, manifest()]], "note plugin-archive-layout a"],
      [[MANIFEST, ["../x", ""]], "error plugin-archive-paths a"],
      ...["{", "", "[]"].map((text) => [[["plugin.json", text]], "error plugin-manifest a!/plugin.json"]),
      [[["plugin.json", `\ufeff${manifest()}`]], "warning artifact-json a!/plugin.json"],
      [[MANIFEST, ["mcp.json", config(STDIO, { $schema: schema("mcp", "1.1.0") })]], "error plugin-mcp a!/mcp.json"],
      [[MANIFEST, ["skills/sea/SKILL.md", EXAMPLE_SKILL]], "error skill-folder a!/skills/sea/SKILL.md"],
      [[MANIFEST, ["skills/sea/tides/SKILL.md", EXAMPLE_SKILL]], "warning plugin-skills a"],
    ];
    for (const [members, expected] of cases) {
      const { findings } = await check(members);
      assert.deepEqual(findings.map(({ severity, rule, document }) => `${severity} ${rule.id} ${document}`), [
        expected,
      ]);
    }
    const cut = await checkBytes((await pack([MANIFEST])).slice(0, 20), { type });
    assert.deepEqual(findingsOf(cut), ["error plugin-archive-readable"]);
  });

  Deno.test(`${kind}: a plugin with only a vendor's manifest is not verified`, async () => {
    const result = await check([[".vendor-plugin/plugin.json", "{}"], SKILL]);
    assert.deepEqual(findingsOf(result), []);
    assert.equal(checkOf(result, "plugin-manifest").outcome, "not-verified");
  });
}
