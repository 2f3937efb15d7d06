import assert from "node:assert/strict";
import { mockHandler } from "../../src/ard/mock/mock.ts";
import { assessHandler } from "../support/registry.ts";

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
