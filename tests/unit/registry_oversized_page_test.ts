import assert from "node:assert/strict";
import { intercept } from "../../src/ard/mock/faults/fault.ts";
import { assessMock, manyEntries } from "../support/registry.ts";

for (const [route, payload] of [["search", "results"], ["list", "items"]]) {
  const unbounded = intercept([route], async (asked, ask) => {
    if (!(asked.pageSize > 100)) return ask(asked);
    const first = await (await ask({ ...asked, pageSize: 100 })).json();
    const second = await (await ask({ ...asked, pageSize: 100, pageToken: first.pageToken })).json();
    return Response.json({ [payload]: [...first[payload], second[payload][0]] });
  });

  Deno.test(`${route} may not grant a pageSize over 100`, async () => {
    const id = `${route}-page-bounds`;
    const findings = async (faults) =>
      (await assessMock({ entries: manyEntries(250), faults }, { only: new Set([id]) })).findings.map(({ rule }) =>
        rule.id
      );
    assert.ok(!(await findings([])).includes(id));
    assert.ok((await findings([unbounded])).includes(id));
  });
}
