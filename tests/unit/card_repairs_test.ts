import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { DefaultAgentCardResolver } from "@a2a-js/sdk/client";
import { AgentCard } from "@a2a-js/sdk";
import * as fc from "fast-check";
import { A2A_CARD_TYPE } from "../../src/artifacts/a2a/card.ts";
import { EXAMPLE_CARD as MCP_CARD } from "../../src/artifacts/mcp/rules.ts";
import { CARD_SCHEMA, CARD_TYPE } from "../../src/artifacts/mcp/shape.ts";
import { repairArtifact } from "../../src/artifacts/repair_artifact.ts";
import { CORPUS, HAS_CORPUS, OLD_CARD } from "../support/a2a.ts";
import { protoAccepts } from "../support/a2a_proto.ts";
import { RICH_CARDS } from "../support/a2a_rich_cards.ts";
import { checkBytes } from "../support/artifact.ts";
import { HAS_CONSUMERS } from "../support/consumers.ts";
import { edited, makersSchema, mutationsOf } from "../support/mutations.ts";
import { property } from "../support/property.ts";

const A2A = { name: "agent-card.json", type: A2A_CARD_TYPE };
const MCP = { name: "server-card.json", type: CARD_TYPE };
const REGISTRY = { name: "server.json" };
const edition = (date) => `https://static.modelcontextprotocol.io/schemas/${date}/server.schema.json`;

const unsigned = (version) => ({ ...RICH_CARDS[version], signatures: undefined });
const OLD = edited(unsigned("0.3"), [
  { path: ["supportsAuthenticatedExtendedCard"], value: true },
  ...["implicit", "password", "clientCredentials"]
    .map((flow) => ({ path: ["securitySchemes", "account", "flows", flow], delete: true })),
]);
const KEY = { name: "X-Key", isSecret: true, variables: { my_key: { isRequired: true } } };
const REMOTE = { type: "sse", url: "https://mcp.example.org/sse", headers: [KEY] };
const CURRENT = {
  ...MCP_CARD,
  websiteUrl: "https://example.org/",
  icons: [{ src: "https://example.org/a.png", mimeType: "image/png" }],
  remotes: [{ ...REMOTE, supportedProtocolVersions: ["2025-06-18"] }],
};
const SERVER = {
  $schema: edition("2025-12-11"),
  name: "org.example/ferry",
  description: "Books ferries.",
  version: "2.1.0",
  websiteUrl: "https://example.org/",
  packages: [{
    registryType: "npm",
    identifier: "ferry",
    version: "2.1.0",
    transport: { type: "stdio" },
    packageArguments: [{ type: "positional", valueHint: "port" }],
    environmentVariables: [KEY],
  }],
};
const DRAFT = {
  $schema: "https://static.modelcontextprotocol.io/schemas/mcp-server-card/v1.json",
  version: "1.0",
  protocolVersion: "2025-06-18",
  serverInfo: { name: "ferry times", version: "2.1.0", description: "Books ferries." },
  transport: { type: "streamable-http", endpoint: "https://mcp.example.org/mcp" },
  capabilities: {},
};

async function repairedText(text, source, includesSuggested) {
  const { bytes } = await repairArtifact({ ...source, bytes: new TextEncoder().encode(text) }, { includesSuggested });
  return new TextDecoder().decode(bytes);
}
const repaired = async (card, source, includesSuggested = false) =>
  JSON.parse(await repairedText(JSON.stringify(card, null, 2), source, includesSuggested));
const staysAsItIs = async (card, source, includesSuggested) =>
  assert.equal(JSON.stringify(await repaired(card, source, includesSuggested)), JSON.stringify(card));
const inSnakeCase = (text) => text.replace(/"[a-z]\w*":/g, (key) => key.replace(/[A-Z]/g, "_$&").toLowerCase());
const valuesIn = (value) => typeof value === "object" && value ? Object.values(value).flatMap(valuesIn) : [value];

const acceptsOld = makersSchema("a2a-0.3.0.json", "#/definitions/AgentCard");
const acceptsCard = makersSchema("server-card.schema.json", "#/$defs/ServerCard");
const acceptsServer = makersSchema("server-2025-12-11.schema.json");

async function assertHarmless(text, source, judges, includesSuggested) {
  const result = await repairedText(text, source, includesSuggested);
  if (result === text) return;
  const [before, after] = [JSON.parse(text), JSON.parse(result)];
  const errorsIn = async (each) =>
    (await checkBytes(each, source)).findings.filter(({ severity }) => severity === "error")
      .map(({ pointer }) => pointer.toLowerCase().replaceAll("_", ""));
  const known = await errorsIn(text);
  assert.deepEqual((await errorsIn(result)).filter((pointer) => !known.includes(pointer)), []);
  for (const accepts of judges) assert.ok(accepts(after) || !accepts(before));
  const left = valuesIn(after);
  const mayChange = (value) =>
    /^(json.?rpc|grpc|http.json)$/i.test(String(value).trim()) || value === before.$schema ||
    (before.serverInfo && value === before.version);
  for (const value of valuesIn(before).filter((each) => !mayChange(each))) {
    assert.ok(left.includes(value), `${value} is lost`);
    left.splice(left.indexOf(value), 1);
  }
  assert.equal(await repairedText(result, source, includesSuggested), result);
}

const KINDS = [
  ["an A2A 0.3 card", OLD, A2A, [acceptsOld]],
  ["an A2A 1.0 card", edited(unsigned("1.0"), []), A2A, [protoAccepts]],
  ["an MCP card", CURRENT, MCP, [acceptsCard]],
  ["a server.json", SERVER, REGISTRY, [acceptsServer]],
];

for (const [kind, card, source] of KINDS) {
  Deno.test(`${kind} in snake_case gets its names back, and no other character changes`, async () => {
    const text = JSON.stringify(card, null, "\t").replaceAll("\n", "\r\n");
    assert.notEqual(inSnakeCase(text), text);
    assert.equal(await repairedText(inSnakeCase(text), source, false), text);
  });
}

for (const [kind, card, source, judges] of [...KINDS, ["a superseded MCP card", DRAFT, MCP, [acceptsCard]]]) {
  property(
    `repairing ${kind} makes no error, loses no value and keeps the makers' schema content`,
    [mutationsOf(card, { values: ["json-rpc"], most: 3 }), fc.boolean(), fc.boolean()],
    ({ document }, isSnakeCase, includesSuggested) => {
      const text = JSON.stringify(document, null, 2);
      return assertHarmless(isSnakeCase ? inSnakeCase(text) : text, source, judges, includesSuggested);
    },
    { runs: 120, ignore: !HAS_CONSUMERS },
  );
}

Deno.test("a key stays if its name is taken or contested, or its value would be refused", async () => {
  for (
    const capabilities of [
      { push_notifications: true, pushNotifications: false },
      { push_notifications: true, PushNotifications: false },
      { push_notifications: "yes" },
    ]
  ) {
    await staysAsItIs({ ...OLD_CARD, capabilities }, A2A);
    const card = await repaired({ ...OLD_CARD, capabilities, icon_url: "https://example.org/a.png" }, A2A);
    assert.deepEqual([card.capabilities, card.iconUrl], [capabilities, "https://example.org/a.png"]);
  }
});

Deno.test("a card that is signed or repeats a key is left alone", async () => {
  const card = { ...OLD_CARD, preferredTransport: "json-rpc" };
  await staysAsItIs({ ...card, signatures: [{ protected: "e30", signature: "AA" }] }, A2A, true);
  const text = JSON.stringify(card).replace("{", '{"name":"Other",');
  assert.equal(await repairedText(text, A2A, true), text);
});

Deno.test("a binding is repaired when it has the right letters, and only suggested when it is near", async () => {
  const bindingFor = async (preferredTransport, includesSuggested) =>
    (await repaired({ ...OLD_CARD, preferredTransport }, A2A, includesSuggested)).preferredTransport;
  assert.equal(await bindingFor("JSON-RPC 2.0"), "JSONRPC");
  assert.equal(await bindingFor("http_json"), "HTTP+JSON");
  assert.equal(await bindingFor("JSONRP"), "JSONRP");
  assert.equal(await bindingFor("JSONRP", true), "JSONRPC");
  assert.equal(await bindingFor("WEBSOCKET", true), "WEBSOCKET");
});

Deno.test("a missing preferredTransport is suggested, from the card where it tells", async () => {
  const card = { ...OLD_CARD, preferredTransport: undefined };
  await staysAsItIs(card, A2A);
  assert.equal((await repaired(card, A2A, true)).preferredTransport, "JSONRPC");
  const additionalInterfaces = [{ url: card.url, transport: "HTTP+JSON" }];
  assert.deepEqual((await repaired({ ...card, additionalInterfaces }, A2A, true)).supportedInterfaces, [
    { url: card.url, protocolBinding: "HTTP+JSON", protocolVersion: "0.3" },
  ]);
});

async function assertSdkReadsTheSame(old, upgraded) {
  const resolver = new DefaultAgentCardResolver({
    fetchImpl: () => Promise.resolve(Response.json(old)),
    legacyCompat: { enabled: true },
  });
  const essentials = (card) => {
    const { supportedInterfaces, securitySchemes, securityRequirements, skills, capabilities } = AgentCard.toJSON(card);
    const endpoints = new Set(supportedInterfaces.map(({ url, protocolBinding }) => `${protocolBinding} ${url}`));
    return [[...endpoints], securitySchemes, securityRequirements, skills, capabilities.extendedAgentCard === true];
  };
  assert.deepEqual(essentials(AgentCard.fromJSON(upgraded)), essentials(await resolver.resolve("https://example.org")));
}

Deno.test("a 0.3 card gains what the JavaScript SDK's own translation gives it, in the file's layout", async () => {
  await staysAsItIs(OLD, A2A);
  for (const indent of [0, 4, "\t"]) {
    const text = await repairedText(JSON.stringify(OLD, null, indent), A2A, true);
    assert.equal(text, JSON.stringify(JSON.parse(text), null, indent));
    assert.deepEqual([...(await checkBytes(text, A2A)).findings], []);
    await assertSdkReadsTheSame(OLD, JSON.parse(text));
  }
});

Deno.test("a 0.3 card gains nothing that it does not say, or that 1.0 cannot", async () => {
  for (const protocolVersion of [undefined, "1.0.0"]) await staysAsItIs({ ...OLD_CARD, protocolVersion }, A2A, true);
  await staysAsItIs(unsigned("0.3"), A2A, true);
});

Deno.test("a superseded MCP card gains the current members and keeps its own", async () => {
  await staysAsItIs(DRAFT, MCP);
  assert.deepEqual(await repaired(DRAFT, MCP, true), {
    ...DRAFT,
    $schema: CARD_SCHEMA,
    name: "org.example.mcp/ferry-times",
    version: "2.1.0",
    description: "Books ferries.",
    remotes: [{ type: "streamable-http", url: DRAFT.transport.endpoint, supportedProtocolVersions: ["2025-06-18"] }],
  });
  for (const doubt of [{ version: "3.0.0" }, { name: "Ferry" }, { transport: { type: "sse", endpoint: "/sse" } }]) {
    await staysAsItIs({ ...DRAFT, ...doubt }, MCP, true);
  }
});

Deno.test("a server.json of July 2025 changes its edition with its names", async () => {
  const text = inSnakeCase(JSON.stringify({ ...SERVER, $schema: edition("2025-07-09") }));
  assert.equal(await repairedText(text, REGISTRY, false), JSON.stringify(SERVER));
});

Deno.test("repairs do no harm to real cards", { ignore: !HAS_CORPUS || !HAS_CONSUMERS }, async () => {
  let upgrades = 0;
  for (const name of readdirSync(CORPUS, { recursive: true }).filter((each) => /^(a2a|mcp).*\.json$/.test(each))) {
    const text = Deno.readTextFileSync(`${CORPUS}/${name}`);
    await assertHarmless(text, { name }, [acceptsOld, protoAccepts, acceptsCard, acceptsServer], true);
    const result = await repairedText(text, { name }, true);
    if (text.includes('"supportedInterfaces"') || !result.includes('"supportedInterfaces"')) continue;
    await assertSdkReadsTheSame(JSON.parse(text), JSON.parse(result));
    upgrades++;
  }
  assert.ok(upgrades > 0);
});
