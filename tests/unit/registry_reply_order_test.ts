import assert from "node:assert/strict";
import * as fc from "fast-check";
import { mockHandler } from "../../src/ard/mock/mock.ts";
import { FAULTS } from "../../src/ard/mock/faults/all.ts";
import { assessHandler } from "../support/registry.ts";

/** What is sent and concluded when some replies, chosen by the seed, come late. */
async function runWithDelays(fault, seed, { redirects, ...options } = {}) {
  const handler = mockHandler({ faults: fault ? [FAULTS.get(fault).layer] : [] });
  const delays = await fc.sample(fc.constantFrom(0, 0, 0, 0, 0, 0, 0, 3, 8, 40), { seed, numRuns: 200 });
  const sent = [];
  const { checks, findings } = await assessHandler(async (request) => {
    const { origin, pathname, search } = new URL(request.url);
    sent.push(`${pathname}${search} ${await request.clone().text()}`);
    const delay = delays.pop();
    if (seed > 0 && delay) await new Promise((resume) => setTimeout(resume, delay));
    if (redirects && !pathname.startsWith("/api")) return Response.redirect(`${origin}/api${pathname}${search}`, 307);
    return handler(request);
  }, options);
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

// A redirect doubles the cost of each request, so these runs use up their budgets.
const OVER_BUDGET = [["first-value-only", 200], ["search-lose-entries", 201], ["half-indexed", 90]];

for (const [fault, maxRequests] of OVER_BUDGET) {
  Deno.test(`the order of replies does not decide what the budget cuts: ${fault}`, async () => {
    const options = { redirects: true, maxRequests };
    const [prompt, ...delayed] = await Promise.all([0, 1, 2].map((seed) => runWithDelays(fault, seed, options)));
    assert.ok(prompt.checks.some(([, , reason]) => reason?.includes("--max-requests")));
    for (const run of delayed) assert.deepEqual(run, prompt);
  });
}

Deno.test("an error is confirmed before requests go to checks that can only warn", async () => {
  const bodies = [];
  const handler = mockHandler({ faults: [FAULTS.get("first-value-only").layer] });
  await assessHandler(async (request) => {
    bodies.push(await request.clone().text());
    return handler(request);
  });
  const lastOfSeveralValues = bodies.findLastIndex((body) => body.includes("x-ard-check-other"));
  assert.ok(lastOfSeveralValues > 0 && lastOfSeveralValues < bodies.indexOf('{"query":'));
});
