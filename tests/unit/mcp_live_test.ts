import assert from "node:assert/strict";
import * as fc from "fast-check";
import { EventReader } from "../../src/artifacts/mcp/event_stream.ts";
import { HANDSHAKE_REPLY_BYTES } from "../../src/artifacts/mcp/handshake.ts";
import { ENDPOINTS_PER_CARD } from "../../src/artifacts/mcp/live.ts";
import { checkBytes } from "../support/artifact.ts";
import { outcomeOf, statusOf } from "../support/cli.ts";
import { clientFor, serve, status } from "../support/http.ts";
import { answerAsModern, cardFor, endlessStream, modernServer, sdkServer } from "../support/mcp.ts";
import { property, soup } from "../support/property.ts";

const test = (name, body) => Deno.test(name, { sanitizeOps: false, sanitizeResources: false }, body);
const live = (card, options) => checkBytes(card, { isLive: true, client: clientFor(), ...options });
const outcomes = (result) => [outcomeOf(result, "mcp-live"), outcomeOf(result, "mcp-live-agreement")];
const messageOf = (result, id) => result.findings.find(({ rule }) => rule.id === id).message;

for (const enableJsonResponse of [false, true]) {
  test(`the makers' server is live, and its session is ended (JSON replies: ${enableJsonResponse})`, async () => {
    await using server = await sdkServer({ enableJsonResponse });
    const result = await live(
      cardFor(`${server.url}/mcp`, { supportedProtocolVersions: ["2025-03-26", "2025-06-18"] }),
    );
    assert.deepEqual(outcomes(result), ["passed", "passed"]);
    assert.deepEqual(server.methods, ["POST", "POST", "DELETE", "POST", "DELETE"]);
    assert.equal(server.sessions.size, 0);
  });
}

test("the makers' SSE server is live", async () => {
  await using server = await sdkServer();
  assert.equal(outcomeOf(await live(cardFor(`${server.url}/sse`, { type: "sse" })), "mcp-live"), "passed");
  assert.deepEqual(server.methods, ["GET"]);
});

test("a server that contradicts its card draws a warning", async () => {
  await using older = await sdkServer({ version: "2.0.0" });
  assert.match(messageOf(await live(cardFor(`${older.url}/mcp`)), "mcp-live-agreement"), /"1.0.0".*"2.0.0"/);
  await using sdk = await sdkServer();
  await using modern = await modernServer();
  for (const [{ url }, claim] of [[sdk, "2026-07-28"], [modern, "2025-06-18"]]) {
    const result = await live(cardFor(`${url}/mcp`, { supportedProtocolVersions: [claim] }));
    assert.deepEqual(outcomes(result), ["passed", "failed"]);
  }
});

test("a modern server needs one request, even if its stream never ends", async () => {
  const streamed = (message) =>
    endlessStream(
      ": hello\n\n",
      'data: {"jsonrpc":"2.0","method":"x"}\n\n',
      `data: ${JSON.stringify(message)}\r\n\r\n`,
    );
  for (const respond of [undefined, streamed]) {
    await using server = await modernServer(respond);
    const result = await live(cardFor(server.url, { supportedProtocolVersions: ["2026-07-28"] }));
    assert.deepEqual(outcomes(result), ["passed", "passed"]);
    assert.equal(server.requests.length, 1);
  }
});

const refusal = (code) => status(400, JSON.stringify({ jsonrpc: "2.0", id: 1, error: { code, message: "no" } }));
const ANSWERS = [
  ["a modern refusal", refusal(-32022), "passed"],
  ["any other refusal", refusal(-32000), "failed"],
  ["401", status(401), "not-verified"],
  ["403", status(403), "not-verified"],
  ["404", status(404), "failed"],
  ["a page", status(200, "<html>", { "content-type": "text/html" }), "failed"],
  ["JSON that is not JSON-RPC", () => Response.json({ result: {} }), "failed"],
  ["a flood", () => endlessStream(":".repeat(HANDSHAKE_REPLY_BYTES + 1)), "not-verified"],
];
for (const [name, answer, expected] of ANSWERS) {
  test(`an endpoint that answers ${name}: ${expected}`, async () => {
    await using server = await serve(answer);
    const result = await live(cardFor(server.url));
    assert.equal(outcomeOf(result, "mcp-live"), expected);
    if (expected === "not-verified") assert.equal(statusOf(result, "artifact/mcp"), expected);
  });
}

test("a stream that never brings the awaited event ends at the time limit", async () => {
  await using server = await serve(() => endlessStream("event: other\ndata: x\n\n"));
  for (const type of ["sse", "streamable-http"]) {
    const result = await live(cardFor(server.url, { type }), { client: clientFor(undefined, { timeoutSeconds: 0.2 }) });
    assert.match(messageOf(result, "mcp-live"), /timed out/);
  }
});

test("no credentials are sent, even to the origin that the user named", async () => {
  await using server = await serve(answerAsModern);
  const typed = `${server.url.replace("//", "//ann:hunter2@")}/card?key=hunter3`;
  const client = clientFor(typed, { headers: [["X-Key", "hunter4"]] });
  const result = await live(cardFor(`${server.url}/mcp?***`), {
    client,
    url: `${server.url}/card`,
    route: [server.url],
  });
  assert.equal(outcomeOf(result, "mcp-live"), "passed");
  const [{ url, headers }] = server.requests;
  assert.doesNotMatch(url.href + [...headers], /hunter|authorization/);
});

test("nothing is sent without --live, nor to a templated address, nor past the limit", async () => {
  await using server = await modernServer();
  const silent = await live(cardFor(server.url), { isLive: false, mayFollow: true });
  assert.ok(!silent.checks.some(({ rule }) => rule.id.startsWith("mcp-live")));
  assert.equal(outcomeOf(await live(cardFor(`${server.url}/{tenant}`)), "mcp-live"), "not-verified");
  assert.equal(server.requests.length, 0);
  const card = cardFor(server.url);
  const many = await live({ ...card, remotes: Array(ENDPOINTS_PER_CARD + 1).fill(card.remotes[0]) });
  assert.equal(outcomeOf(many, "mcp-live"), "not-verified");
  assert.equal(server.requests.length, ENDPOINTS_PER_CARD);
});

test("the endpoints of older shapes are contacted too", async () => {
  await using server = await modernServer();
  const draft = { serverInfo: { name: "tides", version: "1.0.0" }, version: "9", transport: { endpoint: "/mcp" } };
  for (const card of [draft, { name: "tides", version: "1.0.0", serverUrl: server.url }]) {
    assert.deepEqual(outcomes(await live(card, { url: `${server.url}/card` })), ["passed", "passed"]);
  }
});

const streams = soup(["data: é", "data:", "event: endpoint", "\n", "\r", "\r\n", ": note"], 20);
property(
  "an event stream reads the same however it is cut",
  [streams, fc.integer({ min: 1, max: 5 })],
  (text, size) => {
    const bytes = new TextEncoder().encode(text);
    const reader = new EventReader();
    const events = [];
    for (let at = 0; at < bytes.length; at += size) events.push(...reader.read(bytes.subarray(at, at + size)));
    assert.deepEqual(events, new EventReader().read(bytes));
  },
);
