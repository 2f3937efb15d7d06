import assert from "node:assert/strict";
import { FAULTS } from "../../src/ard/mock/faults/all.ts";
import { mockHandler } from "../../src/ard/mock/mock.ts";
import { latencyOf } from "../../src/ard/registry/client/latency.ts";
import { Pace } from "../../src/ard/registry/client/pace.ts";
import { REGISTRY_RULES } from "../../src/ard/registry/rules.ts";
import { outcomeOf, statusOf } from "../support/cli.ts";
import { assessHandler, assessMock, manyEntries, unverified } from "../support/registry.ts";

const SEARCH = "ard/registry-search";

/** Sends 200 requests, up to 12 at a time, on a made-up clock to a server that takes `limit` in any second. */
function refusalsAt(limit, rate) {
  let now = 0;
  let refusals = 0;
  const pace = new Pace(rate, () => now);
  const accepted = [];
  while (accepted.length < 200 && !pace.hasWaitedTooLong) {
    now += Math.ceil(pace.millisecondsToWait);
    let sent = 0;
    for (; sent < 12 && pace.millisecondsToWait === 0; sent++) pace.noteSent();
    for (; sent > 0; sent--) {
      if (accepted.filter((time) => time > now - 1000).length < limit) {
        accepted.push(now);
        pace.noteAccepted();
      } else {
        refusals++;
        pace.noteRefused("1");
      }
    }
  }
  assert.ok(accepted.length >= 200 && now < 1.5 * 200_000 / limit, `${accepted.length} requests in ${now} ms`);
  return refusals;
}

Deno.test("a given rate draws no refusal, and an unknown one is learned from the first burst", () => {
  for (const limit of [1, 2, 5, 10]) {
    assert.equal(refusalsAt(limit, limit), 0);
    assert.equal(refusalsAt(limit), 12 - limit);
  }
});

Deno.test("a registry that refuses now and then gets a full verdict", async () => {
  const mock = mockHandler();
  let requests = 0;
  const refusal = () => new Response(null, { status: 429, headers: { "retry-after": "0" } });
  const result = await assessHandler((request) => ++requests % 50 === 0 ? refusal() : mock(request), { rate: 500 });
  assert.deepEqual([result.findings, unverified(result)], [[], ["list-page-bounds"]]);
});

Deno.test("a registry that asks for too long a wait does not pass, and the reason names --rate", async () => {
  const mock = mockHandler();
  let requests = 0;
  const refusal = () => new Response(null, { status: 429, headers: { "retry-after": "60" } });
  const result = await assessHandler((request) => ++requests > 16 ? refusal() : mock(request));
  assert.deepEqual([result.findings, statusOf(result, SEARCH)], [[], "not-verified"]);
  assert.match(result.checks.find(({ rule }) => rule.id === "search-filter").reason, /--rate/);
});

Deno.test("any budget is kept, raises no alarm, names its option, and passes nothing that was left out", async () => {
  for (const maxRequests of [1, 2, 5, 9, 14, 20, 30, 45, 60]) {
    const result = await assessMock({}, { maxRequests });
    assert.deepEqual([result.findings, result.requests.length], [[], maxRequests]);
    for (const { rule, outcome, reason } of result.checks.filter(({ outcome }) => outcome !== "passed")) {
      if (outcome === "not-offered") continue;
      assert.match(reason, /--max-requests/, `${rule.id} with ${maxRequests}: ${reason}`);
      if (rule.severity === "error") assert.equal(statusOf(result, rule.profile), "not-verified", rule.id);
    }
  }
});

Deno.test("a small budget goes to filters and paging before lesser rules", async () => {
  const result = await assessMock({}, { maxRequests: 60 });
  const outcomes = ["search-filter", "search-paging", "list-rejects"].map((id) => outcomeOf(result, id));
  assert.deepEqual(outcomes, ["passed", "passed", "not-verified"]);
});

Deno.test("search passes when filters are not offered, and not when they could not be tried", async () => {
  const mock = mockHandler();
  for (const [status, profile] of [[400, "passed"], [403, "not-verified"]]) {
    const result = await assessHandler(async (request) => {
      if (!(await request.clone().text()).includes('"filter":{"')) return mock(request);
      return Response.json({ errorCode: "INVALID_ARGUMENT", message: "no filters" }, { status });
    });
    assert.deepEqual([result.verdict, statusOf(result, SEARCH)], ["pass", profile]);
  }
});

Deno.test("each rule passes on the mock when it is the only one", async () => {
  const whole = await assessMock({});
  for (const { rule: { id } } of whole.checks) {
    const result = await assessMock({}, { only: new Set([id]) });
    assert.equal(outcomeOf(result, id), outcomeOf(whole, id), id);
    assert.ok(result.requests.length < whole.requests.length, id);
  }
});

Deno.test("each fault is caught when its rule is the only one", async () => {
  const entries = manyEntries(250);
  for (const { name, caughtBy, layer } of FAULTS.values()) {
    if (!REGISTRY_RULES.some(({ id }) => id === caughtBy)) continue;
    const result = await assessMock({ entries, faults: [layer] }, { only: new Set([caughtBy]) });
    assert.ok(result.findings.some(({ rule }) => rule.id === caughtBy), name);
  }
});

Deno.test("a rule that any reply can break is held against the requests of other rules", async () => {
  const mock = mockHandler();
  const result = await assessHandler(
    (request) => request.url.includes("orderBy") ? Response.json({ data: [] }) : mock(request),
    { only: new Set(["list-shape"]) },
  );
  assert.equal(outcomeOf(result, "list-shape"), "failed");
});

Deno.test("latency gives the median and the slowest time of each route that answered", () => {
  const timings = [100, 9, 20].map((milliseconds) => ({ route: "list", milliseconds }));
  assert.deepEqual(latencyOf(timings), [
    { route: "GET /agents", requests: 3, medianMilliseconds: 20, slowestMilliseconds: 100 },
  ]);
});
