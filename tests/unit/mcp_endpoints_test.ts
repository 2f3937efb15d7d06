import assert from "node:assert/strict";
import { PROTOCOLS_ASKED_PER_ENDPOINT } from "../../src/artifacts/mcp/live.ts";
import { EXAMPLE_CARD } from "../../src/artifacts/mcp/rules.ts";
import { CARD_TYPE } from "../../src/artifacts/mcp/shape.ts";
import { checkBytes } from "../support/artifact.ts";
import { outcomeOf } from "../support/cli.ts";
import { clientFor, serve } from "../support/http.ts";
import { answerAsModern, cardFor } from "../support/mcp.ts";

const test = (name, body) => Deno.test(name, { sanitizeOps: false, sanitizeResources: false }, body);
const check = (card, options) => checkBytes(card, { type: CARD_TYPE, ...options });
const findingOf = ({ findings }, id) => findings.find(({ rule }) => rule.id === id);
const serverInfo = { name: "tides", version: "1.0.0" };

const OLDER_CARDS = {
  "/transport/endpoint": (endpoint) => ({ serverInfo, transport: { type: "sse", endpoint } }),
  "/transports/1/url": (url) => ({ serverInfo, transports: [{ type: "stdio" }, { type: "http", url }] }),
  "/serverUrl": (serverUrl) => ({ name: "tides", serverUrl }),
  "/remotes/0/url": (url) => ({ name: "tides", tools: [], remotes: [{ type: "sse", url }] }),
};
for (const [pointer, cardAt] of Object.entries(OLDER_CARDS)) {
  test(`an older card's endpoint at ${pointer} is checked like a remote`, async () => {
    const faults = [
      ["http://example.com/mcp", /plain HTTP/],
      ["example.com/mcp", /not an HTTP/],
      ["https://example.com/my mcp", /not an HTTP/],
      ["wss://example.com/mcp", /not an HTTP/],
      ["https://{region}.example.com", /do not declare/],
    ];
    for (const [address, message] of faults) {
      const finding = findingOf(await check(cardAt(address)), "mcp-remotes");
      assert.match(finding.message, message);
      assert.equal(finding.pointer, pointer);
    }
    assert.equal(outcomeOf(await check(cardAt("https://example.com/mcp")), "mcp-remotes"), "passed");
    assert.equal(
      outcomeOf(await check(cardAt("/mcp")), "mcp-remotes"),
      pointer.includes("remotes") ? "failed" : "passed",
    );
  });
}

test("the advice to migrate keeps the endpoint and serverInfo, before and after", async () => {
  const { fix } = findingOf(await check(OLDER_CARDS["/transport/endpoint"]("https://example.com/e")), "mcp-card-shape");
  assert.match(fix, /"type": "sse", "url": "https:\/\/example.com\/e".*"serverInfo".* may stay/);
  assert.match(findingOf(await check({ ...EXAMPLE_CARD, serverInfo }), "mcp-extra-members").fix, /may stay/);
});

test("a member that clients do not read is named with its successor", async () => {
  const halfway = await check({ ...EXAMPLE_CARD, remotes: undefined, serverUrl: "https://example.com/e" });
  assert.match(findingOf(halfway, "mcp-remotes").message, /do not read the address in "serverUrl"/);
  assert.match(findingOf(halfway, "mcp-extra-members").fix, /"remotes" in place of "serverUrl"/);
  const snake = await check(cardFor("https://example.com", { supported_protocol_versions: [] }));
  assert.match(findingOf(snake, "mcp-extra-members").fix, /^rename .* to "supportedProtocolVersions"$/);
});

const allowing = (origin) => new Response("{}", { headers: { "access-control-allow-origin": origin } });
const BROWSER_ANSWERS = [
  ["any origin", (origin) => origin ? allowing("*") : new Response("{}"), "passed"],
  ["the origin that asks", (origin) => allowing(origin ?? ""), "passed"],
  ["another origin", () => allowing("https://example.com"), "failed"],
  ["no header", () => new Response("{}"), "failed"],
  ["403", () => new Response(null, { status: 403, headers: allowing("*").headers }), "failed"],
  ["429", () => new Response(null, { status: 429 }), "not-verified"],
];
for (const [name, answer, expected] of BROWSER_ANSWERS) {
  test(`a card's server that answers a browser with ${name}: ${expected}`, async () => {
    await using server = await serve((request) => answer(request.headers.get("origin")));
    const served = { url: `${server.url}/card`, route: [server.url], headers: new Headers() };
    const result = await check(EXAMPLE_CARD, { ...served, client: clientFor(server.url) });
    assert.equal(outcomeOf(result, "mcp-cors"), expected);
  });
}

const claiming = ({ url }, supportedProtocolVersions) =>
  check(cardFor(`${url}/mcp`, { supportedProtocolVersions }), { isLive: true, client: clientFor() });

test("a claim that could not be asked about is not verified", async () => {
  await using server = await serve((request) =>
    request.headers.has("mcp-method") ? answerAsModern(request) : new Response(null, { status: 500 })
  );
  assert.equal(outcomeOf(await claiming(server, ["2025-06-18"]), "mcp-live-agreement"), "not-verified");
  const before = server.requests.length;
  await claiming(server, Array.from({ length: 9 }, (_, index) => `2025-01-1${index}`));
  assert.equal(server.requests.length - before, 1 + PROTOCOLS_ASKED_PER_ENDPOINT);
});

test("the makers' default server speaks the older versions that it does not list", async () => {
  const { createMcpHandler, McpServer } = await import("@modelcontextprotocol/server");
  const handler = createMcpHandler(() => new McpServer(serverInfo));
  await using server = await serve((request) => handler.fetch(request));
  const spoken = ["2026-07-28", "2025-11-25", "2025-06-18"];
  assert.equal(outcomeOf(await claiming(server, spoken), "mcp-live-agreement"), "passed");
  const { message } = findingOf(await claiming(server, [...spoken, "2025-01-01"]), "mcp-live-agreement");
  assert.match(message, /claims protocol "2025-01-01", but/);
});
