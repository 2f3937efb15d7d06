import assert from "node:assert/strict";
import { PUBLISHER_FAULTS } from "../../src/ard/mock/faults/publisher.ts";
import { EXAMPLE_ENTRIES } from "../../src/ard/mock/mock.ts";
import { cliJson, mockProcess, outcomeOf, ruleIds, statusOf } from "../support/cli.ts";
import { post } from "../support/http.ts";

const getJson = async (url) => (await fetch(url)).json();

Deno.test("publisher --follow passes on the mock, and verifies each kind of artifact", async () => {
  await using mock = await mockProcess();
  const { code, target } = await cliJson(["publisher", mock.url, "--follow"]);
  assert.deepEqual([code, [...new Set(ruleIds(target))], outcomeOf(target, "trust-digest")], [
    0,
    ["url-public"],
    "passed",
  ]);
  for (const kind of ["a2a", "mcp", "skills"]) assert.equal(statusOf(target, `artifact/${kind}`), "passed");
});

Deno.test("a client goes from either manifest path to the registry, and on to each artifact", async () => {
  await using mock = await mockProcess();
  const manifest = await getJson(`${mock.url}/.well-known/ai-catalog.json`);
  assert.deepEqual(await getJson(`${mock.url}/.well-known/ard.json`), manifest);
  const registry = manifest.entries.find(({ type }) => type === "application/ai-registry+json");
  assert.equal(registry.url, mock.url);

  const { results } = await (await post(`${registry.url}/search`, { query: { text: "example" }, pageSize: 100 }))
    .json();
  assert.equal(results.length, EXAMPLE_ENTRIES.length);
  for (const { url, type, displayName } of results.filter(({ data }) => !data)) {
    assert.equal(new URL(url).origin, mock.url);
    const artifact = await fetch(url);
    assert.equal(artifact.headers.get("content-type"), type);
    assert.ok((await artifact.text()).includes(displayName));
  }
});

for (const { name, caughtBy } of PUBLISHER_FAULTS) {
  Deno.test(`publisher --follow catches --fault ${name} as ${caughtBy}`, async () => {
    await using mock = await mockProcess(["--fault", name]);
    const { code, target } = await cliJson(["publisher", mock.url, "--follow"]);
    assert.deepEqual([code, [...new Set(ruleIds(target, "error"))]], [1, [caughtBy]]);
  });
}

Deno.test("the mock's registry holds what its site publishes, but not another site's catalog", async () => {
  await using mock = await mockProcess();
  await using other = await mockProcess();
  const held = async ({ url }) =>
    outcomeOf((await cliJson(["registry", mock.url, "--expect", url, "--only", "expect-held"])).target, "expect-held");
  assert.deepEqual([await held(mock), await held(other)], ["passed", "failed"]);
});
