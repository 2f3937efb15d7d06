import assert from "node:assert/strict";
import { cli, cliJson, folder } from "../support/cli.ts";
import { freePort, serve, site, status } from "../support/http.ts";
import { manifestOf } from "../support/manifest.ts";

const WELL_KNOWN = "/.well-known/ard.json";
const CATALOG = "application/ai-catalog+json";

async function pageText(args, options) {
  const { stdout } = await cli([...args, "--format", "html"], options);
  return stdout.replace(/<style[^]*<\/style>/, "").replace(/<[^>]*>/g, " ").replace(/\s+/g, " ");
}

async function pageOfFiles(...manifests) {
  const texts = manifests.map((each, at) => [`${at}.json`, typeof each === "string" ? each : JSON.stringify(each)]);
  using files = folder(Object.fromEntries(texts));
  return await pageText(["manifest", ...texts.map(([name]) => name)], { cwd: files.path });
}

async function siteLinkingTo(answer, changes) {
  const routes = { "/card": answer };
  const server = await site(routes);
  routes[WELL_KNOWN] = manifestOf({ url: `${server.url}/card`, ...changes });
  return server;
}

for (const [answer, reason] of [["<!doctype html><p>Hello", "an HTML page"], [status(405), "live endpoint"]]) {
  Deno.test(`a card that was never checked does not conform: ${reason}`, async () => {
    await using server = await siteLinkingTo(answer);
    const args = ["publisher", server.url, "--follow"];
    const { target, code } = await cliJson(args);
    assert.deepEqual([target.standing, code], ["not-verified", 0]);
    assert.match(await pageText(args), new RegExp(`Not fully verified.*Not verified .*${reason}.* Checked by`));
  });
}

Deno.test("a sweep keeps the qualifier, and counts 0 entries in an empty manifest", async () => {
  const page = await pageOfFiles(manifestOf({}), { entries: [] });
  assert.match(page, /2 of 2 manifests conform, as far as checked/);
  assert.match(page, /1\.json . Conforms[a-z, ]* Entries is empty[a-z, ]* 0 0 /);
});

Deno.test("a broken nested catalog qualifies the result, and its entries are counted", async () => {
  const broken = manifestOf({ identifier: "bad" });
  const holder = manifestOf({ type: CATALOG, url: undefined, data: broken });
  assert.match(
    await pageOfFiles(holder),
    /apart from faults in a nested catalog 0 errors, \d+ warnings? in 2 entries/,
  );
  assert.match(await pageOfFiles(holder, holder), /manifests conform[a-z, ]*, apart from faults in a nested/);
  assert.doesNotMatch(await pageOfFiles(manifestOf({})), /apart from/);

  await using server = await siteLinkingTo(
    manifestOf({ identifier: "bad", type: "text/plain", url: undefined, data: {} }),
    { type: CATALOG },
  );
  assert.match(await pageText(["publisher", server.url, "--follow"]), /apart from faults in a nested catalog/);
});

Deno.test("after a file that does not parse, no checks are counted", async () => {
  assert.match(await pageOfFiles("{"), /Not verified Nothing else was checked\./);
  assert.match(await pageOfFiles("{", "{"), /2 manifests: after a fault, nothing else.*– 1 0 Nothing else was checked/);
});

Deno.test("a sweep blames no site that was never read, nor a site for its artifact's answer", async () => {
  await using blocked = await serve(status(403));
  await using empty = await serve(status(404));
  await using closed = await siteLinkingTo(status(403));
  const page = await pageText([
    "publisher",
    blocked.url,
    empty.url,
    closed.url,
    `http://127.0.0.1:${freePort()}`,
    "--follow",
  ]);
  assert.match(page, /Errors come first\. No source yields a manifest .{0,20}Must fix publisher-discovery 1 of 4/);
  assert.match(page, /1 site: for the artifact of an entry, it answered 403/);
});
