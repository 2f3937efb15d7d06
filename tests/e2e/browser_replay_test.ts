import assert from "node:assert/strict";
import { cli, cliJson, folder, outcomeOf } from "../support/cli.ts";
import { site, status } from "../support/http.ts";
import { manifestOf } from "../support/manifest.ts";

const serving = (headers) =>
  site({
    "/.well-known/ard.json": status(200, JSON.stringify(manifestOf({})), {
      "content-type": "application/json",
      ...headers,
    }),
  });

Deno.test("a replay without the browser's request leaves publisher-cors not verified", async () => {
  using work = folder();
  await using server = await serving({ "access-control-allow-origin": "*" });
  const file = work.file("run.har");
  const outcomeWith = async (flag) =>
    outcomeOf((await cliJson(["publisher", server.url, flag, file])).target, "publisher-cors");
  assert.equal(await outcomeWith("--record"), "passed");
  assert.equal(await outcomeWith("--replay"), "passed");
  const har = JSON.parse(Deno.readTextFileSync(file));
  har.log.entries = har.log.entries.filter(({ request }) =>
    !request.headers.some(({ name }) => /^origin$/i.test(name))
  );
  Deno.writeTextFileSync(file, JSON.stringify(har));
  assert.equal(await outcomeWith("--replay"), "not-verified");
});

Deno.test("JUnit does not show a reply that browsers reject as a pass", async () => {
  await using server = await serving({});
  const { code, stdout } = await cli(["publisher", server.url, "--format", "junit"]);
  assert.equal(code, 0);
  assert.match(stdout, /name="publisher-cors"[^>]*>\s*<skipped/);
});
