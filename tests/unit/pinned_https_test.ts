import assert from "node:assert/strict";
import { clientFor, freePort } from "../support/http.ts";
import { guarded, networkTransport } from "../../src/io/http/network.ts";

/** Counts connections on an address of loopback, keeps their first byte, and hangs up. */
function doorbell(hostname, port) {
  const listener = Deno.listen({ hostname, port });
  const firstBytes = [];
  (async () => {
    for await (const connection of listener) {
      const bytes = new Uint8Array(4096);
      await connection.read(bytes);
      firstBytes.push(bytes[0]);
      connection.close();
    }
  })();
  return { port: listener.addr.port, firstBytes, [Symbol.dispose]: () => listener.close() };
}

const TLS_HANDSHAKE = 22;

Deno.test("HTTPS goes to the address that was checked, wherever the name leads by then", async () => {
  using checked = doorbell("127.0.0.2", freePort());
  using inner = doorbell("127.0.0.1", checked.port);
  // Were it looked up, this name would lead to the inner server.
  const url = new URL(`https://localhost:${checked.port}/`);
  const pinnedTo = (...addresses) =>
    clientFor(url, { transport: (request) => networkTransport({ ...request, addresses }) }).send({ url });
  await assert.rejects(pinnedTo("127.0.0.3"), /the connection was refused/);
  await assert.rejects(pinnedTo("127.0.0.3", "127.0.0.2"), /TLS failed|closed/);
  assert.deepEqual([checked.firstBytes, inner.firstBytes], [[TLS_HANDSHAKE], []]);
});

Deno.test("the name that the user typed is pinned too", async () => {
  const answers = ["127.0.0.2", "127.0.0.1"];
  const sent = [];
  const transport = guarded(({ addresses }) => (sent.push(addresses), Promise.resolve({ status: 200 })), {
    resolve: () => Promise.resolve([answers.shift()]),
    isProxied: () => false,
  });
  const request = { url: new URL("https://turn.test"), signal: new AbortController().signal };
  for (const ledBy of [undefined, [request.url.origin]]) await transport({ ...request, ledBy });
  assert.deepEqual(sent, [["127.0.0.2"], ["127.0.0.2"]]);
});
