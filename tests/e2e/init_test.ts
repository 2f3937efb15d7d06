import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { isValidIn } from "../../src/ard/model/identifier.ts";
import { EXAMPLE_CARD } from "../../src/artifacts/a2a/rules.ts";
import { EXAMPLE_CARD as MCP_CARD } from "../../src/artifacts/mcp/rules.ts";
import { INDEX_SCHEMA } from "../../src/artifacts/skills/index_rules.ts";
import { digestOf } from "../../src/io/digest.ts";
import { utf8 } from "../../src/io/streams.ts";
import { PACKERS, zipOf } from "../support/archives.ts";
import { cli, cliJson, folder, ruleIds } from "../support/cli.ts";

const BASE = "https://example.com";
const MANIFEST = ".well-known/ard.json";
const skill = (name) => `---\nname: ${name}\ndescription: About ${name}.\n---\n\nSteps.\n`;
const card = (members) => JSON.stringify({ ...EXAMPLE_CARD, ...members });
const init = (site, base = BASE) => cli(["init", "--base-url", base], { cwd: site.path });
const entriesOf = (site) => JSON.parse(site.read(MANIFEST).replace("\ufeff", "")).entries;
const termOf = (site, term) => entriesOf(site).map((entry) => entry[term]);
const entry = (name, url, more) => ({
  identifier: `urn:air:example.com:${name}`,
  displayName: name,
  type: "application/agent-skills+md",
  url,
  ...more,
});

async function assertPublishable(site, base = BASE) {
  const { target, code } = await cliJson(["publisher", site.path, "--base-url", base, "--follow", "--offline"]);
  assert.deepEqual([ruleIds(target, "error"), code], [[], 0]);
  for (const identifier of termOf(site, "identifier")) {
    assert(isValidIn("2026-08", identifier) && isValidIn("2026-11", identifier), identifier);
  }
}

async function indexOf(...listings) {
  const skills = listings.map(async ([name, url]) => {
    return { name, type: "skill-md", description: `About ${name}.`, url, digest: await digestOf(utf8(skill(name))) };
  });
  return JSON.stringify({ $schema: INDEX_SCHEMA, skills: await Promise.all(skills) });
}

Deno.test("init lists each resource once, from what it states, and a second run changes nothing", async () => {
  const examples = ["a", " a ", "", "b", "c", "d", "e", "f"];
  const plugin = { $schema: "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json", name: "kit" };
  using site = folder({
    ".well-known/agent-card.json": card({ name: "Tides", skills: [{ ...EXAMPLE_CARD.skills[0], examples }] }),
    ".well-known/agent.json": card({ name: "Tides", version: "0.1.0" }),
    ".well-known/agent-skills/index.json": await indexOf(["tides", "tides/SKILL.md"]),
    ".well-known/agent-skills/tides/SKILL.md": skill("tides"),
    "dl/kit.tar.gz": await PACKERS.gzip([["plugin.json", JSON.stringify(plugin)]]),
    "dl/maps.zip": zipOf([["SKILL.md", skill("maps")]]),
    "dl/photos.zip": zipOf([["a.txt", "a"]]),
    "maps/SKILL.md": skill("maps"),
    "mcp/server-card": JSON.stringify({ ...MCP_CARD, name: "com.example/buoys" }),
    "package.json": '{"name":"site"}',
  });
  const first = await init(site);
  assert.equal(first.code, 0, first.stdout);
  assert.deepEqual(entriesOf(site).map(({ identifier, type }) => `${identifier.slice(20)} ${type.slice(12)}`), [
    "tides a2a-agent-card+json",
    "tides-skill agent-skills+md",
    "kit agent-plugins+gzip",
    "maps agent-skills+zip",
    "buoys mcp-server-card+json",
  ]);
  assert.deepEqual(termOf(site, "representativeQueries").filter(Boolean), [["a", "b", "c", "d", "e"]]);
  assert.match(first.stdout, /skipped +\.well-known\/agent\.json: .*same resource/);
  assert.match(first.stdout, /to do +urn:air:example\.com:kit: write a "description" and 2 to 5/);
  await assertPublishable(site);
  const written = site.read(MANIFEST);
  assert.doesNotMatch((await init(site)).stdout, /^(added|changed|gone)/m);
  assert.equal(site.read(MANIFEST), written);
});

Deno.test("init copes with odd names, clashes and a base with a path", async () => {
  const names = ["天気", "潮", "Marée", "maree", "MAREE", "!!!"];
  using site = folder(Object.fromEntries(names.map((name, at) => [`${at} é#?%/agent-card.json`, card({ name })])));
  const base = "https://acme.github.io/docs";
  assert.match((await init(site, base)).stdout, /<link rel="ard" href="https:\/\/acme\.github\.io\/docs\/\.well/);
  assert.equal(new Set(termOf(site, "identifier")).size, names.length);
  assert.equal(termOf(site, "identifier")[2], "urn:air:acme.github.io:docs:maree");
  assert.equal(termOf(site, "url")[0], `${base}/0%20%C3%A9%23%3F%25/agent-card.json`);
  await assertPublishable(site, base);
  assert.doesNotMatch((await init(site, base)).stdout, /^(added|changed|gone)/m);
});

Deno.test("init lists an index in place of its skills when one is on another site", async () => {
  using site = folder({
    "skills/index.json": await indexOf(["a", "a/SKILL.md"], ["b", "https://cdn.example.com/b/SKILL.md"]),
    "skills/a/SKILL.md": skill("a"),
  });
  await init(site);
  await init(site);
  assert.deepEqual(termOf(site, "url"), [`${BASE}/skills/index.json`]);
});

const owned = {
  host: { note: "é 😀 ]" },
  entries: [entry("renamed", "http://WWW.example.com/%61/SKILL.md?v=1")],
  z: 1,
};
const layouts = {
  "tabs, CRLF and a BOM": ["\ufeff" + JSON.stringify(owned, null, "\t").replaceAll("\n", "\r\n"), /^,(\r\n\t\t.*)+$/],
  "one line": [JSON.stringify(owned) + "\n", /^,\S.*$/],
};
for (const [name, [before, layout]] of Object.entries(layouts)) {
  Deno.test(`init only inserts into a manifest with ${name}`, async () => {
    using site = folder({ [MANIFEST]: before, "a/SKILL.md": skill("a"), "b/SKILL.md": skill("b") });
    await init(site);
    const after = site.read(MANIFEST);
    const at = before.lastIndexOf("}", before.lastIndexOf("]")) + 1;
    const end = after.length - (before.length - at);
    assert.equal(after.slice(0, at) + after.slice(end), before);
    assert.match(after.slice(at, end), layout);
    assert.deepEqual(termOf(site, "displayName"), ["renamed", "b"]);
  });
}

Deno.test("init reports what is gone, moved, stale or broken, and leaves it", async () => {
  const before = JSON.stringify({
    entries: [
      entry("a", `${BASE}/a/SKILL.md`, { digest: `sha256:${"0".repeat(64)}` }),
      entry("b", `${BASE}/old/b/SKILL.md`),
      entry("c", `${BASE}/agent-card.json`, { version: "0.0.1" }),
    ],
  });
  using site = folder({
    [MANIFEST]: before,
    "a/SKILL.md": skill("a"),
    "b/SKILL.md": skill("b"),
    "bad/SKILL.md": "no front matter",
    "agent-card.json": card({}),
  });
  const { code, stdout } = await init(site);
  assert.deepEqual([code, site.read(MANIFEST)], [1, before]);
  for (const line of [/:a: its digest is stale/, /gone .*:b: /, /:b: it seems to mean b\//, /:c: .*"0\.0\.1"/]) {
    assert.match(stdout, line);
  }
  assert.match(stdout, /:c: .*write the type "application\/a2a/);
  assert.match(stdout, /broken +bad\/SKILL\.md: .*skill-front-matter/);
});

for (const [file, text] of [[MANIFEST, '{"entries":[],}'], [MANIFEST, "[]"], [".well-known/ai-catalog.json", "{"]]) {
  Deno.test(`init writes nothing when ${file} is ${text}`, async () => {
    using site = folder({ [file]: text, "a/SKILL.md": skill("a") });
    const { code, stderr } = await init(site);
    assert.deepEqual([code, site.read(file), existsSync(site.file(MANIFEST))], [1, text, file === MANIFEST]);
    assert.match(stderr, /Nothing was written/);
  });
}

Deno.test("init starts from an ai-catalog.json, and follows its publisher on a shared host", async () => {
  const base = "https://raw.githubusercontent.com/acme";
  const older = JSON.stringify({ specVersion: "1.0", entries: [entry("mine", `${base}/a/SKILL.md`)] });
  using site = folder({ ".well-known/ai-catalog.json": older, "a/SKILL.md": skill("a"), "b/SKILL.md": skill("b") });
  await init(site, base);
  assert.deepEqual(termOf(site, "identifier"), ["urn:air:example.com:mine", "urn:air:example.com:acme:b"]);
  assert.equal(site.read(".well-known/ai-catalog.json"), older);
});

Deno.test("init writes nothing for a host that cannot publish, or a link that leaves the folder", async () => {
  using site = folder({ "a/SKILL.md": skill("a"), "empty/index.html": "" });
  for (const host of ["raw.githubusercontent.com", "192.0.2.1", "intranet"]) {
    assert.match((await init(site, `https://${host}`)).stderr, /cannot be your publisher/);
  }
  assert(!existsSync(site.file(MANIFEST)));
  Deno.symlinkSync(site.file("a/SKILL.md"), site.file("empty/SKILL.md"));
  const { code, stdout } = await cli(["init", site.file("empty"), "--base-url", BASE]);
  assert.match(stdout, /leaves the folder.*Nothing was written/s);
  assert.deepEqual([code, existsSync(site.file(`empty/${MANIFEST}`))], [1, false]);
});

Deno.test("init adds no entry for a card that is given inline, and prefers a card to its server.json", async () => {
  const inline = entry("mine", undefined, { type: "application/a2a-agent-card+json", data: EXAMPLE_CARD });
  const $schema = "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json";
  using site = folder({
    [MANIFEST]: JSON.stringify({ entries: [inline] }),
    "agent-card.json": card({}),
    "a/server.json": JSON.stringify({ ...MCP_CARD, $schema }),
    "b/server-card.json": JSON.stringify(MCP_CARD),
    "c/server.json": JSON.stringify({ ...MCP_CARD, $schema, name: "com.example/other" }),
  });
  await init(site);
  assert.deepEqual(termOf(site, "url"), [undefined, `${BASE}/b/server-card.json`, `${BASE}/c/server.json`]);
  await assertPublishable(site);
});

Deno.test("init takes its address and exclusions from the configuration, and lists what git ignores", async () => {
  using root = folder({
    "ard-check.json": JSON.stringify({ baseUrl: BASE, exclude: ["drafts"] }),
    "public/.gitignore": "built\n",
    "public/built/SKILL.md": skill("built"),
    "public/drafts/SKILL.md": skill("drafts"),
  });
  await cli(["init", "public"], { cwd: root.path });
  assert.deepEqual(JSON.parse(root.read(`public/${MANIFEST}`)).entries.map(({ url }) => url), [
    `${BASE}/built/SKILL.md`,
  ]);
});

Deno.test("init skips dot-folders other than .well-known, and names those that hold artifacts", async () => {
  const hidden = [".claude/skills/a", ".claude/skills/b", "app/.venv/.well-known/c", ".well-known/.old/d"];
  const files = [...hidden, ".well-known/e"].map((path) => [`${path}/SKILL.md`, skill(path.at(-1))]);
  using site = folder({ ...Object.fromEntries(files), ".cache/a.txt": "" });
  const { code, stdout } = await init(site);
  assert.deepEqual([code, termOf(site, "displayName")], [0, ["e"]]);
  assert.deepEqual(stdout.match(/(?<=^skipped +)[^ :]+/gm), [".claude/", ".well-known/.old/", "app/.venv/"]);
});

Deno.test("init leaves a signed manifest alone, and prints what it lacks", async () => {
  for (const signed of [{ signature: "a..b" }, { additionalSignatures: ["a..b"] }]) {
    const before = JSON.stringify({ ...signed, entries: [] });
    using site = folder({ [MANIFEST]: before, "a/SKILL.md": skill("a") });
    const { code, stdout } = await init(site);
    assert.deepEqual([code, site.read(MANIFEST)], [1, before]);
    assert.match(stdout, /sign it again.*"identifier": "urn:air:example\.com:a"/s);
    assert.doesNotMatch(stdout, /^added/m);
  }
});

Deno.test("init adds to a manifest in which only the host is signed", async () => {
  const before = JSON.stringify({ host: { trustManifest: { signature: "a..b" } }, entries: [] });
  using site = folder({ [MANIFEST]: before, "a/SKILL.md": skill("a") });
  await init(site);
  assert.deepEqual(termOf(site, "displayName"), ["a"]);
  assert(site.read(MANIFEST).startsWith(before.slice(0, -2)));
});

Deno.test("init starts from a manifest at the site's root, and does not take its endpoints for gone", async () => {
  const entries = [
    entry("registry", `${BASE}/registry`, { type: "application/ai-registry+json" }),
    entry("mcp", `${BASE}/api/mcp`, { type: "application/mcp-server-card+json" }),
  ];
  using site = folder({ "ard.json": JSON.stringify({ entries }), "a/SKILL.md": skill("a") });
  const { code, stdout } = await init(site);
  assert.deepEqual([code, termOf(site, "displayName")], [0, ["registry", "mcp", "a"]]);
  assert.match(stdout, /to do +ard\.json: its entries were copied/);
});

Deno.test("init reminds of a trial's entries when it is given the real domain", async () => {
  using site = folder({ "a/SKILL.md": skill("a") });
  await init(site, "http://localhost:8080");
  assert.match((await init(site)).stdout, /to do .*agent\.localhost.*write your domain.*1 entry/);
});
