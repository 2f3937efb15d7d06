import assert from "node:assert/strict";
import { NotOffered } from "../../src/ard/registry/client/checked_client.ts";
import { walkPages } from "../../src/ard/registry/client/walk.ts";

/** Has two pages, and refuses its first `refusals` tokens. */
function clientRefusing(refusals) {
  const client = {
    fresh: () => client,
    page(_route, { pageToken }, { isOptional }) {
      if (pageToken && refusals-- > 0) {
        return Promise.reject(isOptional ? new NotOffered("400") : new Error("reported"));
      }
      const items = [{ identifier: `urn:air:example.com:${pageToken ?? "first"}` }];
      return Promise.resolve({ items, token: pageToken ? undefined : "second", exchange: {} });
    },
  };
  return client;
}

Deno.test("a walk starts again when its token has expired", async () => {
  const { items, hasEnded } = await walkPages(clientRefusing(2), "list", {}, () => true);
  assert.deepEqual([items.length, hasEnded], [2, true]);
});

Deno.test("a token that is refused in every walk is reported", async () => {
  await assert.rejects(walkPages(clientRefusing(Infinity), "list", {}, () => true), /reported/);
});
