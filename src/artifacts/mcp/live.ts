import { isHttp, parseUrl, withoutCredentials } from "../../io/http/url.ts";
import { listed, quote } from "../../text/phrases.ts";
import type { Inspection } from "../inspection.ts";
import { type Endpoint, variablesIn } from "./endpoints.ts";
import { agreesTo, greetSse, greetStreamable, type LiveServer, usesInitialize } from "./handshake.ts";
import { mcpLive, mcpLiveAgreement } from "./rules.ts";

export const ENDPOINTS_PER_CARD = 10;
export const PROTOCOLS_ASKED_PER_ENDPOINT = 5;

/** `version` is the server's, as the card gives it. */
export async function checkLive(
  endpoints: Endpoint[],
  version: string | undefined,
  inspection: Inspection,
): Promise<void> {
  if (endpoints.length === 0) inspection.notVerified("no HTTP endpoint is named", mcpLive);
  if (endpoints.length > ENDPOINTS_PER_CARD) {
    inspection.notVerified(`only the first ${ENDPOINTS_PER_CARD} endpoints of a card are contacted`, mcpLive);
  }
  // One at a time, so that a recording holds the replies of a repeated address in a known order.
  for (const endpoint of endpoints.slice(0, ENDPOINTS_PER_CARD)) await checkEndpoint(endpoint, version, inspection);
}

async function checkEndpoint(endpoint: Endpoint, version: string | undefined, inspection: Inspection): Promise<void> {
  const { address, path, isSse, protocols } = endpoint;
  if (variablesIn(address).length > 0) {
    return inspection.notVerified(`the endpoint ${quote(address)} has variables that a user must fill in`, mcpLive);
  }
  const url = parseUrl(address, inspection.scope.url);
  if (!url || !isHttp(url)) {
    return inspection.notVerified(`the endpoint ${quote(address)} is not a whole HTTP or HTTPS address`, mcpLive);
  }
  const subject = `the endpoint ${quote(withoutCredentials(url).href)}`;
  const handshake = await (isSse ? greetSse(url, inspection) : greetStreamable(url, protocols, inspection));
  if (handshake.state === "live") {
    inspection.ran(mcpLive);
    compareVersion(handshake, version, inspection.at(...path));
    return compareProtocols(handshake, url, protocols, inspection.at(...path));
  }
  if (handshake.state === "unknown") return inspection.notVerified(`${subject}: ${handshake.reason}`, mcpLive);
  inspection.report({
    rule: mcpLive,
    path,
    cause: "no handshake",
    message: `${subject} made no MCP handshake: ${handshake.reason}`,
    fix: `start the server, or correct the address and its transport (tried as ${isSse ? "sse" : "streamable-http"})`,
  });
}

function compareVersion(server: LiveServer, version: string | undefined, inspection: Inspection): void {
  if (version === undefined || server.version === undefined) return;
  inspection.ran(mcpLiveAgreement);
  if (version === server.version) return;
  inspection.report({
    rule: mcpLiveAgreement,
    cause: "version",
    message: `the card gives the version ${quote(version)}, but the server says ${quote(server.version)}`,
    fix: `write ${quote(server.version)} in the card, or deploy the version that it names`,
  });
}

async function compareProtocols(
  server: LiveServer,
  url: URL,
  claimed: string[],
  inspection: Inspection,
): Promise<void> {
  const rule = mcpLiveAgreement;
  const spoken = new Set(server.protocols);
  if (claimed.length === 0 || spoken.size === 0) return;
  const unnamed = [...new Set(claimed)].filter((each) => !spoken.has(each));
  // A server may name only its modern versions, or only the one that was asked for, and still answer for others.
  const isOpen = (protocol: string): boolean => usesInitialize(protocol) && protocol !== server.asked;
  const open = unnamed.filter(isOpen);
  const refused = unnamed.filter((each) => !isOpen(each));
  if (open.length > PROTOCOLS_ASKED_PER_ENDPOINT) {
    inspection.notVerified(
      `an endpoint is asked for only ${PROTOCOLS_ASKED_PER_ENDPOINT} further protocol versions`,
      rule,
    );
  }
  for (const protocol of open.slice(0, PROTOCOLS_ASKED_PER_ENDPOINT)) {
    const answer = await agreesTo(url, protocol, inspection);
    if (answer === true) spoken.add(protocol);
    else if (answer === false) refused.push(protocol);
    else inspection.notVerified(`asking the server for protocol ${protocol} failed: ${answer.reason}`, rule);
  }
  inspection.ran(rule);
  if (refused.length === 0) return;
  inspection.report({
    rule,
    cause: "protocol",
    message: `the card claims protocol ${listed(refused.map(quote))}, but the server offers ${
      listed([...spoken].map(quote))
    }`,
    fix: "list in the card only the protocol versions that the server speaks",
  });
}
