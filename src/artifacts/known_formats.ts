import { isObject } from "../document/json/value.ts";
import type { KnownFormat } from "./format.ts";

// The one list of formats. It imports no checks, so that the check of a plain manifest can read it cheaply.

const SKILL = {
  plainName: "Skill",
  word: "skill",
  writtenAs: /^application\/agent-skills\+(?!json\b)|^text\/markdown\s*;.*urn:air:agent-skills/i,
  typeStem: "application/agent-skills",
};
const PLUGIN = {
  plainName: "Plugin",
  word: "plugin",
  writtenAs: /^application\/agent-plugins\+/i,
  typeStem: "application/agent-plugins",
};
const MCP = {
  types: ["application/mcp-server-card+json", "application/mcp-server+json"],
  shape: "json" as const,
  plainName: "MCP server",
  word: "mcp",
  writtenAs: /^application\/mcp-server(-card)?\+json\b/i,
  typeStem: "application/mcp",
};

export const KNOWN_FORMATS = {
  a2aCard: {
    title: "an A2A agent card",
    types: ["application/a2a-agent-card+json"],
    shape: "json",
    plainName: "A2A agent",
    word: "agent",
    writtenAs: /^application\/(a2a-)?agent-card\+json\b/i,
    typeStem: "application/a2a",
    ownName: /(^|[.-])agent-card(\.json)?$/,
    ownPlace: /\.well-known\/agent\.json$/i,
    sharedName: /^agent\.json$/i,
    address: /\/agent-card\.json$|\/\.well-known\/agent\.json$/i,
    isInline: (data) => Array.isArray(data.skills) && Boolean(data.supportedInterfaces ?? data.defaultInputModes),
  },
  pluginZip: {
    ...PLUGIN,
    title: "a plugin in a zip archive",
    types: ["application/agent-plugins+zip"],
    shape: "zip",
    sharedName: /plugin.*\.zip$/i,
  },
  pluginTar: {
    ...PLUGIN,
    title: "a plugin in a gzipped tar archive",
    types: ["application/agent-plugins+gzip"],
    shape: "gzip",
    sharedName: /plugin.*\.(tgz|tar\.gz)$/i,
  },
  pluginManifest: { ...PLUGIN, title: "the plugin.json of a plugin", types: [], shape: "json" },
  pluginMcpConfig: { ...PLUGIN, title: "the mcp.json of a plugin", types: [], shape: "json" },
  skillFile: {
    ...SKILL,
    title: "a SKILL.md",
    types: ["application/agent-skills+md"],
    shape: "other",
    ownName: /^SKILL\.md$/,
    ownPlace: /(^|\/)(agent-)?skills\/[^/]+\/skill\.md$/i,
    address: /\/skill\.md$/i,
  },
  skillIndex: {
    ...SKILL,
    title: "a skill index",
    types: ["application/agent-skills+json"],
    shape: "json",
    plainName: "List of skills",
    word: "skills",
    writtenAs: /^application\/agent-skills\+json\b/i,
    ownPlace: /\.well-known\/(agent-)?skills\/index\.json$/i,
  },
  skillZip: {
    ...SKILL,
    title: "a skill in a zip archive",
    types: ["application/agent-skills+zip"],
    shape: "zip",
    ownName: /\.skill$|(?<![a-z])skill(?![a-z]).*\.zip$/,
    ownPlace: /\.well-known\/(agent-)?skills\/.*\.zip$/i,
    sharedName: /skills?(?![a-z]).*\.zip$/i,
    address: /\/(agent-)?skills\/.+\.zip$|\.skill$/i,
  },
  skillTar: {
    ...SKILL,
    title: "a skill in a gzipped tar archive",
    types: ["application/agent-skills+gzip"],
    shape: "gzip",
    ownName: /(?<![a-z])skill(?![a-z]).*\.(tgz|tar\.gz)$/,
    ownPlace: /\.well-known\/(agent-)?skills\/.*\.(tgz|tar\.gz)$/i,
    sharedName: /skills?(?![a-z]).*\.(tgz|tar\.gz)$/i,
    address: /\/(agent-)?skills\/.+\.(tgz|tar\.gz)$/i,
  },
  mcpCard: {
    ...MCP,
    title: "an MCP server card",
    ownName: /(^|[.-])server-card(\.json)?$/,
    ownPlace: /\.well-known\/mcp\.json$/i,
    address: /\/(mcp-)?server-card(\.json)?$/i,
    isInline: ({ $schema }) => typeof $schema === "string" && $schema.includes("server-card"),
  },
  // It has no type of its own. Under a card's type it draws a warning, not the error of a wrong type.
  mcpServerJson: { ...MCP, title: "an MCP server.json", sharedName: /^server\.json$/i },
} satisfies Record<string, KnownFormat>;

const ALL: KnownFormat[] = Object.values(KNOWN_FORMATS);

/** The first format that has this sign in a file's name or path, in the path of a URL, or in a media type. */
export function formatBy(
  sign: "ownName" | "ownPlace" | "sharedName" | "address" | "writtenAs",
  text: string,
): KnownFormat | undefined {
  return ALL.find((format) => format[sign]?.test(text));
}

/** The format that inline data plainly has. Some MCP cards borrow members of an agent card, so the later one wins. */
export function formatOfData(data: unknown): KnownFormat | undefined {
  return isObject(data) ? ALL.findLast(({ isInline }) => isInline?.(data)) : undefined;
}

/** Whether a media type is meant for one of the formats, even if it is misspelled. */
export function isMeantForKnownFormat(type: string): boolean {
  return ALL.some(({ typeStem }) => type.startsWith(typeStem));
}
