import assert from "node:assert/strict";
import { shellQuote } from "../../src/io/http/curl.ts";
import { cli, COMMAND, findProgram, folder, runProgram } from "../support/cli.ts";
import { serve } from "../support/http.ts";
import { manifestOf } from "../support/manifest.ts";

const check = (value, ...flags) =>
  cli(["manifest", "-", ...flags], { stdin: typeof value === "string" ? value : JSON.stringify(value) });

Deno.test("--verbose lists what passed, and nothing that failed or was not verified", async () => {
  const manifest = manifestOf({ identifier: "urn:ai:example.com:tides" });
  const { stdout } = await check(manifest, "--verbose");
  assert.match(stdout, /passed +url-absolute +A url is an absolute URI/);
  assert.match(stdout, /not offered +trust-manifest +no entry has a trustManifest/);
  assert.doesNotMatch(stdout, /passed +(identifier-urn|artifact-reachable) /);
  assert.doesNotMatch((await check(manifest)).stdout, /url-absolute/);
});

Deno.test("--verbose reaches a text file, and cannot go with --quiet", async () => {
  using work = folder({});
  await check(manifestOf({}), "--verbose", "-o", work.file("report.txt"));
  assert.match(Deno.readTextFileSync(work.file("report.txt")), /passed +url-absolute/);
  assert.equal((await check(manifestOf({}), "--verbose", "--quiet")).code, 2);
});

Deno.test("other root members take one line", async () => {
  const { stderr } = await check({ generator: "1.0", host: {}, ...manifestOf({}) });
  assert.match(stderr, /^note\[root-members\]: .*"generator" and "host".*\n$/);
});

Deno.test("a file that does not parse says that nothing else was checked", async () => {
  for (const text of ['{"entries": [,]}', "", "[]"]) {
    const { stdout } = await check(text);
    assert.match(stdout, /1 error, 0 warnings; nothing else was checked/, text);
    assert.doesNotMatch(stdout, /checks? not verified/);
  }
  assert.match((await check(manifestOf({ url: 7 }))).stdout, /^(?![^]*nothing else)/);
});

Deno.test("a site whose manifest does not parse says that of the file alone", async () => {
  await using site = await serve((request) =>
    request.url.endsWith("/ard.json") ? new Response("{,}") : new Response("", { status: 404 })
  );
  assert.match((await cli(["publisher", site.url])).stdout, /nothing else in that file was checked/);
});

Deno.test("a site's report names the command that repairs its manifest", async () => {
  using site = folder({
    ".well-known/ard.json": JSON.stringify(manifestOf({ identifier: "urn:ai:example.com:tides" })),
  });
  assert.match((await cli(["publisher", site.path])).stdout, /ard-check manifest FILE --fix would fix 1 finding/);
});

Deno.test("-o writes no file named - or =name", async () => {
  using work = folder({ "ard.json": JSON.stringify(manifestOf({})) });
  for (const flags of [["-o", "-"], ["-o=report.json"]]) {
    assert.equal((await cli(["manifest", "ard.json", ...flags], { cwd: work.path })).code, 2);
  }
  assert.equal([...Deno.readDirSync(work.path)].length, 1);
});

Deno.test("a terminal gets colour, unless NO_COLOR is set", { ignore: !findProgram("script") }, async () => {
  const line = [...COMMAND, "manifest", "examples/broken/early-draft.json"].map(shellQuote).join(" ");
  const onTerminal = (...settings) => runProgram(["env", ...settings, "script", "-qec", line, "/dev/null"]);
  const [coloured, plain] = [await onTerminal("-u", "NO_COLOR"), await onTerminal("NO_COLOR=1")];
  assert.deepEqual([coloured.code, plain.code], [1, 1]);
  assert.ok(coloured.stdout.includes("\x1b[31m"));
  assert.match(coloured.stdout, /identifier-urn/);
  assert.match(plain.stdout, /^error\[identifier-urn\]/m);
});
