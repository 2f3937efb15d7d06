import assert from "node:assert/strict";
import { cli, cliJson, folder } from "../support/cli.ts";
import { manifestOf } from "../support/manifest.ts";

const good = JSON.stringify(manifestOf({}));
const old = good.replace("urn:air:", "urn:ai:");

Deno.test("a folder stands for the manifests below it, with one summary and one exit code", async () => {
  using tree = folder({
    "ard.json": good,
    "site/.well-known/ai-catalog.json": old,
    "other.json": "x",
    "node_modules/a/ard.json": "x",
    ".git/ard.json": "x",
  });
  Deno.symlinkSync(tree.path, tree.file("loop"));
  const { code, stdout } = await cli(["manifest", "."], { cwd: tree.path });
  assert.equal(code, 1);
  assert.deepEqual(stdout.match(/^\w+ {2}[^:]+/gm), [
    "PASS  ard.json",
    "FAIL  site/.well-known/ai-catalog.json",
    "FAIL  2 targets",
  ]);
});

Deno.test("a folder without a manifest fails", async () => {
  using empty = folder();
  const { code, stderr } = await cli(["manifest", empty.path]);
  assert.equal(code, 1);
  assert.match(stderr, /there is no ard.json or ai-catalog.json below/);
});

Deno.test("--spec lets one revision decide", async () => {
  const stdin = JSON.stringify(manifestOf({ identifier: "urn:air:example.com:a:b:c" }));
  const runs = await Promise.all(
    ["2026-08", "2026-11", "2025"].map((spec) => cli(["manifest", "-", "--spec", spec], { stdin })),
  );
  assert.deepEqual(runs.map(({ code }) => code), [0, 1, 2]);
});

Deno.test("--fix replaces the file behind a link, keeps its mode, checks again, and then has nothing to do", async () => {
  using tree = folder({ "real.json": old });
  Deno.chmodSync(tree.file("real.json"), 0o640);
  Deno.symlinkSync("real.json", tree.file("ard.json"));
  const before = Deno.statSync(tree.file("real.json"));
  const { code, target } = await cliJson(["manifest", tree.path, "--fix"]);
  assert.deepEqual([code, target.repairs, tree.read("real.json")], [0, { "identifier-urn": 1 }, good]);

  const after = Deno.statSync(tree.file("real.json"));
  assert.deepEqual([after.mode & 0o777, Deno.lstatSync(tree.file("ard.json")).isSymlink], [0o640, true]);
  assert.notEqual(after.ino, before.ino, "the new content is renamed into place");
  await cli(["manifest", tree.path, "--fix"]);
  assert.equal(Deno.statSync(tree.file("real.json")).ino, after.ino);
  assert.equal([...Deno.readDirSync(tree.path)].length, 2);
});

Deno.test("--fix refuses standard input", async () => {
  assert.equal((await cli(["manifest", "-", "--fix"])).code, 2);
});

Deno.test("a file that states no size is still read", { ignore: Deno.build.os !== "linux" }, async () => {
  const { stderr } = await cli(["manifest", "/proc/self/status"]);
  assert.match(stderr, /"Name" is not JSON/);
});
