import assert from "node:assert/strict";
import { changeReply } from "../../src/ard/mock/faults/fault.ts";
import { mockHandler } from "../../src/ard/mock/mock.ts";
import { ruleIds } from "../support/cli.ts";
import { assessHandler, assessMock, manyEntries } from "../support/registry.ts";

/** The mock, with each facet that was asked for without a limit filled up to `size` buckets. */
function withDefaultLimit(size) {
  const mock = mockHandler();
  return async (request) => {
    const asked = request.url.endsWith("/explore") ? await request.clone().json().catch(() => ({})) : {};
    const response = await mock(request);
    if (!response.ok || !asked.resultType) return response;
    const reply = await response.json();
    for (const { field } of asked.resultType.facets.filter(({ limit }) => limit === undefined)) {
      const { buckets } = reply.facets[field];
      while (buckets.length < size) buckets.push({ value: `other-${buckets.length}` });
    }
    return Response.json(reply);
  };
}

for (const [size, severities] of [[20, []], [21, ["warning"]]]) {
  Deno.test(`${size} buckets without a limit draw ${severities[0] ?? "nothing"} from explore-limit`, async () => {
    const { findings } = await assessHandler(withDefaultLimit(size), { only: new Set(["explore-limit"]) });
    assert.deepEqual(
      findings.filter(({ rule }) => rule.id === "explore-limit").map(({ severity }) => severity),
      severities,
    );
  });
}

/** Thirty publishers, on a mock that keeps `size` buckets of a facet that was asked for without a limit. */
async function findingsWithDefault(size) {
  const entries = manyEntries(30).map(({ trustManifest: _trust, ...entry }, n) => (
    { ...entry, identifier: `urn:air:p${n}.example.com:agent:a${n}` }
  ));
  const cut = changeReply(["explore"], (reply, asked) => {
    for (const { field } of asked.resultType.facets.filter(({ limit }) => limit === undefined)) {
      const facet = reply.facets[field];
      facet.otherCount = facet.buckets.splice(size).reduce((sum, { count }) => sum + count, facet.otherCount ?? 0);
    }
  });
  const result = await assessMock({ entries, faults: [cut] });
  return { errors: ruleIds(result, "error"), warnings: ruleIds(result, "warning") };
}

Deno.test("a default limit under 20 only warns, while a facet without buckets fails", async () => {
  assert.deepEqual(await findingsWithDefault(20), { errors: [], warnings: [] });
  assert.deepEqual(await findingsWithDefault(19), { errors: [], warnings: ["explore-limit"] });
  assert.deepEqual((await findingsWithDefault(0)).errors, ["explore-facets"]);
});
