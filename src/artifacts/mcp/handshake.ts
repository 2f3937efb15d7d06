import { isObject, type JsonObject, member } from "../../document/json/value.ts";
import { IoFailure } from "../../io/failure.ts";
import { type HttpRequest, isSuccess, type Reply } from "../../io/http/client.ts";
import { essenceOf } from "../../io/http/media_type.ts";
import { statusInWords } from "../../io/http/status.ts";
import type { HeaderList } from "../../io/http/transport.ts";
import { lossyText } from "../../io/streams.ts";
import { NAME } from "../../product.ts";
import { quote } from "../../text/phrases.ts";
import type { Inspection } from "../inspection.ts";
import { EventReader, type ServerEvent } from "./event_stream.ts";
import { textAt, textsAt } from "./shape.ts";

export const HANDSHAKE_REPLY_BYTES = 1024 * 1024;

const MODERN_PROTOCOL = "2026-07-28";
const LAST_PROTOCOL_WITH_INITIALIZE = "2025-11-25";
const MODERN_ERROR_CODES = new Set<unknown>([-32020, -32021, -32022]);
const META = "io.modelcontextprotocol/";
// Not the product's version: a recording knows a request by its body, and must serve later releases too.
const CLIENT_INFO = { name: NAME, version: "1" };
const REQUEST_ID = 1;

/** What a server said of itself. */
export interface LiveServer {
  state: "live";
  version?: string;
  /** The protocol versions that it named. It may speak older ones too. */
  protocols?: string[];
  /** The version for which `initialize` asked. */
  asked?: string;
}

type FailedHandshake = { state: "dead" | "unknown"; reason: string };
export type Handshake = LiveServer | FailedHandshake;

/** Tries the modern handshake, then the older one. `claimed` are the protocol versions in the card. */
export async function greetStreamable(url: URL, claimed: string[], inspection: Inspection): Promise<Handshake> {
  const _meta = {
    [`${META}protocolVersion`]: MODERN_PROTOCOL,
    [`${META}clientInfo`]: CLIENT_INFO,
    [`${META}clientCapabilities`]: {},
  };
  const headers: HeaderList = [["MCP-Protocol-Version", MODERN_PROTOCOL], ["Mcp-Method", "server/discover"]];
  const reply = await call(url, "server/discover", { _meta }, headers, inspection);
  if (reply instanceof IoFailure || isWithheld(reply)) return failureOf(reply);
  const { result, error } = responseIn(reply) ?? {};
  if (isSuccess(reply) && isObject(result)) {
    const version = textAt(member(result._meta, `${META}serverInfo`), "version");
    return { state: "live", version, protocols: textsAt(result, "supportedVersions") };
  }
  if (MODERN_ERROR_CODES.has(member(error, "code"))) {
    return { state: "live", protocols: textsAt(member(error, "data"), "supported") };
  }
  return greetOlder(url, claimed, inspection);
}

/** Whether a protocol version is one that a client asks for with `initialize`. */
export function usesInitialize(protocol: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(protocol) && protocol < MODERN_PROTOCOL;
}

/** Whether the server agrees to an older protocol version, or why that is not known. */
export async function agreesTo(
  url: URL,
  protocol: string,
  inspection: Inspection,
): Promise<boolean | { reason: string }> {
  const reply = await initialize(url, protocol, inspection);
  if (reply instanceof IoFailure || isWithheld(reply) || reply.status >= 500) return failureOf(reply);
  return isSuccess(reply) && textAt(responseIn(reply)?.result, "protocolVersion") === protocol;
}

async function greetOlder(url: URL, claimed: string[], inspection: Inspection): Promise<Handshake> {
  const asked = claimed.filter(usesInitialize).sort().at(-1) ?? LAST_PROTOCOL_WITH_INITIALIZE;
  const reply = await initialize(url, asked, inspection);
  if (reply instanceof IoFailure) return failureOf(reply);
  const result = responseIn(reply)?.result;
  if (!isSuccess(reply) || !isObject(result)) return failureOf(reply);
  const answered = textAt(result, "protocolVersion");
  return { state: "live", version: textAt(result.serverInfo, "version"), protocols: answered ? [answered] : [], asked };
}

async function initialize(url: URL, protocolVersion: string, inspection: Inspection): Promise<Reply | IoFailure> {
  const params = { protocolVersion, capabilities: {}, clientInfo: CLIENT_INFO };
  const reply = await call(url, "initialize", params, [], inspection);
  if (reply instanceof IoFailure) return reply;
  await endSession(url, reply, textAt(responseIn(reply)?.result, "protocolVersion"), inspection);
  return reply;
}

/** A server may refuse this, so its answer says nothing. */
async function endSession(url: URL, reply: Reply, protocol: string | undefined, inspection: Inspection): Promise<void> {
  const session = reply.headers.get("mcp-session-id");
  if (!session) return;
  const headers: HeaderList = [["Mcp-Session-Id", session]];
  if (protocol && /^[\d-]{10}$/.test(protocol)) headers.push(["MCP-Protocol-Version", protocol]);
  await send({ url, method: "DELETE", headers }, () => true, inspection);
}

export async function greetSse(url: URL, inspection: Inspection): Promise<Handshake> {
  const isEndpoint = ({ type }: ServerEvent): boolean => type === "endpoint";
  const reply = await send({ url, headers: [["Accept", "text/event-stream"]] }, isEndpoint, inspection);
  if (reply instanceof IoFailure || !isSuccess(reply) || !isEventStream(reply.headers)) return failureOf(reply);
  if (new EventReader().read(reply.body).some(isEndpoint)) return { state: "live" };
  return { state: "dead", reason: 'its event stream ended with no "endpoint" event' };
}

function call(
  url: URL,
  method: string,
  params: object,
  ownHeaders: HeaderList,
  inspection: Inspection,
): Promise<Reply | IoFailure> {
  const body = JSON.stringify({ jsonrpc: "2.0", id: REQUEST_ID, method, params });
  const headers: HeaderList = [
    ["Content-Type", "application/json"],
    ["Accept", "application/json, text/event-stream"],
    ...ownHeaders,
  ];
  return send({ url, method: "POST", headers, body }, ({ data }) => asResponse(data) !== undefined, inspection);
}

/** An event stream is closed at the first event that `isAwaited` accepts. */
function send(
  request: HttpRequest,
  isAwaited: (event: ServerEvent) => boolean,
  inspection: Inspection,
): Promise<Reply | IoFailure> {
  const readUntil: HttpRequest["readUntil"] = (headers) => {
    if (!isEventStream(headers)) return undefined;
    const reader = new EventReader();
    return (chunk) => reader.read(chunk).some(isAwaited);
  };
  return inspection.send({ ...request, readUntil, isAnonymous: true, maxBytes: HANDSHAKE_REPLY_BYTES });
}

function isEventStream(headers: Headers): boolean {
  return essenceOf(headers.get("content-type")) === "text/event-stream";
}

function responseIn({ headers, body }: Reply): JsonObject | undefined {
  if (!isEventStream(headers)) return asResponse(lossyText(body));
  return new EventReader().read(body).map(({ data }) => asResponse(data)).find(isObject);
}

/** An error may come with no id, when the server refuses a request before reading it. */
function asResponse(text: string): JsonObject | undefined {
  try {
    const message: unknown = JSON.parse(text);
    if (!isObject(message) || message.jsonrpc !== "2.0") return undefined;
    return isObject(message.error) || ("result" in message && message.id === REQUEST_ID) ? message : undefined;
  } catch {
    return undefined;
  }
}

function isWithheld({ status }: Reply): boolean {
  return status === 401 || status === 403 || status === 429;
}

function failureOf(reply: Reply | IoFailure): FailedHandshake {
  if (reply instanceof IoFailure) {
    return {
      state: reply.kind === "unreachable" || reply.kind === "redirect" ? "dead" : "unknown",
      reason: reply.message,
    };
  }
  const answer = `it answered ${statusInWords(reply.status)}`;
  if (isWithheld(reply)) return { state: "unknown", reason: `it can be reached, but ${answer}` };
  const isPage = essenceOf(reply.headers.get("content-type")) === "text/html";
  if (isPage) return { state: "dead", reason: `${answer} with an HTML page` };
  const error = textAt(responseIn(reply)?.error, "message");
  if (error) return { state: "dead", reason: `${answer} with the error ${quote(error)}` };
  return { state: "dead", reason: isSuccess(reply) ? `${answer} with something that is not MCP` : answer };
}
