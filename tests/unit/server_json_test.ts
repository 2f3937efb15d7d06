import assert from "node:assert/strict";
import { checkBytes } from "../support/artifact.ts";
import { outcomeOf } from "../support/cli.ts";
import { HAS_CONSUMERS } from "../support/consumers.ts";
import { edited, makersSchema, mutationsOf } from "../support/mutations.ts";
import { property } from "../support/property.ts";

const edition = (date) => `https://static.modelcontextprotocol.io/schemas/${date}/server.schema.json`;
const PUBLISHER = "io.modelcontextprotocol.registry/publisher-provided";
const SETTING = {
  description: "The depot.",
  format: "string",
  value: "east",
  default: "east",
  placeholder: "east",
  choices: ["east"],
  isRequired: false,
  isSecret: false,
};
const headers = [{ name: "X-Depot", ...SETTING, variables: { depot: SETTING } }];
const RICH = JSON.parse(JSON.stringify({
  $schema: edition("2025-12-11"),
  name: "org.example/trams",
  title: "Trams",
  description: "Departures from any stop.",
  version: "3.1.0",
  websiteUrl: "https://example.org/trams",
  repository: { source: "gitlab", url: "https://gitlab.com/example/trams", id: "9", subfolder: "apps/mcp" },
  icons: [{ src: "https://example.org/tram.svg", mimeType: "image/svg+xml", sizes: ["any"], theme: "dark" }],
  packages: [{
    registryType: "pypi",
    registryBaseUrl: "https://example.org/simple",
    identifier: "trams",
    version: "3.1.0",
    runtimeHint: "uvx",
    transport: { type: "sse", url: "http://localhost:{PORT}/sse", headers },
    runtimeArguments: [{ type: "named", name: "--depot", isRepeated: true, ...SETTING, variables: { depot: {} } }],
    packageArguments: [{ type: "positional", valueHint: "line" }, { type: "positional", value: "serve" }],
    environmentVariables: [{ name: "PORT", ...SETTING }],
  }, {
    registryType: "mcpb",
    identifier: "https://gitlab.com/example/trams/-/releases/3/downloads/trams.mcpb",
    fileSha256: "0f".repeat(32),
    transport: { type: "stdio" },
  }, { registryType: "oci", identifier: "example.org/trams:3.1.0", transport: { type: "stdio" } }],
  remotes: [{ type: "streamable-http", url: "https://{city}.example.org/mcp", headers, variables: { city: SETTING } }],
  _meta: { [PUBLISHER]: { is_secret: 1 } },
}));

const check = (server) => checkBytes(server, { name: "server.json" });
const found = async (server) =>
  [...(await check(server)).findings].map(({ rule, severity, pointer }) =>
    `${severity} ${rule.id} ${pointer ?? ""}`.trim()
  );
const changed = (pointer, value) => edited(RICH, [{ path: pointer.split("/").slice(1), value }]);

Deno.test("a server.json with every member passes", async () => {
  const result = await check(RICH);
  assert.deepEqual([...result.findings], []);
  for (const rule of ["mcp-server-json", "mcp-registry"]) assert.equal(outcomeOf(result, rule), "passed");
});

// Each is a place, its new value and, if that is elsewhere, the place of the one finding.
const ONE_FINDING = {
  "error mcp-server-json": [
    ["/$schema", 7],
    ["/name", "trams/"],
    ["/description", "x".repeat(101)],
    ["/title", ""],
    ["/websiteUrl", "example.org"],
    ["/icons/0/sizes/0", "48"],
    ["/packages/0/version", "latest"],
    ["/packages/0/transport/type", "http"],
    ["/packages/0/runtimeArguments/0/type", "flag"],
    ["/packages/0/packageArguments/0", { type: "positional" }],
    [
      "/packages/0/packageArguments/0",
      { type: "positional", value_hint: "a" },
      "/packages/0/packageArguments/0/value_hint",
    ],
    [
      "/packages/2",
      { registry_type: "oci", identifier: "a", transport: { type: "stdio" } },
      "/packages/2/registry_type",
    ],
    ["/packages/1/fileSha256", "0F".repeat(32)],
    ["/remotes/0/url", "{city}/mcp"],
    ["/remotes/0/variables", []],
    ["/packages/0/environmentVariables", { PORT: "80" }],
  ],
  "warning mcp-server-json": [["/title", null], ["/packages/0/environmentVariables/0/default", null]],
  "warning mcp-registry": [
    ["/$schema", undefined, ""],
    ["/$schema", edition("2025-10-17")],
    ["/$schema", edition("2025-01-01")],
    ["/$schema", "https://example.org/server.json"],
    ["/name", "org.example/trams-"],
    ["/version", "latest"],
    ["/title", " "],
    ["/websiteUrl", "http://example.org"],
    ["/websiteUrl", "https://example.org/it's"],
    ["/icons/0/src", "data:image/png;base64,AAAA"],
    ["/repository/source", "forge"],
    ["/repository/url", "https://gitlab.com/example/trams/tree/main"],
    ["/repository/subfolder", "./apps"],
    ["/packages/0/registryType", "docker"],
    ["/packages/0/identifier", "two words"],
    ["/packages/0/version", "^3.1"],
    ["/packages/0/version", undefined, "/packages/0"],
    ["/packages/0/fileSha256", "0f".repeat(32)],
    ["/packages/0/transport/url", "http://localhost:{port}/sse"],
    ["/packages/0/runtimeArguments/0/name", "--depot east"],
    ["/packages/0/runtimeArguments/0/default", "--depot=east"],
    ["/packages/1/fileSha256", undefined, "/packages/1"],
    ["/packages/1/identifier", "https://example.org/trams.mcpb"],
    ["/packages/1/identifier", "https://github.com/example/trams/releases/download/3/trams.zip"],
    ["/packages/1/transport/url", "https://example.org"],
    ["/packages/2/version", "3.1.0"],
    ["/packages/2/registryBaseUrl", "https://example.org"],
    ["/packages/2/environment_variables", []],
    ["/remotes/0/url", "http://example.org/mcp"],
    ["/remotes/0/url", "http://localhost:80/mcp"],
    ["/remotes/0/url", "https://{constructor}.example.org"],
    ["/remotes/0/url", "https://:"],
    ["/remotes/0/variables/city", { is_secret: true }, "/remotes/0/variables/city/is_secret"],
    ["/_meta", { [PUBLISHER]: { notes: "é".repeat(2048) } }, `/_meta/${PUBLISHER.replace("/", "~1")}`],
  ],
};
for (const [verdict, changes] of Object.entries(ONE_FINDING)) {
  Deno.test(`each of these changes to a server.json draws one ${verdict}`, async () => {
    for (const [pointer, value, place = pointer] of changes) {
      assert.deepEqual(await found(changed(pointer, value)), [`${verdict} ${place}`.trim()], `${pointer}: ${value}`);
    }
  });
}

Deno.test("a long description is told how much to lose", async () => {
  const [{ fix }] = (await check(changed("/description", "🚋".repeat(103)))).findings;
  assert.equal(fix, "shorten it by 3 characters");
});

Deno.test("the edition of July 2025 is read in snake_case, with warnings at most", async () => {
  const text = JSON.stringify({ ...changed("/packages/0/runtimeHint", 7), $schema: edition("2025-07-09") })
    .replace(/"[a-z]+[A-Z]\w*":/g, (key) => key.replace(/[A-Z]/g, "_$&").toLowerCase());
  assert.deepEqual((await found(text)).sort(), [
    "warning mcp-registry /$schema",
    "warning mcp-server-json /packages/0/runtime_hint",
  ]);
});

Deno.test("the shape of the registry's preview draws one warning, and no pass", async () => {
  const preview = { name: "a/b", version_detail: { version: "1" } };
  assert.deepEqual(await found(preview), ["warning mcp-registry /version_detail"]);
  assert.notEqual(outcomeOf(await check(preview), "mcp-server-json"), "passed");
});

const accepts = makersSchema("server-2025-12-11.schema.json");
const values = ["named", "positional", "stdio", "sse", "latest", "http://example.org", "{city}/mcp", "16x16"];
property("a server.json breaks our schema exactly when it breaks the makers'", [
  mutationsOf(RICH, { values, most: 2 }),
], async ({ document, edits }) => {
  // Without these the file may be taken for a server card.
  if (!document?.packages && !document?.remotes) return;
  const { findings } = await check(document);
  const faults = [...findings].filter(({ rule }) => rule.id === "mcp-server-json");
  assert.equal(faults.length === 0, accepts(document));
  if (edits.every(({ value }) => value !== null)) assert.ok(faults.every(({ severity }) => severity === "error"));
}, { ignore: !HAS_CONSUMERS, runs: 600 });
