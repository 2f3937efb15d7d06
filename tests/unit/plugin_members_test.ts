import assert from "node:assert/strict";
import { checkBytes } from "../support/artifact.ts";
import { HAS_CONSUMERS } from "../support/consumers.ts";
import { edited, everyEdit, makersSchema, mutationsOf } from "../support/mutations.ts";
import { property } from "../support/property.ts";

const schema = (file) => `https://agent-plugins.org/schemas/1.0.0/${file}.schema.json`;
const STDIO = {
  type: "stdio",
  command: "./ovens/bake",
  args: ["-l", "${PLUGIN_DATA}"],
  env: { HEAT: "hi" },
  cwd: "./a",
};
const REMOTE = { type: "streamable-http", url: "https://bakery.example/mcp", headers: { "X-Shop": "west" } };
const RICH = {
  plugin: {
    $schema: schema("plugin"),
    name: "bakery.tools",
    version: "3",
    description: "Plans the day's loaves.",
    author: { name: "Bakery", email: "post@bakery.example", url: "https://bakery.example" },
    homepage: "https://bakery.example/tools",
    repository: "https://bakery.example/source",
    license: "0BSD",
    keywords: ["bread"],
    extensions: { "example.bakery": { shelf: 2 } },
  },
  mcp: { $schema: schema("mcp"), mcpServers: { oven: STDIO, shop: REMOTE, till: { ...REMOTE, type: "sse" } } },
};
const ACCEPTS = { plugin: makersSchema("plugin.schema.json"), mcp: makersSchema("plugin-mcp.schema.json") };
const VALUES = ["${PLUGIN_ROOT}", "${PLUGIN_ROOT}x", "a--b", "sse", { PLUGIN_DATA: "a" }, STDIO, REMOTE];

/** Compares with the makers' schema, and gives the findings. */
async function compared(file, document) {
  const { findings } = await checkBytes(JSON.stringify(document), { name: `${file}.json` });
  const errors = findings.filter(({ severity }) => severity === "error");
  const shown = JSON.stringify(document);
  if (ACCEPTS[file](document)) {
    // Only the prose says what a command or a URL may be.
    assert.deepEqual(errors.filter(({ pointer }) => !/\/(command|url)$/.test(pointer)), [], shown);
  } else if (errors.length === 0) {
    // The prose tells clients to load a plugin in spite of these.
    assert.equal(file, "plugin", shown);
    for (const { message } of findings) assert.match(message, /the Agent Plugins schema refuses/);
    assert.ok(findings.length > 0 && findings.every(({ pointer }) => /^\/(extensions|unheardOf)/.test(pointer)), shown);
  }
  return findings;
}

for (const [file, rich] of Object.entries(RICH)) {
  const ignore = !HAS_CONSUMERS;
  property(
    `${file}.json is judged as the makers' schema judges it`,
    [mutationsOf(rich, { values: VALUES, most: 3 })],
    ({ document }) => compared(file, document),
    { ignore },
  );

  Deno.test(`one changed value in ${file}.json gives at most one finding`, { ignore }, async () => {
    assert.deepEqual(await compared(file, rich), []);
    for (const edit of everyEdit(rich).filter(({ value }) => value?.constructor !== Object)) {
      assert.ok((await compared(file, edited(rich, [edit]))).length <= 1, JSON.stringify(edit));
    }
  });
}

const findingsAbout = async (server) =>
  (await checkBytes(JSON.stringify({ $schema: schema("mcp"), mcpServers: { a: server } }))).findings;

async function assertEach(base, cases) {
  for (const [changes, ...expected] of cases) {
    const findings = await findingsAbout({ ...base, ...changes });
    const found = findings.map(({ severity, pointer }) => `${severity} ${pointer.replace("/mcpServers/a/", "")}`);
    assert.deepEqual(found, expected, JSON.stringify(changes));
  }
}

Deno.test("a server that clients start stays inside the plugin, and expands only what they expand", () =>
  assertEach(STDIO, [
    ...["uvx", "bake.exe", "./a/../b", "./..a"].map((command) => [{ command }]),
    ...["/bin/sh", "bin/a", "../a", "./a/../../b", "./..\\a", "C:\\a.exe", "~/a", "..", " ", "${SHELL}", "/bin/a -b"]
      .map((command) => [{ command }, "error command"]),
    ...["./", "${PLUGIN_ROOT}", "${PLUGIN_DATA}/a/.."].map((cwd) => [{ cwd }]),
    ...[".", "a", "/a", "./..", "${PLUGIN_ROOT}/../a", "${PLUGIN_DATA}/a//../..", "${HOME}"]
      .map((cwd) => [{ cwd }, "error cwd"]),
    [{ cwd: "./${USER}" }, "warning cwd"],
    [{ args: ["../a", "${CLAUDE_PLUGIN_ROOT}/a"] }, "warning args/1"],
    [{ env: { A: "${PLUGIN_ROOT}:${B:-c}" } }, "warning env/A"],
    [{ env: { PLUGIN_ROOT: "a" } }, "error env/PLUGIN_ROOT"],
    [{ env: { PLUGIN_DATA: 1 } }, "error env/PLUGIN_DATA"],
    [{ url: REMOTE.url }, "error url"],
    [{ command: undefined, Command: "a" }, "error Command"],
  ]));

Deno.test("a server that clients connect to has a plain URL and valid headers", () =>
  assertEach(REMOTE, [
    [{ url: "https://a.example/@b?c=d@e", headers: { A: "", B: "b\tc é" } }],
    ...["https://u@a.example", "https://:p@a.example", "https://a.example/#", ""].map((url) => [{ url }, "error url"]),
    [{ url: "https://a.example/${SHOP}" }, "warning url"],
    [{ headers: { "A:": "b" } }, "error headers/A:"],
    [{ headers: { A: "b\nc" } }, "error headers/A"],
    [{ headers: { Ab: "b", aB: "b" } }, "error headers/aB"],
    [{ headers: { Authorization: "Bearer ${TOKEN}" } }, "warning headers/Authorization"],
    [{ env: {} }, "error env"],
  ]));

Deno.test("the fix for a command gives the path to write", async () => {
  for (const command of ["${PLUGIN_ROOT}/bin/a", "${CLAUDE_PLUGIN_ROOT}/bin/a", "bin/a", ".\\bin\\a"]) {
    assert.deepEqual((await findingsAbout({ ...STDIO, command })).map(({ fix }) => fix), ['write "./bin/a"']);
  }
});

Deno.test("a credential is warned about, and no finding on its line shows it", async () => {
  const key = "k9Zq41mmXw07pLe2";
  for (const server of [{ ...STDIO, env: { API_KEY: key } }, { ...REMOTE, headers: { Authorization: key } }]) {
    const findings = await findingsAbout({ ...server, more: 1 });
    assert.deepEqual(findings.map(({ severity }) => severity), ["warning", "error"]);
    assert.match(findings[0].place.excerpt.text, /"\*{16}"/);
    assert.ok(!JSON.stringify(findings).includes(key));
  }
  await assertEach(STDIO, [[{ env: { APP_CREDENTIALS: "./keys/2026.json", AUTH: "optional", BUILD: key } }]]);
});
