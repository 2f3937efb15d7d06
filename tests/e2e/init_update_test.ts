import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { EXAMPLE_CARD } from "../../src/artifacts/a2a/rules.ts";
import { cli, folder } from "../support/cli.ts";

const MANIFEST = ".well-known/ard.json";
const COPY = ".well-known/ai-catalog.json";
const INDEX = ".well-known/agent-skills/index.json";
const CONFIG = { "ard-check.json": '{ "baseUrl": "https://example.com" }' };
const skill = (name) => `---\nname: ${name}\ndescription: About ${name}.\n---\n\nSteps.\n`;
const digest = (text, kind = "sha256") => `${kind}:${createHash(kind).update(text).digest("hex")}`;
const laidOut = (entries, more) => JSON.stringify({ ...more, entries }, null, "\t").replaceAll("\n", "\r\n");
const init = (site, ...flags) => cli(["init", ...flags], { cwd: site.path });
const entriesOf = (site, file = MANIFEST) => JSON.parse(site.read(file)).entries;
const entry = (name, more, host = "example.com") => ({
  identifier: `urn:air:${host}:${name}`,
  displayName: `Our ${name}`,
  type: "application/agent-skills+md",
  url: `https://${host}/${name}/SKILL.md`,
  description: "In the owner's wörds.",
  representativeQueries: [`use ${name}`, `try ${name}`],
  ...more,
});
const ENDPOINT = entry("api", { type: "application/mcp-server-card+json", url: "https://example.com/mcp/server-card" });

Deno.test("--update follows versions, types, digests, moves and deletions, and keeps the rest", async () => {
  const card = JSON.stringify({ ...EXAMPLE_CARD, version: "2.0.0" });
  const pilot = (type, version, text) =>
    entry("pilot", { type, url: "https://example.com/card.json", version, digest: digest(text, "sha512") });
  const kept = [ENDPOINT, entry("tug", {}, "partner.example")];
  const before = laidOut([
    entry("old"),
    pilot("application/agent-skills+md", "1", ""),
    entry("maps"),
    ...kept,
    entry("last"),
  ]);
  const files = { "card.json": card, "docs/maps/SKILL.md": skill("maps") };
  using site = folder({ ...CONFIG, ...files, [MANIFEST]: before, [COPY]: before });
  const checked = await init(site, "--check");
  assert.deepEqual([checked.code, site.read(MANIFEST), site.read(COPY)], [1, before, before]);
  const { code, stdout } = await init(site, "--update");
  const moved = entry("maps", { url: "https://example.com/docs/maps/SKILL.md" });
  const after = laidOut([pilot("application/a2a-agent-card+json", "2.0.0", card), moved, ...kept]);
  assert.deepEqual([code, site.read(MANIFEST), site.read(COPY)], [0, after, after]);
  const changes = (text) => text.match(/^(updated|removed) .*/gm);
  assert.deepEqual([changes(stdout).length, changes(stdout)], [7, changes(checked.stdout)]);
  assert.equal((await init(site, "--check")).code, 0);
});

Deno.test("--update moves a site, its nested catalog and its saved address to a new domain", async () => {
  const inner = (host) => laidOut([entry("b", {}, host)]);
  const outer = (host) => {
    const nested = {
      type: "application/ai-catalog+json",
      url: `https://${host}/more.json`,
      digest: digest(inner(host)),
    };
    return laidOut([entry("a", {}, host), entry("more", nested, host), ENDPOINT]);
  };
  const skills = { "a/SKILL.md": skill("a"), "b/SKILL.md": skill("b") };
  using site = folder({ ...CONFIG, ...skills, "more.json": inner("example.com"), [MANIFEST]: outer("example.com") });
  assert.equal((await init(site, "--check")).code, 0);
  await init(site, "--update", "--base-url", "https://example.org");
  assert.deepEqual([site.read(MANIFEST), site.read("more.json")], [outer("example.org"), inner("example.org")]);
  assert.equal((await init(site, "--check")).code, 0);
});

Deno.test("--update leaves a partner's entry for a skill that the folder has a copy of", async () => {
  const before = laidOut([entry("b", {}, "partner.example"), entry("a")]);
  using site = folder({ ...CONFIG, "a/SKILL.md": skill("a"), "b/SKILL.md": skill("b"), [MANIFEST]: before });
  assert.match((await init(site, "--update")).stdout, /^changed .*seems to mean/m);
  assert.equal(site.read(MANIFEST), before);
});

Deno.test("a site that lists only its endpoint has not moved from its partner's domain", async () => {
  const before = laidOut([entry("b", {}, "partner.example"), ENDPOINT]);
  using site = folder({ ...CONFIG, "b/SKILL.md": skill("b"), [MANIFEST]: before });
  await init(site, "--update");
  assert.equal(site.read(MANIFEST), before);
});

Deno.test("--update changes nothing that is signed", async () => {
  const trustManifest = { identity: "https://example.com", signature: "a..b" };
  const before = laidOut([entry("a", { digest: digest(""), trustManifest }), entry("b", { trustManifest })]);
  using site = folder({ ...CONFIG, "a/SKILL.md": skill("a"), [MANIFEST]: before });
  const { code, stdout } = await init(site, "--update");
  assert.deepEqual([code, site.read(MANIFEST), stdout.match(/^signed .*sign again/gm).length], [1, before, 2]);
});

Deno.test("--update keeps an entry whose file may have moved and is broken", async () => {
  const before = laidOut([entry("a")]);
  using site = folder({ ...CONFIG, "new/a/SKILL.md": "---\nname: a\n---\n", [MANIFEST]: before });
  assert.deepEqual([(await init(site, "--update")).code, site.read(MANIFEST)], [1, before]);
});

Deno.test("the copy keeps its own root members, and an entry that only it has", async () => {
  const root = { specVersion: "0.9" };
  const copy = laidOut([entry("a"), entry("b")], root);
  using site = folder({
    ...CONFIG,
    "a/SKILL.md": skill("a"),
    [MANIFEST]: laidOut([entry("a"), entry("b")]),
    [COPY]: copy,
  });
  await init(site, "--update");
  assert.equal(site.read(COPY), laidOut([entry("a")], root));
  Deno.writeTextFileSync(site.file(COPY), laidOut([ENDPOINT], root));
  assert.deepEqual([(await init(site, "--update")).code, entriesOf(site, COPY)], [1, [ENDPOINT]]);
});

Deno.test("after a first init, no flag is needed to keep the manifest and the index true", async () => {
  using site = folder({ "a/SKILL.md": skill("a"), "a/notes.txt": "one", "b/SKILL.md": skill("b") });
  assert.equal((await init(site, "--base-url", "https://example.com", "--skills-index")).code, 0);
  const fresh = await init(site, "--check");
  assert.deepEqual([fresh.code, entriesOf(site).length], [0, 2]);
  assert.match(fresh.stdout, /^to do .*ai-catalog.json: .*only/m);
  const archive = () =>
    site.file(`.well-known/agent-skills/${JSON.parse(site.read(INDEX)).skills[0].url.split("/").at(-1)}`);
  const first = archive();
  Deno.writeTextFileSync(site.file("a/notes.txt"), "two");
  Deno.removeSync(site.file("b/SKILL.md"));
  assert.deepEqual([(await init(site, "--check")).code, archive()], [1, first]);
  assert.equal((await init(site, "--update")).code, 0);
  assert.deepEqual([existsSync(first), existsSync(archive()), entriesOf(site).length], [false, true, 1]);
  assert.equal((await init(site, "--check")).code, 0);
});

Deno.test("an index that cannot be written leaves the manifest as it was", async () => {
  const before = laidOut([]);
  const files = { "a/SKILL.md": skill("a"), "a/notes.txt": "one", ".well-known/agent-skills": "in the way" };
  using site = folder({ ...CONFIG, ...files, [MANIFEST]: before });
  assert.notEqual((await init(site, "--update", "--skills-index")).code, 0);
  assert.equal(site.read(MANIFEST), before);
});

Deno.test("init lists a skill that an index has under another file name", async () => {
  const listing = { name: "a", type: "skill-md", description: "About a.", url: "/flat.md", digest: digest(skill("a")) };
  const index = { $schema: "https://schemas.agentskills.io/discovery/0.2.0/schema.json", skills: [listing] };
  using site = folder({ ...CONFIG, "flat.md": skill("a"), [INDEX]: JSON.stringify(index) });
  assert.deepEqual([(await init(site)).code, entriesOf(site).map(({ url }) => url)], [0, [
    "https://example.com/flat.md",
  ]]);
  assert.equal((await init(site, "--check")).code, 0);
});

Deno.test("init says what check will warn about in a new entry", async () => {
  const $schema = "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json";
  const remotes = [{ type: "streamable-http", url: "https://example.com/mcp" }];
  const server = { $schema, name: "com.example/maps", description: "Maps.", version: "1.0.0", remotes };
  using site = folder({ ...CONFIG, "server.json": JSON.stringify(server) });
  assert.match((await init(site)).stdout, /^to do +urn:air:example.com:maps: check will report: .*server\.json/m);
});

Deno.test("init adds its address to a configuration, and does not replace another site's", async () => {
  using site = folder({
    "ard-check.json": '{ "strict": true }',
    "one/a/SKILL.md": skill("a"),
    "two/b/SKILL.md": skill("b"),
  });
  await init(site, "one", "--base-url", "https://example.com");
  await init(site, "two", "--update", "--base-url", "https://example.org");
  assert.equal(site.read("ard-check.json"), '{ "strict": true, "baseUrl": "https://example.com/" }');
});
