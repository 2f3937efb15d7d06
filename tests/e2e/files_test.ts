import assert from "node:assert/strict";
import { cli, cliJson, COMMAND, folder, runProgram } from "../support/cli.ts";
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

const SITE = {
  "pub/.well-known/ard.json": good,
  "linked/index.html": '<head><link rel="ard" href="/m.json"></head>',
  "linked/m.json": good,
  "blank/index.html": '<head><link rel="ard" href="/m.json"></head>',
  "blank/m.json": "\n",
  "tok": "secret-token",
  "list": "pub",
};
const MANIFEST = "pub/.well-known/ard.json";
// The last value says whether the clash can be known before any check runs.
const clashes = [
  [`publisher pub -o ${MANIFEST}`, true],
  ["publisher linked -o linked/m.json", true],
  ["publisher blank -o blank/m.json", false],
  ["publisher pub -H 'Authorization: Bearer @tok' -o ./tok", true],
  ["publisher pub -o n.json --record pub/../n.json", true],
  ["publisher pub -o n.json --record dangling", true],
  ["publisher pub -o n.json --baseline ./n.json --update-baseline", true],
  ["publisher --targets list --record ./list", true],
  ["manifest pub -o hard", true],
  ["manifest pub --record soft", true],
  [`manifest - -o hard < ${MANIFEST}`, true],
  ["manifest pub --format json --record tok >> tok", true],
];
for (const [line, isKnownAtOnce] of clashes) {
  Deno.test(`no file is lost to: ${line}`, async () => {
    using tree = folder(SITE);
    Deno.linkSync(tree.file(MANIFEST), tree.file("hard"));
    Deno.symlinkSync(MANIFEST, tree.file("soft"));
    Deno.symlinkSync("n.json", tree.file("dangling"));
    const run = await runProgram(["sh", "-c", `"$@" ${line}`, "sh", ...COMMAND], { cwd: tree.path });
    assert.match(run.stderr, /would overwrite/);
    assert.deepEqual([run.code, run.stdout === ""], [2, isKnownAtOnce]);
    for (const [name, content] of Object.entries(SITE)) assert.equal(tree.read(name), content);
  });
}

Deno.test("the outputs of an earlier run are replaced, unless they are read-only", async () => {
  using tree = folder(SITE);
  const args = "publisher pub -o pub/report --record har --baseline base --update-baseline".split(" ");
  for (const _ of [1, 2]) assert.equal((await cli(args, { cwd: tree.path })).code, 0);
  Deno.chmodSync(tree.file("har"), 0o444);
  assert.match((await cli(args, { cwd: tree.path })).stderr, /--record: har is read-only/);
});

for (const links of [1, 2]) {
  Deno.test(`--fix keeps the owner, group and mode of a file with ${links} names`, async () => {
    using tree = folder({ "ard.json": `\ufeff${old}` });
    if (links === 2) Deno.linkSync(tree.file("ard.json"), tree.file("other"));
    if (Deno.uid() === 0) Deno.chownSync(tree.file("ard.json"), 1234, 5678);
    const facts = () => ["uid", "gid", "mode", "nlink"].map((key) => Deno.statSync(tree.file("ard.json"))[key]);
    const before = facts();
    assert.equal((await cli(["manifest", tree.path, "--fix"])).code, 0);
    assert.deepEqual([facts(), tree.read("ard.json"), [...Deno.readDirSync(tree.path)].length], [before, good, links]);
  });
}

Deno.test("--fix refuses a read-only file", async () => {
  using tree = folder({ "ard.json": old });
  Deno.chmodSync(tree.file("ard.json"), 0o444);
  const { code, stderr } = await cli(["manifest", tree.path, "--fix"]);
  assert.match(stderr, /it is read-only; it is unchanged/);
  assert.deepEqual([code, tree.read("ard.json")], [2, old]);
});

Deno.test("--targets reads a table", async () => {
  using tree = folder(SITE);
  const stdin = 'Rank,Target,Owner\n1,pub,"Doe, Jo"\n';
  const { code, report } = await cliJson(["manifest", "--targets", "-"], { cwd: tree.path, stdin });
  assert.deepEqual([code, report.targets.length], [0, 1]);
});
