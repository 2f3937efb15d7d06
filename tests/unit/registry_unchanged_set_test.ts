import assert from "node:assert/strict";
import { changeReply, intercept } from "../../src/ard/mock/faults/fault.ts";
import { ruleIds } from "../support/cli.ts";
import { assessMock } from "../support/registry.ts";

// Each reply is valid by itself, so only a comparison with another request shows these.
const FAULTS = [
  [
    "a filtered search that finds nothing falls back on the filter alone",
    "search-filter-and",
    intercept(["search"], async (asked, ask) => {
      const response = await ask(asked);
      if (!response.ok || !asked.query.filter || (await response.clone().json()).results.length > 0) return response;
      return ask({ ...asked, query: { ...asked.query, text: "travel forecast" } });
    }),
  ],
  [
    "orderBy leaves out an entry",
    "list-order-by",
    changeReply(["list"], (reply, { orderBy, filter }) => {
      if (!orderBy || !filter) return;
      reply.total--;
      if (!reply.pageToken) reply.entries.pop();
    }),
  ],
];

for (const [name, rule, fault] of FAULTS) {
  Deno.test(`${name}: caught as ${rule}`, async () => {
    assert.deepEqual([...new Set(ruleIds(await assessMock({ faults: [fault] })))], [rule]);
  });
}
