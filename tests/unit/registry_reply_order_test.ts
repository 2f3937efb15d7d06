import assert from "node:assert/strict";
import * as fc from "fast-check";
import { mockHandler } from "../../src/ard/mock/mock.ts";
import { FAULTS } from "../../src/ard/mock/faults/all.ts";
import { assessHandler } from "../support/registry.ts";

/** What is sent and concluded when some replies, chosen by the seed, come late. */
async function runWithDelays(fault, seed) {
  const handler = mockHandler({ faults: fault ? [FAULTS.get(fault).layer] : [] });
  const delays = await fc.sample(fc.constantFrom(0, 0, 0, 0, 0, 0, 0, 3, 8, 40), { seed, numRuns: 200 });
  const sent = [];
  const { checks, findings } = await assessHandler(async (request) => {
    const { pathname, search } = new URL(request.url);
    sent.push(`${pathname}${search} ${await request.clone().text()}`);
    const delay = delays.pop();
    if (seed > 0 && delay) await new Promise((resume) => setTimeout(resume, delay));
    return handler(request);
  });
  return {
    sent: sent.sort(),
    checks: checks.map(({ rule, outcome, reason }) => [rule.id, outcome, reason]),
    findings: findings.map(({ rule, message, expected, actual }) => [rule.id, message, expected, actual]),
  };
}

for (const fault of [undefined, "first-value-only", "search-repeat-page", "explore-wrong-counts"]) {
  Deno.test(`the order of replies changes neither the requests nor the report: ${fault ?? "no fault"}`, async () => {
    const [prompt, ...delayed] = await Promise.all([0, 1, 2].map((seed) => runWithDelays(fault, seed)));
    for (const run of delayed) assert.deepEqual(run, prompt);
  });
}
