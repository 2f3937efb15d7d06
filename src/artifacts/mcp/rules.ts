import { described, type Rule, type RuleExample, rulesOf } from "../../engine/rule.ts";
import { artifactExample } from "../content_rules.ts";
import { CARD_SCHEMA, CARD_TYPE } from "./shape.ts";

const mcpRule = rulesOf("artifact/mcp");
const SPEC = "MCP Server Card (SEP-2127)";

export const EXAMPLE_CARD = {
  $schema: CARD_SCHEMA,
  name: "com.example/tides",
  version: "1.0.0",
  description: "Tide tables for any port.",
  remotes: [{ type: "streamable-http", url: "https://example.com/mcp" }],
};

const cardWith = (changes: object) => (): RuleExample =>
  artifactExample(CARD_TYPE, { ...EXAMPLE_CARD, ...changes }, EXAMPLE_CARD);

export const mcpCard: Rule = mcpRule({
  id: "mcp-card",
  severity: "error",
  core: true,
  requirement:
    "A server card has a name. In the current shape, its name, version, remotes and other members are valid.",
  why: "A client cannot identify a server, or connect to it, from a card that it cannot read.",
  spec: SPEC,
  example: cardWith({ name: "tides" }),
});

export const mcpCardShape: Rule = mcpRule({
  id: "mcp-card-shape",
  severity: "warning",
  requirement: "A server card has the current shape, and names that shape in $schema.",
  why: "Clients that follow the specification do not read an earlier draft, a server.json or a shape of your own.",
  spec: SPEC,
  example: cardWith({ $schema: undefined }),
});

export const mcpDescription: Rule = mcpRule({
  id: "mcp-description",
  severity: "warning",
  requirement: "A server card has a description. The description and the title have 1 to 100 characters.",
  why: "The current schema demands it, though earlier drafts under the same $schema did not.",
  spec: SPEC,
  example: cardWith({ description: undefined }),
});

export const mcpNamespace: Rule = mcpRule({
  id: "mcp-namespace",
  severity: "note",
  requirement: "A domain in a server's name is written in reverse, as in com.example/tides.",
  why: "Clients reverse the namespace to learn whose server it is.",
  spec: SPEC,
  example: cardWith({ name: "example.com/tides" }),
});

export const mcpRemotes: Rule = mcpRule({
  id: "mcp-remotes",
  severity: "warning",
  requirement:
    "A server card names a remote. In any shape of card, each endpoint uses HTTPS and declares its variables.",
  why: "A client can connect only to an address that it can complete, and plain HTTP exposes its tokens.",
  spec: SPEC,
  example: cardWith({ remotes: [{ type: "streamable-http", url: "https://{region}.example.com/mcp" }] }),
});

export const mcpExtraMembers: Rule = mcpRule({
  id: "mcp-extra-members",
  severity: "note",
  requirement: "A server card holds only the members that the specification defines.",
  why: "Other members are allowed, but clients ignore them. They ask the server itself for its tools and capabilities.",
  spec: SPEC,
  example: cardWith({ tools: [] }),
});

export const mcpServerJson: Rule = mcpRule({
  id: "mcp-server-json",
  severity: "error",
  core: true,
  requirement: "A server.json has a name, a description and a version, and each of its members is valid.",
  why: "The MCP registry refuses a file that breaks its schema.",
  spec: "MCP registry, server.json 2025-12-11",
  example: described("A server.json lists a package with no identifier.", "Each package has its identifier."),
});

export const mcpRegistry: Rule = mcpRule({
  id: "mcp-registry",
  severity: "warning",
  requirement: "A server.json names the current $schema, and meets the MCP registry's further rules for publishing.",
  why: "The registry refuses some files that its schema allows, though other catalogs may take them.",
  spec: "MCP registry, validation on publishing",
  example: described('An OCI package has a "version".', 'The tag is part of its "identifier".'),
});

export const mcpCors: Rule = mcpRule({
  id: "mcp-cors",
  severity: "warning",
  requirement:
    "A request for a server card that has an Origin is answered with Access-Control-Allow-Origin: * or that origin.",
  why: "A client in a browser cannot read the card otherwise.",
  spec: SPEC,
  example: described("The card is served without that header.", "It is served with Access-Control-Allow-Origin: *."),
});

export const mcpCaching: Rule = mcpRule({
  id: "mcp-caching",
  severity: "note",
  requirement: "A server card is served with a caching header.",
  why: "Clients otherwise fetch the whole card each time they need it.",
  spec: SPEC,
  example: described("The card is served with no caching header.", "It is served with Cache-Control: max-age=3600."),
});

export const mcpLive: Rule = mcpRule({
  id: "mcp-live",
  severity: "warning",
  core: true,
  requirement: "With --live, each endpoint that a card names answers an MCP handshake.",
  why: "A valid card is of no use if no server answers at its address.",
  spec: "MCP 2026-07-28, server/discover; earlier versions, initialize",
  example: described("The card's endpoint answers 404.", "The endpoint answers server/discover or initialize."),
});

export const mcpLiveAgreement: Rule = mcpRule({
  id: "mcp-live-agreement",
  severity: "warning",
  requirement: "With --live, a server's version and protocol versions agree with its card.",
  why: "Clients choose a server by its card, before they connect.",
  spec: SPEC,
  example: described("The card says version 1.0.0, and the server says 2.0.0.", "Both say 2.0.0."),
});

export const MCP_RULES: Rule[] = [
  mcpCard,
  mcpCardShape,
  mcpDescription,
  mcpNamespace,
  mcpRemotes,
  mcpExtraMembers,
  mcpServerJson,
  mcpRegistry,
  mcpCors,
  mcpCaching,
  mcpLive,
  mcpLiveAgreement,
];
