import assert from "node:assert/strict";
import { assessReader } from "../../src/ard/consumer/reader/assess.ts";

const FETCH = `curl -s --noproxy "*" {site}/.well-known/ard.json`;

async function outcomes(command) {
  const only = new Set(["consumer-well-known", "consumer-context"]);
  const { checks } = await assessReader(command, { timeoutSeconds: 60, only });
  return checks.filter(({ rule }) => only.has(rule.id)).map(({ outcome }) => outcome);
}

Deno.test("a copy of the manifest shows that it was fetched, but not that its entries were kept", async () => {
  assert.deepEqual(await outcomes(FETCH), ["passed", "not-verified"]);
  assert.deepEqual(await outcomes(`${FETCH} >&2`), ["passed", "not-verified"]);
});

Deno.test("identifiers that are printed beside a copy of the manifest count", async () => {
  assert.deepEqual(await outcomes(`${FETCH}; ${FETCH} | grep identifier`), ["passed", "passed"]);
});
