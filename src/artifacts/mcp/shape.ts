import { isObject, member } from "../../document/json/value.ts";
import type { Artifact } from "../format.ts";
import { KNOWN_FORMATS } from "../known_formats.ts";

export const CARD_TYPE: string = KNOWN_FORMATS.mcpCard.types[0];
export const CARD_SCHEMA = "https://static.modelcontextprotocol.io/schemas/v1/server-card.schema.json";

/** "draft" is the superseded shape of SEP-1649, and "registry" is a server.json. */
export type CardShape = "current" | "draft" | "registry" | "home-made";

const UPSTREAM_SCHEMA = /^https?:\/\/([a-z]+\.)?modelcontextprotocol\.io\//;
const REGISTRY_SCHEMA = /\/\d{4}-\d\d-\d\d\/server\.schema\.json$/;
const CURRENT_SCHEMA = /\/server(-card)?\.schema\.json$/;
const REGISTRY_MEMBERS = ["packages", "remotes", "version_detail"];
const HOME_MADE_MEMBERS = ["serverUrl", "url", "endpoint", "transport", "tools"];

export function textAt(value: unknown, key: string): string | undefined {
  const found = member(value, key);
  return typeof found === "string" ? found : undefined;
}

export function listAt(value: unknown, key: string): unknown[] {
  const found = member(value, key);
  return Array.isArray(found) ? found : [];
}

export function textsAt(value: unknown, key: string): string[] {
  return listAt(value, key).filter((each): each is string => typeof each === "string");
}

export function shapeOf(artifact: Artifact): CardShape {
  const { json, inline, name } = artifact;
  const has = (key: string): boolean => member(json, key) !== undefined;
  const schema = textAt(json, "$schema") ?? "";
  if (REGISTRY_SCHEMA.test(schema)) return "registry";
  if (schema === CARD_SCHEMA) return "current";
  if (has("serverInfo")) return has("name") && has("remotes") ? "current" : "draft";
  if (!inline && /(^|[/\\])server\.json$/.test(name) && REGISTRY_MEMBERS.some(has)) return "registry";
  if (CURRENT_SCHEMA.test(schema)) return "current";
  const looksCurrent = has("remotes") || textAt(json, "name")?.includes("/");
  return looksCurrent && !HOME_MADE_MEMBERS.some(has) ? "current" : "home-made";
}

/** Whether its type or its address promises a card. */
export function isOfferedAsCard({ type, name }: Artifact): boolean {
  return type !== undefined || /server-card(\.json)?(\?[^/]*)?$/.test(name);
}

export function certaintyOf(artifact: Artifact): "surely" | "perhaps" | undefined {
  const { json } = artifact;
  if (!isObject(json)) return undefined;
  const schema = textAt(json, "$schema") ?? "";
  if (isObject(json.serverInfo) || (UPSTREAM_SCHEMA.test(schema) && schema.includes("server"))) return "surely";
  const hasSign = "serverUrl" in json || "remotes" in json || ("transport" in json && "tools" in json);
  const hasCardName = /^[\w.-]+\/[\w.-]+$/.test(textAt(json, "name") ?? "") && "version" in json;
  const isNamedAtCardPlace = KNOWN_FORMATS.mcpCard.ownPlace.test(artifact.name) &&
    Boolean(textAt(json, "name")?.trim());
  return hasSign || hasCardName || isNamedAtCardPlace || isOfferedAsCard(artifact) || shapeOf(artifact) === "registry"
    ? "perhaps"
    : undefined;
}
