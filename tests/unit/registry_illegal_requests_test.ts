import assert from "node:assert/strict";
import { mockHandler } from "../../src/ard/mock/mock.ts";
import { assessHandler } from "../support/registry.ts";

const only = new Set(["search-rejects", "list-rejects", "explore-rejects"]);

/** The findings for a mock that answers `status` to requests whose URL and body match. */
async function findingsWhen(pattern, status) {
  const mock = mockHandler();
  const handler = async (request) =>
    pattern.test(request.url + await request.clone().text()) ? Response.json({}, { status }) : mock(request);
  const { findings } = await assessHandler(handler, { only });
  return findings.filter(({ rule }) => only.has(rule.id)).map(({ rule, message }) => `${rule.id}: ${message}`);
}

Deno.test("a request that breaks the schema is owed a 400", async () => {
  assert.match((await findingsWhen(/"pageSize":1\.5/, 200)).join(), /^search-rejects: .* accepts .* no integer$/);
  assert.match((await findingsWhen(/explore\{\}$/, 500)).join(), /^explore-rejects: .* no resultType$/);
  assert.match((await findingsWhen(/"facets":\[\{\}\]/, 500)).join(), /^explore-rejects: .* names no field$/);
});

Deno.test("a list filter or order without meaning may be served or turned down, but may not crash", async () => {
  const meaningless = /filter=ard-check$|orderBy=ardCheck$/;
  for (const status of [200, 422, 501]) assert.deepEqual(await findingsWhen(meaningless, status), []);
  assert.match((await findingsWhen(meaningless, 500)).join(), /list-rejects: .* no comparison/);
  assert.match((await findingsWhen(/orderBy=ardCheck$/, 500)).join(), /^list-rejects: .* unknown orderBy$/);
});
