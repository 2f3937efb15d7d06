import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { assessClient } from "../../src/ard/consumer/client/assess_client.ts";

const script = fileURLToPath(new URL("../support/registry_client.js", import.meta.url));

function assess(fault, options = {}) {
  const command = `"${Deno.execPath()}" run --no-config --allow-net=127.0.0.1 "${script}" {registry} ${fault}`;
  return assessClient(command, { timeoutSeconds: 60, ...options });
}

const found = ({ findings }) => findings.map(({ rule, severity }) => `${severity} ${rule.id}`);
const unpassed = ({ checks }) =>
  checks.filter(({ outcome }) => outcome !== "passed").map(({ rule, outcome }) => `${outcome} ${rule.id}`);

Deno.test("a client that pages and follows referrals passes every check", async () => {
  assert.deepEqual(unpassed(await assess("none")), []);
});

Deno.test("paging and following referrals are optional", async () => {
  assert.deepEqual(unpassed(await assess("minimal")), [
    "not-offered client-page-token",
    "not-offered client-referral-url",
  ]);
});

Deno.test("a client that prints nothing, or calls nothing, does not pass", async () => {
  assert.deepEqual(unpassed(await assess("silent")), [
    "failed client-results",
    "not-verified client-bare-result",
  ]);
  assert.deepEqual(found(await assessClient("echo {registry}", { timeoutSeconds: 60 })), ["error client-results"]);
});

const FAULTS = {
  "text-as-query": "error client-request-required",
  "snake-case": "warning client-request-form",
  "drop-path": "warning client-base-path",
  "escape-token": "warning client-page-token",
  "token-in-header": "warning client-page-token",
  "add-search": "warning client-referral-url",
  "skip-unnamed": "warning client-bare-result",
  "need-name": "warning client-bare-result",
};

for (const [fault, expected] of Object.entries(FAULTS)) {
  Deno.test(`a client with the fault ${fault} draws only ${expected}`, async () => {
    const observations = await assess(fault);
    assert.deepEqual(found(observations), [expected]);
    const [{ cause, message }] = observations.findings;
    assert.doesNotMatch(cause ?? message, /m[0-9a-f]{11}|127\.0/);
  });
}

Deno.test("adding /search to a referral is an error under the later text", async () => {
  const observations = await assess("add-search", { revision: "2026-11", only: new Set(["client-referral-url"]) });
  assert.deepEqual(found(observations), ["error client-referral-url"]);
});
