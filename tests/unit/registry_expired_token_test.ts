import assert from "node:assert/strict";
import { CheckedClient } from "../../src/ard/registry/client/checked_client.ts";
import { Connection } from "../../src/ard/registry/client/connection.ts";
import { walkPages } from "../../src/ard/registry/client/walk.ts";
import { assessRegistry } from "../../src/ard/registry/target.ts";
import { Recorder } from "../../src/engine/recorder.ts";
import { judge } from "../../src/engine/verdict.ts";
import { ruleIds } from "../support/cli.ts";
import { clientFor, serve } from "../support/http.ts";
import { unverified } from "../support/registry.ts";
import { sqliteRegistry } from "../support/sqlite_registry.ts";

async function assess(switches, options) {
  await using server = await sqliteRegistry({ switches, size: 113 });
  return judge(await assessRegistry(new URL(server.url), clientFor(server.url), { pause: async () => {}, ...options }));
}

for (
  const switches of [
    ["short-lived-cursor"],
    ["single-use-cursor"],
    ["one-cursor"],
    ["one-cursor", "cursor-gone"],
    ["one-cursor", "server-cursor"],
  ]
) {
  Deno.test(`a registry with ${switches.join(" and ")} is clean, and its paging is verified`, async () => {
    const result = await assess(switches, { maxRequests: 300 });
    assert.deepEqual(ruleIds(result), []);
    assert.deepEqual(unverified(result).filter((id) => /paging|accepts|total/.test(id)), []);
  });
}

Deno.test("a registry that refuses every token of its own fails", async () => {
  for (const switches of [["token-refused"], ["token-refused", "cursor-gone"]]) {
    assert.deepEqual(ruleIds(await assess(switches)).sort(), ["list-accepts", "search-accepts"]);
  }
});

Deno.test("a cursor that expires does not hide lost entries", async () => {
  assert.deepEqual(ruleIds(await assess(["one-cursor", "list-drops-one"], { maxRequests: 300 })), ["list-paging"]);
});

/** Walks a listing of two pages that refuses its first `refusals` tokens. Each request counts as held for `paced` ms. */
async function walkRefused(refusals, { walks = 1, paced = 0 } = {}) {
  let issued = 0;
  await using server = await serve((request) => {
    connection.millisecondsPaced += paced;
    const token = new URL(request.url).searchParams.get("pageToken");
    if (token && refusals-- > 0) return Response.json({ errorCode: "EXPIRED", message: "gone" }, { status: 400 });
    const items = [{ identifier: `urn:air:example.com:${token ? "second" : "first"}` }];
    return Response.json({ items, pageToken: token ? undefined : `token-${issued++}` });
  });
  const connection = new Connection(new URL(server.url), clientFor(server.url));
  const client = new CheckedClient(connection, new Recorder(server.url, []));
  const walked = await Promise.all(Array.from({ length: walks }, () => walkPages(client, "list", {}, () => true)));
  return { sizes: walked.map(({ items }) => items.length), requests: connection.requestsSent };
}

Deno.test("a walk starts again twice, and no more", async () => {
  assert.deepEqual(await walkRefused(2), { sizes: [2], requests: 6 });
  await assert.rejects(walkRefused(3), ({ blocker }) => blocker.id === "list-accepts");
});

Deno.test("walks that share a refused token share the new pages too", async () => {
  assert.deepEqual(await walkRefused(1, { walks: 3 }), { sizes: [2, 2, 2], requests: 4 });
});

Deno.test("a token that is refused after a wait of our own is no fault", async () => {
  await assert.rejects(walkRefused(Infinity, { paced: 1000 }), /slowed down/);
});
