import assert from "node:assert/strict";
import { cli, folder } from "../support/cli.ts";
import { serve } from "../support/http.ts";
import { manifestOf } from "../support/manifest.ts";

Deno.test("the text counts the entries that the inventory lists", async () => {
  const inner = manifestOf({ identifier: "urn:air:example.com:a:inner" });
  const text = JSON.stringify(manifestOf({ type: "application/ai-catalog+json", url: undefined, data: inner }));
  using site = folder({ ".well-known/ard.json": text, ".well-known/ai-catalog.json": text });
  for (const args of [["publisher", site.path], ["manifest", site.file(".well-known/ard.json")]]) {
    assert.match((await cli(args)).stdout, / in 2 entries/);
    const [{ extent, entries }] = JSON.parse((await cli([...args, "--format", "json"])).stdout).targets;
    assert.deepEqual([extent, entries.length], ["in 2 entries", 2]);
  }
});

Deno.test("an ordinary web page is no verified registry", async () => {
  await using page = await serve(() => new Response("<!doctype html>", { headers: { "content-type": "text/html" } }));
  const stdin = JSON.stringify(manifestOf({ type: "application/ai-registry+json", url: page.url }));
  const { stdout } = await cli(["manifest", "-", "--follow", "--format", "json"], { stdin });
  const [{ standing, entries: [{ verified, notVerified }] }] = JSON.parse(stdout).targets;
  assert.deepEqual([standing, verified, notVerified], ["not-verified", "entry", "no registry answers at this address"]);
});

Deno.test("a schema on the skills site does not by itself make a file an index", async () => {
  const named = (path) => JSON.stringify({ $schema: `https://agentskills.io/${path}.json` });
  using work = folder({ "shelves.json": named("shelves"), "list.json": named("discovery/9/schema") });
  const { stdout } = await cli(["artifact", "."], { cwd: work.path });
  assert.deepEqual(stdout.match(/^(PASS|FAIL) {2}[^:]+/gm), ["FAIL  list.json"]);
});
