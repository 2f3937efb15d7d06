import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { cli, cliJson, ruleIds } from "../support/cli.ts";

const BASE = "https://acme.dev";
const SKILL = "---\nname: tides\ndescription: Reads a tide table.\n---\nLook up the port.\n";
const NO_DESCRIPTION = "---\nname: tides\n---\nLook up the port.\n";
const SKILL_PATH = "public/skills/tides/SKILL.md";
const INDEX_PATH = "public/.well-known/agent-skills/index.json";
const MANIFEST_PATH = "public/.well-known/ard.json";

function manifest(changes = {}) {
  const entry = {
    identifier: "urn:air:acme.dev:skills:tides",
    displayName: "tides",
    type: "application/agent-skills+md",
    url: `${BASE}/skills/tides/SKILL.md`,
    representativeQueries: ["when is high tide", "tide table for a port"],
    ...changes,
  };
  return JSON.stringify({ entries: [entry] }, null, 2);
}

function inProject(title, files, test) {
  Deno.test(`check: ${title}`, async () => {
    const cwd = Deno.makeTempDirSync();
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), text);
    }
    try {
      await test((...args) => cliJson(["check", "--offline", ...args], { cwd }), cwd);
    } finally {
      Deno.removeSync(cwd, { recursive: true });
    }
  });
}

const errorsOf = ({ targets }) =>
  targets.flatMap((target) => ruleIds(target, "error").map((id) => [target.target, id]));

inProject(
  "a folder with nothing to check fails",
  { "package.json": "{}", "Agentfile.md": "# On" },
  async (check, cwd) => {
    assert.equal((await cli(["check", "--diff"], { cwd })).code, 1);
    const { code, target } = await check();
    assert.equal(code, 1);
    assert.match(target.findings[0].message, /there is no manifest, .* below the current folder/);
    assert.match(target.findings[0].fix, /name the folder/);
  },
);

inProject("each kind of file is found, and once", {
  [MANIFEST_PATH]: manifest(),
  [SKILL_PATH]: SKILL,
  "drafts/ard.json": "{",
  "bot/Agentfile": "NONSENSE\n",
}, async (check) => {
  const { code, report } = await check(".", "./public/", SKILL_PATH);
  assert.equal(code, 1);
  assert.deepEqual(report.targets.map(({ target, verdict }) => [target, verdict]), [
    [SKILL_PATH, "pass"],
    ["drafts/ard.json", "fail"],
    ["public", "pass"],
    ["bot/Agentfile", "fail"],
  ]);
});

inProject("a deleted skill is found with a base URL, and said to be unchecked without", {
  [MANIFEST_PATH]: manifest(),
  "settings.json": JSON.stringify({ baseUrl: BASE }),
}, async (check) => {
  const without = await check();
  assert.equal(without.code, 0);
  assert.match(without.stderr, /^[^\n]*without a base URL[^\n]*public[^\n]*\n$/);
  const { report, stderr } = await check("--config", "settings.json");
  assert.deepEqual(errorsOf(report), [["public", "artifact-reachable"]]);
  assert.equal(stderr, "");
});

inProject("a linked file's error is reported at the file, and is no pass for the site", {
  [MANIFEST_PATH]: manifest(),
  [SKILL_PATH]: NO_DESCRIPTION,
}, async (check) => {
  for (const operands of [[], [MANIFEST_PATH, SKILL_PATH]]) {
    const { report } = await check("--base-url", BASE, ...operands);
    assert.deepEqual(errorsOf(report).map(([target]) => target), [SKILL_PATH]);
    const referrer = report.targets.find(({ target }) => target !== SKILL_PATH);
    assert.equal(referrer.standing, "not-verified");
  }
});

inProject("an error in a file that only a link reaches fails the run, once", {
  [MANIFEST_PATH]: manifest({ url: `${BASE}/tides.md` }),
  "public/.well-known/ai-catalog.json": manifest({ url: `${BASE}/tides.md`, displayName: "Tides" }),
  "public/tides.md": NO_DESCRIPTION,
}, async (check) => {
  const { code, report } = await check("--base-url", BASE);
  assert.equal(code, 1);
  assert.equal(errorsOf(report).length, 1);
});

inProject("a site that links to its manifest is found, but not a page of another site", {
  "linking/index.html": '<html><head><link rel="ard" href="/list.json"></head></html>',
  "linking/list.json": manifest({ identifier: "tides" }),
  "plain/index.html": '<link rel="standard" href="/a">',
  [MANIFEST_PATH]: manifest(),
  "public/about/index.html": '<link rel="ard" href="/.well-known/ard.json">',
}, async (check) => {
  const { report } = await check();
  assert.deepEqual(report.targets.map(({ target }) => target), ["public", "linking"]);
  assert.deepEqual(errorsOf(report), [["linking", "identifier-urn"]]);
});

inProject("a stale digest is reported at the index, and not again at the manifest that lists it", {
  [MANIFEST_PATH]: manifest({
    type: "application/agent-skills+json",
    url: `${BASE}/.well-known/agent-skills/index.json`,
  }),
  [SKILL_PATH]: SKILL,
  [INDEX_PATH]: JSON.stringify({
    $schema: "https://schemas.agentskills.io/discovery/0.2.0/schema.json",
    skills: [{
      name: "tides",
      description: "Reads a tide table.",
      type: "skill-md",
      url: `${BASE}/skills/tides/SKILL.md`,
      digest: `sha256:${"0".repeat(64)}`,
    }],
  }),
}, async (check) => {
  const { report } = await check("--base-url", BASE);
  assert.deepEqual(errorsOf(report), [[INDEX_PATH, "skill-index-digest"]]);
  assert.equal(report.targets.at(-1).standing, "not-verified");
});

inProject("a named file is known by its content", { "list.json": manifest(), "tides.md": SKILL }, async (check) => {
  const { code, report } = await check("list.json", "tides.md");
  assert.equal(code, 0);
  assert.deepEqual(report.targets.map(({ profiles }) => JSON.stringify(profiles).includes("ard/manifest")), [
    true,
    false,
  ]);
  assert.match((await check("absent.json")).target.findings[0].message, /absent\.json/);
  assert.equal((await cli(["check", "-"], { stdin: manifest() })).code, 0);
});

inProject("--diff shows and --fix makes the repairs of a site's manifest", {
  [MANIFEST_PATH]: manifest().replace('"type"', '"mediaType"'),
  [SKILL_PATH]: SKILL,
}, async (check, cwd) => {
  const diff = await cli(["check", "--diff"], { cwd });
  assert.equal(diff.code, 1);
  assert.match(diff.stdout, /^\+ +"type"/m);
  assert.equal((await check("--fix")).code, 0);
  assert.equal(readFileSync(join(cwd, MANIFEST_PATH), "utf8"), manifest());
});

Deno.test("check: an origin includes its well-known card, and a URL is known by its content", async () => {
  const files = { "/.well-known/ard.json": manifest(), "/list": manifest(), "/.well-known/agent-card.json": "{" };
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    const text = files[new URL(url).pathname];
    return new Response(text, { status: text ? 200 : 404, headers: { "content-type": "application/json" } });
  });
  const origin = `http://127.0.0.1:${server.addr.port}`;
  try {
    const { report } = await cliJson(["check", origin, `${origin}/list`]);
    assert.deepEqual(errorsOf(report), [[origin, "artifact-type"]]);
  } finally {
    await server.shutdown();
  }
});
