import type { PathProblem } from "../../document/document.ts";
import { nameOfPath } from "../../document/json/schema_fault.ts";
import { isObject, type JsonObject, type Path } from "../../document/json/value.ts";
import { bareName } from "../../text/near_miss.ts";
import { listed, quote } from "../../text/phrases.ts";
import type { Inspection } from "../inspection.ts";
import { mcpExtraMembers } from "./rules.ts";
import { listAt } from "./shape.ts";

const CARD_MEMBERS = "$schema name version description title websiteUrl repository icons remotes _meta".split(" ");
const REMOTE_MEMBERS = ["type", "url", "headers", "variables", "supportedProtocolVersions"];
const SETTING_MEMBERS = "description value default placeholder choices format isRequired isSecret".split(" ");
/** The members of the objects that each of these members holds. */
const INNER_MEMBERS = new Map([
  ["repository", ["url", "source", "id", "subfolder"]],
  ["icons", ["src", "mimeType", "sizes", "theme"]],
  ["remotes", REMOTE_MEMBERS],
  ["headers", ["name", "variables", ...SETTING_MEMBERS]],
  ["variables", SETTING_MEMBERS],
]);

export const SERVER_INFO_MAY_STAY = '"serverInfo" and "tools" may stay, because directories such as Smithery read them';

/** Where the current card keeps what earlier ones kept under these names. */
const SUCCESSORS = new Map([
  ["transport", '"remotes"'],
  ["transports", '"remotes"'],
  ["serverUrl", '"remotes"'],
  ["endpoint", '"remotes"'],
  ["protocolVersion", 'a remote\'s "supportedProtocolVersions"'],
  ["supportedProtocolVersions", 'a remote\'s "supportedProtocolVersions"'],
  ["authentication", 'a remote\'s "headers"'],
  ["iconUrl", '"icons"'],
  ["documentationUrl", '"websiteUrl"'],
]);

/** Members, at any depth, whose name is right but for its case or separators. */
export function misspelledMembers(object: unknown, defined: string[] = CARD_MEMBERS, start: Path = []): PathProblem[] {
  if (!isObject(object)) return [];
  return Object.entries(object).flatMap(([key, value]) => {
    const path = [...start, key];
    const meant = meantBy(key, object, defined);
    if (meant) return [misspelling(path, key, meant)];
    const inner = defined.includes(key) && INNER_MEMBERS.get(key);
    if (!inner) return [];
    if (Array.isArray(value)) return value.flatMap((item, index) => misspelledMembers(item, inner, [...path, index]));
    if (key !== "variables" || !isObject(value)) return misspelledMembers(value, inner, path);
    return Object.entries(value).flatMap(([name, item]) => misspelledMembers(item, inner, [...path, name]));
  });
}

function meantBy(key: string, object: JsonObject, defined: string[]): string | undefined {
  return defined.find((name) => !(name in object) && bareName(name) === bareName(key));
}

function misspelling(path: Path, key: string, meant: string): PathProblem {
  return {
    rule: mcpExtraMembers,
    path,
    atKey: true,
    cause: `misspelled ${meant}`,
    message: `a server card spells ${nameOfPath(path)} as "${meant}", so clients ignore it`,
    fix: `rename ${quote(key)} to "${meant}"`,
    replacement: meant,
  };
}

export function checkUnreadMembers(card: JsonObject, inspection: Inspection): void {
  checkMembers(card, CARD_MEMBERS, "a server card", inspection);
  listAt(card, "remotes").forEach((remote, index) => {
    // Without these, an unknown member is more likely one of them, and the error says enough.
    if (!isObject(remote) || !("type" in remote && "url" in remote)) return;
    checkMembers(remote, REMOTE_MEMBERS, "a remote", inspection.at("remotes", index));
  });
}

function checkMembers(object: JsonObject, defined: string[], whole: string, inspection: Inspection): void {
  const extra = Object.keys(object).filter((key) => !defined.includes(key) && !meantBy(key, object, defined));
  if (extra.length === 0) return;
  const steps = extra.filter((key) => SUCCESSORS.has(key))
    .map((key) => `clients now read ${SUCCESSORS.get(key)} in place of "${key}"`);
  if (steps.length < extra.length) {
    steps.push('remove what is not needed, and move data of your own under the card\'s "_meta"');
  }
  if (extra.includes("serverInfo")) steps.push(SERVER_INFO_MAY_STAY);
  inspection.report({
    rule: mcpExtraMembers,
    path: [extra[0]],
    atKey: true,
    cause: "extra members",
    message: `clients ignore ${listed(extra.map(quote))}, which ${whole} does not define`,
    fix: steps.join("; "),
  });
}
