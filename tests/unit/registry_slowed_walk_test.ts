import assert from "node:assert/strict";
import { CheckedClient } from "../../src/ard/registry/client/checked_client.ts";
import { Connection } from "../../src/ard/registry/client/connection.ts";
import { walkPages } from "../../src/ard/registry/client/walk.ts";
import { Recorder } from "../../src/engine/recorder.ts";
import { harEntry, overheard } from "../../src/io/http/har.ts";
import { networkTransport } from "../../src/io/http/network.ts";
import { Replay } from "../../src/io/http/replay.ts";
import { Secrets } from "../../src/io/secrets.ts";
import { clientFor, serve } from "../support/http.ts";

/** Walks a listing that refuses every token, and then the recording of that walk. */
async function walkAndReplay(options) {
  let issued = 0;
  await using server = await serve((request) =>
    new URL(request.url).searchParams.has("pageToken")
      ? Response.json({ errorCode: "EXPIRED", message: "gone" }, { status: 400 })
      : Response.json({ items: [{ identifier: "urn:air:example.com:first" }], pageToken: `token-${issued++}` })
  );
  async function walk(transport) {
    const connection = new Connection(new URL(server.url), clientFor(server.url, { transport }), options);
    const client = new CheckedClient(connection, new Recorder(server.url, []));
    const stop = await walkPages(client, "list", {}, () => true).catch((error) => error);
    return { stop, requests: connection.requestsSent };
  }
  const secrets = new Secrets();
  const entries = [];
  const live = await walk(overheard(networkTransport, (sent) => entries.push(harEntry(sent, secrets, []))));
  const replayed = await walk(new Replay({ entries: JSON.parse(JSON.stringify(entries)) }).transportFor({}, secrets));
  return [live, replayed];
}

Deno.test("a token that is refused while --rate slows the walk is neither fault nor pass, in a replay too", async () => {
  for (const { stop, requests } of await walkAndReplay({ rate: 1 })) {
    assert.match(stop.reason, /slowed down/);
    assert.ok(stop.isCutShort, "paging that was never seen to work keeps its profile from passing");
    assert.equal(requests, 4);
  }
});

Deno.test("a token that is refused at full speed is a fault, in a replay too", async () => {
  for (const { stop, requests } of await walkAndReplay({})) {
    assert.equal(stop.blocker.id, "list-accepts");
    assert.equal(requests, 6);
  }
});
