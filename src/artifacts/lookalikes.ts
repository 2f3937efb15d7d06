import { isObject, type JsonObject, member } from "../document/json/value.ts";
import type { Artifact, KnownFormat } from "./format.ts";
import { KNOWN_FORMATS } from "./known_formats.ts";

// Other tools and conventions use agent.json and .well-known/mcp.json too, so those names alone prove nothing.

const { a2aCard, mcpCard, pluginMcpConfig } = KNOWN_FORMATS;
const COMMON_MEMBER = /^(name|description|version|provider|documentationUrl|iconUrl|authentication|security)$/;
const TELLING_MEMBER =
  /^(url|capabilities|skills|protocolVersion|securitySchemes|preferredTransport|(supported|additional|default)_?(interfaces|(in|out)put_?modes))$/i;

/** The card that JSON is named like, if its content shows no sign of one. `likely` is what it was recognised as. */
export function cardMistakenFor({ name, shape, json }: Artifact, likely?: KnownFormat): KnownFormat | undefined {
  if (shape !== "json") return undefined;
  const path = name.replaceAll("\\", "/");
  // A plugin's mcp.json is never in .well-known.
  if (mcpCard.ownPlace.test(path) && (!likely || likely.word === pluginMcpConfig.word)) return mcpCard;
  const isTakenForAgent = !likely || likely.word === a2aCard.word;
  if (isTakenForAgent && /(^|[/.])agent\.json$/i.test(path) && isObject(json) && !resemblesAgentCard(json)) {
    return a2aCard;
  }
}

function resemblesAgentCard(json: JsonObject): boolean {
  const hasSkillIds = Array.isArray(json.skills) && json.skills.some((skill) => member(skill, "id") !== undefined);
  const hasAbilities = ["streaming", "pushNotifications"].some((key) => member(json.capabilities, key) !== undefined);
  if (hasSkillIds || hasAbilities) return true;
  const keys = Object.keys(json);
  const telling = keys.filter((key) => TELLING_MEMBER.test(key) && !isListOfWords(json, key)).length;
  return telling > 0 && telling + keys.filter((key) => COMMON_MEMBER.test(key)).length > keys.length / 2;
}

/** Home-made descriptions list their skills and capabilities as words, which no card does. */
function isListOfWords(json: JsonObject, key: string): boolean {
  const value = json[key];
  return (key === "skills" || key === "capabilities") && Array.isArray(value) && typeof value[0] === "string";
}
