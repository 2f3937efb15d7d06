import { Buffer } from "node:buffer";
import type * as har from "har-format";
import { NAME, VERSION } from "../../product.ts";
import { isTargetsCredential } from "../credentials.ts";
import { attempt, type FailureKind, IoFailure } from "../failure.ts";
import { isPlainHeader, MASK, type Secrets } from "../secrets.ts";
import { type Bytes, utf8 } from "../streams.ts";
import type { SentRequest } from "./client.ts";
import type { HeaderList, Transport, WireReply } from "./transport.ts";

const RECORDING_FORMAT = 2;
const COOKIE_OR_LOGIN = /^(set-cookie|cookie|(proxy-)?authorization)$/i;

export interface HarEntry extends har.Entry {
  /** Set, with status 0, when no reply came. */
  _failure?: { kind: FailureKind; message: string; isTimeout?: boolean };
  /** The target whose checks sent the request. */
  _target?: string;
  /** Present when other targets differ from this one only in their secrets, as in "2 of 3". */
  _twin?: string;
  /** The texts that stand where a secret was echoed. */
  _standIns?: string[];
  /** How long the request was held back for --rate or a 429. */
  _millisecondsPaced?: number;
}

export interface HarLog extends har.Log {
  entries: HarEntry[];
  /** `headers` are those of --header, masked, so that a replay writes the same curl commands. */
  _ardCheck?: { formatVersion: number; headers: har.Header[]; recordedAt?: string; isIncomplete?: boolean };
}

/** A request and what came of it, secrets included. */
export interface WireExchange {
  request: SentRequest;
  outcome: WireReply | IoFailure;
  started: number;
  milliseconds: number;
}

/** Hands each exchange to `keep`. A request that got no reply is an exchange too. */
export function overheard(next: Transport, keep: (exchange: WireExchange) => void): Transport {
  return async (request) => {
    const started = Date.now();
    const outcome = await attempt(next(request));
    const onTheWire = outcome instanceof IoFailure ? undefined : outcome.milliseconds;
    keep({ request, outcome, started, milliseconds: onTheWire ?? Date.now() - started });
    if (outcome instanceof IoFailure) throw outcome;
    return outcome;
  };
}

export function bytesOf({ text = "", encoding }: har.Content): Bytes {
  return encoding === "base64" ? new Uint8Array(Buffer.from(text, "base64")) : utf8(text);
}

function contentOf(body: Bytes, mimeType: string, scrub: (text: string) => string): har.Content {
  const bytes = Buffer.from(scrub(Buffer.from(body).toString("latin1")), "latin1");
  const content = { size: bytes.length, mimeType };
  const text = bytes.toString();
  const isText = bytes.equals(Buffer.from(text));
  if (isText) return { ...content, text };
  return { ...content, text: bytes.toString("base64"), encoding: "base64" };
}

/** The URL and body by which a recording knows a request. */
export function recordedForm(
  { url, shownUrl = url, body }: SentRequest,
  scrub: (text: string) => string,
): { url: string; text?: string } {
  const text = typeof body === "object" ? contentOf(body, "", scrub).text : body && scrub(body);
  return { url: scrub(shownUrl.href.replace(/#.*/, "")), text };
}

/** An entry with no secret: those that we sent are left out, and a stand-in takes the place of each echo. */
export function harEntry(exchange: WireExchange, secrets: Secrets, userHeaders: HeaderList): HarEntry {
  const { request, outcome, started, milliseconds } = exchange;
  const standIns = new Set<string>();
  const scrub = (text: string): string =>
    secrets.replace(text, (spelling) => {
      const standIn = secrets.standInFor(spelling);
      standIns.add(standIn);
      return standIn;
    });
  const pairs = (headers: Iterable<HeaderList[number]>, own: HeaderList): har.Header[] =>
    [...headers].map(([name, value]) => {
      const isOwn = !isPlainHeader(name) && own.some(([each]) => each.toLowerCase() === name);
      const isSecret = isOwn || COOKIE_OR_LOGIN.test(name) || isTargetsCredential(name, value);
      return { name, value: isSecret ? MASK : scrub(value) };
    });
  const failure = outcome instanceof IoFailure ? outcome : undefined;
  const { status, headers, body } = outcome instanceof IoFailure
    ? { status: 0, headers: new Headers(), body: utf8("") }
    : outcome;
  const { url, text } = recordedForm(request, scrub);
  const sentType = request.headers.find(([name]) => name === "content-type")?.[1] ?? "";
  const unknown = { httpVersion: "", cookies: [], headersSize: -1, bodySize: -1 };
  const entry: HarEntry = {
    startedDateTime: new Date(started).toISOString(),
    time: milliseconds,
    request: {
      method: request.method,
      url,
      headers: pairs(request.headers, userHeaders),
      postData: text === undefined ? undefined : { mimeType: sentType, text },
      queryString: [...new URLSearchParams(url.split("?")[1])].map(([name, value]) => ({ name, value })),
      ...unknown,
    },
    response: {
      status,
      statusText: "",
      headers: pairs(headers, []),
      content: contentOf(body, scrub(headers.get("content-type") ?? ""), scrub),
      redirectURL: scrub(headers.get("location") ?? ""),
      ...unknown,
    },
    cache: {},
    timings: { send: 0, wait: milliseconds, receive: 0 },
    _failure: failure && { kind: failure.kind, message: scrub(failure.message), isTimeout: failure.isTimeout },
    _millisecondsPaced: request.millisecondsPaced || undefined,
  };
  return standIns.size > 0 ? { ...entry, _standIns: [...standIns] } : entry;
}

/** The recording's text, from the JSON of its entries, one to a line. */
export function* harText(
  entries: readonly string[],
  userHeaders: HeaderList,
  about: { recordedAt: string; isIncomplete: boolean },
): Generator<string> {
  const headers = userHeaders.map(([name, value]) => ({ name, value: isPlainHeader(name) ? value : MASK }));
  const head: Omit<HarLog, "entries"> = {
    version: "1.2",
    creator: { name: NAME, version: VERSION },
    _ardCheck: { formatVersion: RECORDING_FORMAT, headers, ...about },
  };
  yield `{"log":${JSON.stringify(head).slice(0, -1)},"entries":[`;
  for (const [index, entry] of entries.entries()) yield `${index > 0 ? "," : ""}\n${entry}`;
  yield "\n]}}\n";
}
