import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { EXAMPLE_SKILL } from "../../src/artifacts/content_rules.ts";
import { PACKERS, zipOf } from "../support/archives.ts";
import { cli, cliJson, folder } from "../support/cli.ts";

const CARD = JSON.stringify({ name: "Tides", url: "https://example.com/a2a", defaultInputModes: [], skills: [] });
const SKILL = ["SKILL.md", EXAMPLE_SKILL];
const BULK = ["film.bin", new Uint8Array(17 * 2 ** 20)];
const NOTES = ["notes.txt", Array.from({ length: 3000 }, (_, index) => index ** 3).join()];
const SOUND = { "tides/SKILL.md": EXAMPLE_SKILL };

const BROKEN = {
  "a/agent.json": '{"name":"Tides","url":"https://example.com/a2a",}',
  "a/comma.json": CARD.replace(/}$/, ",}"),
  "a/cut.json": CARD.slice(0, -8),
  "a/wide.json": Buffer.from(`\ufeff${CARD}`, "utf16le"),
  "b/cut.tgz": (await PACKERS.gzip([SKILL, NOTES])).slice(0, -200),
  "b/cut.zip": zipOf([SKILL]).slice(0, -30),
  "b/empty.skill": "",
  "b/large.zip": zipOf([BULK, SKILL], { level: 0 }),
  "b/stray.zip": zipOf([["tides/SKILL.md", EXAMPLE_SKILL], ["../up.txt", ""]]),
  "c/skill.md": "---\nname: Tide Tables\n---\n",
  "d/.claude-plugin/plugin.json": "{",
  "skills/moon/skill.md": "# Moon",
};
const OTHERS = {
  "o/agent.json": '{"interval":5,"host":"example.com"}',
  "p/agent.json": '{"name":"probe","interval":5,"host":"example.com",}',
  "o/tsconfig.json": '{ // comment\n"nested": { "defaultInputModes": [] },}',
  "o/films.zip": zipOf([BULK], { level: 0 }),
  "o/photos.zip": zipOf([NOTES]),
  "o/blog-plugin.zip": zipOf([["blog/index.php", ""]]),
  "o/skill.md": "---\ntitle: About skills\n---\n",
  "o/._agent-card.json": "\0\x05",
};
const CUT_PHOTOS = { "photos.zip": zipOf([NOTES]).slice(0, 100) };

function folderOf(files) {
  const work = folder(Object.fromEntries(Object.keys(files).map((path) => [path, ""])));
  for (const [path, content] of Object.entries(files)) Deno.writeFileSync(work.file(path), Buffer.from(content));
  return work;
}

Deno.test("a walk fails each broken artifact, and passes over the files of other tools", async () => {
  using work = folderOf({ ...SOUND, ...BROKEN, ...OTHERS });
  const { report } = await cliJson(["artifact", "."], { cwd: work.path });
  assert.deepEqual(
    report.targets.map(({ target, verdict }) => `${target} ${verdict}`),
    [...Object.keys(BROKEN).map((path) => `${path} fail`), "tides/SKILL.md pass"],
  );
  const { stdout, stderr } = await cli(["init", ".", "--base-url", "https://example.com"], { cwd: work.path });
  for (const path of Object.keys(BROKEN)) {
    assert.ok((stdout + stderr).includes(path.replace(/plugin\.json$/, "")), path);
  }
  for (const path of Object.keys(OTHERS)) assert.ok(!(stdout + stderr).includes(path), path);
});

Deno.test("what may be an artifact is named, and fails only under --strict, unless it is a vendor's manifest", async () => {
  using outside = folder({ "SKILL.md": EXAMPLE_SKILL });
  using work = folderOf({ ...SOUND, ...CUT_PHOTOS, ".claude-plugin/plugin.json": '{"name":"kit"}' });
  Deno.symlinkSync(outside.path, work.file("linked"));
  Deno.symlinkSync("tides", work.file("again"));
  const { code, stdout } = await cli(["artifact", "."], { cwd: work.path });
  assert.equal(code, 0, stdout);
  for (const reason of [/vendor's own manifest/, /cut or damaged/, /link to a folder/]) assert.match(stdout, reason);
  const { report } = await cliJson(["artifact", ".", "--strict"], { cwd: work.path });
  assert.deepEqual(report.targets.filter(({ verdict }) => verdict !== "pass").map(({ target }) => target), [
    "linked",
    "photos.zip",
  ]);
});

Deno.test("a walk finds a manifest in capitals, and behind a linked .well-known, once", async () => {
  using outside = folder({ "ard.json": "{" });
  using work = folder({ "a/ARD.json": "{", "b/ard.json": "{" });
  Deno.symlinkSync(outside.path, work.file(".well-known"));
  Deno.symlinkSync("../b", work.file("a/.well-known"));
  const { report } = await cliJson(["manifest", "."], { cwd: work.path });
  assert.deepEqual(report.targets.map(({ target }) => target), ["a/ARD.json", "b/ard.json", ".well-known/ard.json"]);
});
