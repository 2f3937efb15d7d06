import assert from "node:assert/strict";
import * as fc from "fast-check";
import { mockHandler } from "../../src/ard/mock/mock.ts";
import { assessRegistry } from "../../src/ard/registry/target.ts";
import { utf8 } from "../../src/io/streams.ts";
import { clientFor } from "../support/http.ts";
import { property } from "../support/property.ts";

const handler = mockHandler();
const BASE = new URL("http://registry.test");

const MEMBERS =
  ("results items facets buckets value count otherCount total pageToken referrals resultType identifier " +
    "type tags score source metadata trustManifest @context displayName updatedAt version publisher 0").split(" ");
const junk = fc.constantFrom(undefined, null, true, -1, 1.5, 1e21, "", "__proto__", "\ud800", [], [null], [[]], {}, {
  a: 1,
});

property("whatever a registry puts in its replies, the suite ends with a verdict within its requests", [
  fc.dictionary(fc.constantFrom(...MEMBERS), junk, { minKeys: 1, maxKeys: 3 }),
  fc.integer({ min: 1, max: 7 }),
], async (changes, every) => {
  let [requests, seen] = [0, 0];
  const damaged = (key, value) => Object.hasOwn(changes, key) && seen++ % every === 0 ? changes[key] : value;
  async function transport({ url, method, headers, body }) {
    requests++;
    const response = await handler(new Request(url, { method, headers, body }));
    const text = JSON.stringify(JSON.parse(await response.text(), damaged));
    return { status: response.status, headers: response.headers, body: utf8(text) };
  }
  const { findings } = await assessRegistry(BASE, clientFor(BASE, { transport }), { pause: async () => {} });
  assert.ok(requests <= 200);
  assert.ok(findings.every(({ reproduce }) => reproduce.length > 0));
}, { runs: 60 });
