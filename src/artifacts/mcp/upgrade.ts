import { changed, type MemberChange } from "../../document/json/member_edits.ts";
import type { JsonObject } from "../../document/json/value.ts";
import { isHttp, parseUrl } from "../../io/http/url.ts";
import { renameFix } from "../schema_problems.ts";
import { olderEndpointsOf, variablesIn } from "./endpoints.ts";
import { reversed } from "./namespace.ts";
import { MCP_SCHEMAS } from "./schemas.ts";
import { CARD_SCHEMA, listAt, textAt } from "./shape.ts";

const FORMAT_VERSION = /^1(\.0){0,2}$/;

/**
 * What makes a card of SEP-1649 a current one too, if it says enough. Only "$schema" and "version" are replaced: both
 * named the old format. `address` is where the card is served.
 */
export function upgradeOf(card: JsonObject, address?: URL): MemberChange[] | undefined {
  const { serverInfo } = card;
  const version = textAt(serverInfo, "version");
  if (!version || !isReplaceable(card, version)) return undefined;
  const remotes = card.remotes === undefined ? remotesOf(card, address) : listAt(card, "remotes");
  if (!remotes?.length) return undefined;
  const wanted = {
    $schema: CARD_SCHEMA,
    name: nameFor(textAt(serverInfo, "name") ?? "", textAt(remotes[0], "url") ?? ""),
    version,
    title: textAt(serverInfo, "title") || undefined,
    description: textAt(serverInfo, "description"),
    remotes,
  };
  const missing = Object.entries(wanted).filter(([key, value]) => value !== undefined && !Object.hasOwn(card, key));
  if (missing.some(([key]) => renameFix(card, key))) return undefined;
  const replaced = (["$schema", "version"] as const).filter((key) => key in card && card[key] !== wanted[key]);
  const changes: MemberChange[] = [
    ...replaced.map((key) => ({ path: [key], becomes: wanted[key] })),
    { path: [], gains: Object.fromEntries(missing), after: "serverInfo" },
  ];
  return MCP_SCHEMAS.explainer("mcp-server-card").faults(changed(card, changes)).length === 0 ? changes : undefined;
}

/** Any other version at the top may be the server's true one. */
function isReplaceable({ $schema = "", version = "1.0" }: JsonObject, serverVersion: string): boolean {
  if (typeof $schema !== "string" || typeof version !== "string") return false;
  return version === serverVersion || FORMAT_VERSION.test(version);
}

function remotesOf(card: JsonObject, cardAddress?: URL): JsonObject[] | undefined {
  const remotes: JsonObject[] = [];
  for (const { address, path, isSse, protocols } of olderEndpointsOf(card)) {
    const url = parseUrl(address, address.startsWith("/") ? cardAddress : undefined);
    const hasTransport = card.transport !== undefined || path[0] === "transports";
    if (!url || !isHttp(url) || !hasTransport || variablesIn(address).length > 0) return undefined;
    remotes.push({
      type: isSse ? "sse" : "streamable-http",
      url: address.startsWith("/") ? url.href : address,
      ...protocols.length > 0 && { supportedProtocolVersions: protocols },
    });
  }
  return remotes;
}

/** A name without a namespace gets the host of its endpoint, reversed. */
function nameFor(name: string, endpoint: string): string | undefined {
  if (name.includes("/")) return name;
  const host = parseUrl(endpoint)?.hostname ?? "";
  return /\.[a-z][a-z0-9-]+$/.test(host) ? `${reversed(host)}/${name.trim().replace(/\s+/g, "-")}` : undefined;
}
