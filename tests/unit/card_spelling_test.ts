import assert from "node:assert/strict";
import { checkBytes } from "../support/artifact.ts";

const url = "https://kiln.example.org/a";
const about = { name: "org.example/kiln", description: "Fires pots.", version: "1.0.0" };
const skill = { id: "fire", name: "Fire", description: "Fires.", tags: ["clay"] };
const modes = ["text/plain"];
const agent = { ...about, capabilities: {}, defaultInputModes: modes, defaultOutputModes: modes, skills: [skill] };
const older = { ...agent, url, protocolVersion: "0.3.0", preferredTransport: "JSONRPC" };
const newer = { ...agent, supportedInterfaces: [{ url, protocolBinding: "JSONRPC", protocolVersion: "1.0" }] };
const remote = { type: "sse", url };
const schemas = "https://static.modelcontextprotocol.io/schemas";
const card = { $schema: `${schemas}/v1/server-card.schema.json`, ...about, remotes: [remote] };
const server = { ...card, $schema: `${schemas}/2025-12-11/server.schema.json` };
const renamed = (object, from, to) => ({ ...object, [from]: undefined, [to]: object[from] });
const withScheme = (base, scheme) => ({ ...base, securitySchemes: { Name: scheme } });
const withPackage = (item) => ({ ...server, packages: [item] });
const npm = { registryType: "npm", identifier: "kiln", version: "1.0.0", transport: { type: "stdio" } };
const noScopes = { oauth2SecurityScheme: { flows: { clientCredentials: { tokenUrl: url, scopes: {} } } } };

const CASES = [
  [{ ...older, SecuritySchemes: {}, security: [{ key: [] }] }, /rename "SecuritySchemes"/],
  [withScheme(newer, { MtlsSecurityScheme: {} }), /rename "MtlsSecurityScheme"/],
  [{ ...server, remotes: [{ ...remote, url: `${url}/{zone}`, Variables: { zone: {} } }] }, /rename it to "variables"/],
  [{ ...newer, Signatures: [] }, /rename "Signatures" to "signatures"/],
  [{ ...newer, capabilities: { Streaming: true } }, /rename "Streaming"/],
  [{ ...newer, icon_url: url }, /rename "icon_url"/],
  [renamed(newer, "name", "Name"), /rename "Name"/],
  [withScheme(newer, noScopes), /add at least one member/],
  [{ ...older, icon_url: url }, /rename "icon_url"/],
  [{ ...older, skills: [{ ...skill, Security: [] }] }, /rename "Security"/],
  [withScheme(older, { type: "http", scheme: "bearer", bearerformat: "JWT" }), /rename "bearerformat"/],
  [{ ...older, securitySchemes: null, security: [{ key: [] }] }, /leave the member out/],
  [renamed(older, "url", "URL"), /rename "URL" to "url"/],
  [renamed(older, "protocolVersion", "protocol_version"), /rename "protocol_version"/],
  [renamed(older, "preferredTransport", "PreferredTransport"), /rename "PreferredTransport"/],
  [renamed(card, "description", "Description"), /rename "Description"/],
  [{ ...card, remotes: [{ ...remote, url: `${url}/{zone}`, variables: [] }] }, /write an object/],
  [{ ...server, $schema: {} }, /write/],
  [renamed(server, "remotes", "Remotes"), /rename it to "remotes"/],
  [withPackage({ ...npm, environmentVariables: [{ name: "KEY", IsSecret: true }] }), /rename it to "isSecret"/],
  [withPackage(renamed(npm, "transport", "Transport")), /rename "Transport"/],
];
CASES.forEach(([document, fix], index) => {
  Deno.test(`one cause draws one finding, with its fix (${index}): ${fix.source}`, async () => {
    const name = document.skills ? "agent-card.json" : document.$schema === card.$schema ? "card" : "server.json";
    const { findings } = await checkBytes(document, { name });
    const fixes = findings.filter(({ severity }) => severity !== "note").map(({ fix }) => fix);
    assert.equal(fixes.length, 1, fixes.join("\n"));
    assert.match(fixes[0], fix);
  });
});
