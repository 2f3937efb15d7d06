import assert from "node:assert/strict";
import { listen } from "../../src/io/http/server.ts";
import { cli } from "../support/cli.ts";

const TARGETS = 400;

Deno.test("a sweep goes on past a stalled target, and reports as if none had stalled", async () => {
  const allAsked = Promise.withResolvers();
  let asked = 0;
  const server = await listen(async ({ url }) => {
    if (++asked === TARGETS) allAsked.resolve();
    if (url.endsWith("/0")) await allAsked.promise;
    return Response.json({ entries: [{ identifier: `no URN, at ${url}`, displayName: "Forecasts" }] });
  });
  const urls = Array.from({ length: TARGETS }, (_, index) => `${server.url}/${index}`);
  const sweep = async (lanes) => {
    const { stdout } = await cli(["manifest", ...urls, "--format", "json", "--timeout", "60", "--concurrency", lanes]);
    return JSON.parse(stdout).targets;
  };
  try {
    const stalled = await sweep("4");
    assert.deepEqual(stalled.map(({ target }) => target), urls);
    assert.deepEqual(stalled, await sweep("256"));
  } finally {
    await server.close();
  }
});
