import assert from "node:assert/strict";
import { join } from "node:path";
import * as fc from "fast-check";
import { EXAMPLE_CARD } from "../../src/artifacts/mcp/rules.ts";
import { CARD_TYPE } from "../../src/artifacts/mcp/shape.ts";
import { checkBytes } from "../support/artifact.ts";
import { HAS_SHARED, SHARED } from "../support/cli.ts";
import { property } from "../support/property.ts";

const found = ({ findings }) =>
  findings.map(({ rule, severity, pointer }) => `${severity} ${rule.id} ${pointer ?? ""}`.trim());
const check = (card, options) => checkBytes(card, { type: CARD_TYPE, ...options });
const remote = (changes) => ({ remotes: [{ ...EXAMPLE_CARD.remotes[0], ...changes }] });
const SERVER_JSON = {
  ...EXAMPLE_CARD,
  $schema: "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json",
  packages: [{ registryType: "npm", identifier: "tides", transport: { type: "stdio" } }],
};

const CHANGES = [
  [{}],
  [{ version: "1.0.0-rc.x", description: "🌊".repeat(100) }],
  [remote({ url: "{base}/mcp", variables: { base: {} } })],
  [{ name: undefined }, "error mcp-card"],
  [{ name: "a/b/c" }, "error mcp-card /name"],
  ...["^1.2", "1.x", ">=1", "1.2.*", "1 || 2", "1.0 - 2.0", 1].map((
    version,
  ) => [{ version }, "error mcp-card /version"]),
  [{ description: 1 }, "error mcp-card /description"],
  [{ title: "x".repeat(101) }, "warning mcp-description /title"],
  [{ $schema: undefined }, "warning mcp-card-shape"],
  [{ name: "example.com/tides" }, "note mcp-namespace /name"],
  [{ remotes: [] }, "warning mcp-remotes /remotes"],
  [remote({ type: "stdio" }), "error mcp-card /remotes/0/type"],
  [remote({ url: "/mcp" }), "error mcp-card /remotes/0/url"],
  [remote({ url: "https://" }), "error mcp-card /remotes/0/url"],
  [remote({ headers: [{}] }), "error mcp-card /remotes/0/headers/0"],
  ...["http://example.com", "https://:", "https://{constructor}.example.com"].map((
    url,
  ) => [remote({ url }), "warning mcp-remotes /remotes/0/url"]),
  [{ repository: { url: "https://example.com" } }, "error mcp-card /repository"],
  [{ icons: [{}] }, "error mcp-card /icons/0"],
  [{ serverInfo: {}, tools: [] }, "note mcp-extra-members /serverInfo"],
];
for (const [changes, ...expected] of CHANGES) {
  Deno.test(`a card with ${Deno.inspect(changes, { strAbbreviateSize: 40, breakLength: Infinity })}`, async () => {
    assert.deepEqual(found(await check({ ...EXAMPLE_CARD, ...changes })), expected);
  });
}

Deno.test("each other shape draws one finding, under either type", async () => {
  for (const type of [CARD_TYPE, "application/mcp-server+json"]) {
    const draft = await check({ serverInfo: { name: "tides", version: "2" }, transport: { type: "sse" } }, { type });
    assert.deepEqual(found(draft), ["warning mcp-card-shape /serverInfo"]);
    assert.match(draft.findings[0].message, /no "endpoint"/);
    assert.equal(draft.facts.version, "2");
    assert.deepEqual(found(await check({ ...SERVER_JSON, version: "1.x" }, { type })), [
      "warning mcp-card-shape /$schema",
    ]);
    assert.deepEqual(found(await check({ name: "tides", tools: [] }, { type })), ["warning mcp-card-shape"]);
    for (const nameless of [{}, []]) assert.deepEqual(found(await check(nameless, { type })), ["error mcp-card"]);
  }
});

Deno.test("serving is checked only for a card that was served", async () => {
  const served = (headers) => check(EXAMPLE_CARD, { headers: new Headers(headers) });
  assert.deepEqual(found(await served({ "access-control-allow-origin": "*", etag: '"1"' })), []);
  assert.deepEqual(found(await served({ "access-control-allow-origin": "*" })), ["note mcp-caching"]);
  assert.ok(!(await check(EXAMPLE_CARD)).checks.some(({ rule }) => rule.id === "mcp-cors"));
});

Deno.test("a card's hosts are its endpoints and its reversed namespace", async () => {
  const hostsOf = async (name) => (await check({ ...EXAMPLE_CARD, name })).facts.hosts;
  assert.deepEqual(await hostsOf("org.example/tides"), ["example.com", "example.org"]);
  assert.deepEqual(await hostsOf("io.github.ann/tides"), ["example.com"]);
});

const anyRemote = fc.record({
  type: fc.jsonValue(),
  url: fc.oneof(fc.jsonValue(), fc.webUrl()),
  variables: fc.jsonValue(),
});
const anyValue = fc.oneof(fc.jsonValue(), fc.array(anyRemote, { maxLength: 2 }));
const keys = fc.constantFrom(...Object.keys(SERVER_JSON), "serverInfo", "transport", "title", "icons", "repository");
const bases = fc.constantFrom({}, EXAMPLE_CARD, SERVER_JSON);
property(
  "any JSON gets a verdict, and each finding a fix",
  [bases, fc.dictionary(keys, anyValue)],
  async (base, changes) => {
    const { findings, profiles } = await check({ ...base, ...changes });
    assert.ok(findings.every(({ fix }) => fix));
    assert.ok(profiles.some(({ name }) => name === "artifact/mcp"));
  },
);

Deno.test("real cards get their expected verdicts", { ignore: !HAS_SHARED }, async () => {
  const corpus = join(SHARED, "corpus", "artifacts");
  const rows = Deno.readTextFileSync(join(corpus, "EXPECTED.tsv")).split("\n").filter((row) => row.startsWith("mcp/"));
  assert.ok(rows.length > 0);
  for (const [name, , label] of rows.map((row) => row.split("\t"))) {
    const { findings } = await checkBytes(Deno.readFileSync(join(corpus, name)), { name });
    const worst = ["error", "warning", "note"].find((each) => findings.some(({ severity }) => severity === each));
    // That card is valid by the makers' schema, but names no remote.
    // The makers' schema refuses this file's long description, and it outranks the label.
    if (name === "mcp/koala73.server.json") assert.equal(worst, "error");
    else assert.equal(worst ?? "clean", name.endsWith("valid-minimal.json") ? "warning" : label, name);
  }
});
