import { isObject, type JsonObject } from "../../document/json/value.ts";
import { bareName } from "../../text/near_miss.ts";
import { listed, quote } from "../../text/phrases.ts";
import type { Inspection } from "../inspection.ts";
import { mcpExtraMembers } from "./rules.ts";
import { listAt } from "./shape.ts";

const CARD_MEMBERS = "$schema name version description title websiteUrl repository icons remotes _meta".split(" ");
const REMOTE_MEMBERS = ["type", "url", "headers", "variables", "supportedProtocolVersions"];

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

export function checkUnreadMembers(card: JsonObject, inspection: Inspection): void {
  checkMembers(card, CARD_MEMBERS, "a server card", inspection);
  listAt(card, "remotes").forEach((remote, index) => {
    // Without these, an unknown member is more likely one of them, and the error says enough.
    if (!isObject(remote) || !("type" in remote && "url" in remote)) return;
    checkMembers(remote, REMOTE_MEMBERS, "a remote", inspection.at("remotes", index));
  });
}

function checkMembers(object: JsonObject, defined: string[], whole: string, inspection: Inspection): void {
  const extra = Object.keys(object).filter((key) => !defined.includes(key));
  if (extra.length === 0) return;
  const steps = extra.flatMap((key) => {
    const meant = defined.find((name) => !(name in object) && bareName(name) === bareName(key));
    if (meant) return [`rename ${quote(key)} to "${meant}"`];
    return SUCCESSORS.has(key) ? [`clients now read ${SUCCESSORS.get(key)} in place of "${key}"`] : [];
  });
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
