import assert from "node:assert/strict";
import { intercept } from "../../src/ard/mock/faults/fault.ts";
import { statusOf } from "../support/cli.ts";
import { assessMock } from "../support/registry.ts";

Deno.test("a listing that shows no entry does not pass, though search has results", async () => {
  const empty = intercept(["list"], () => Response.json({ items: [], total: 0 }));
  const result = await assessMock({ faults: [empty] });
  assert.equal(statusOf(result, "ard/registry-search"), "passed");
  assert.equal(statusOf(result, "ard/registry-list"), "not-verified");
});
