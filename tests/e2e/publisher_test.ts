import assert from "node:assert/strict";
import { cliJson, ruleIds, statusOf } from "../support/cli.ts";
import { site } from "../support/http.ts";
import { manifestOf } from "../support/manifest.ts";

const cases = [
  ["the well-known path passes", { "/.well-known/ard.json": manifestOf({}) }, 0, []],
  ["the predecessor path warns", { "/.well-known/ai-catalog.json": manifestOf({}) }, 0, ["publisher-well-known"]],
  ["what is found is validated", { "/.well-known/ard.json": manifestOf({ tags: 1 }) }, 1, ["term-type"]],
  ["no manifest fails", {}, 1, ["publisher-discovery"]],
];
for (const [name, routes, expectedCode, expectedRules] of cases) {
  Deno.test(`publisher: ${name}`, async () => {
    await using server = await site(routes);
    const { code, target } = await cliJson(["publisher", server.url]);
    assert.deepEqual([code, ruleIds(target)], [expectedCode, expectedRules]);
    assert.equal(statusOf(target, "ard/manifest") === "passed", expectedCode === 0);
  });
}
