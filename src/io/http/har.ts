import { Buffer } from "node:buffer";
import { NAME, VERSION } from "../../product.ts";
import { attempt, type FailureKind, IoFailure } from "../failure.ts";
import { isCredentialHeader, MASK, type Secrets } from "../secrets.ts";
import { type Bytes, utf8 } from "../streams.ts";
import type { HeaderList, Transport, WireReply, WireRequest } from "./transport.ts";

const RECORDING_FORMAT = 1;

interface Pair {
  name: string;
  value: string;
}

interface Content {
  mimeType: string;
  text?: string;
  encoding?: string;
}

/** The members of a HAR 1.2 entry that ard-check reads. It writes the other required ones too. */
export interface HarEntry {
  request: { method: string; url: string; headers?: Pair[]; postData?: Content };
  response: { status: number; headers: Pair[]; content: Content };
  /** Set, with status 0, when no reply came. */
  _failure?: { kind: FailureKind; message: string };
}

export interface Har {
  log: {
    entries: HarEntry[];
    /** `headers` are those of --header, masked, so that a replay writes the same curl commands. */
    _ardCheck?: { formatVersion: number; headers: Pair[] };
  };
}

const exactText = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

function contentOf(body: string | Uint8Array, mimeType: string, secrets: Secrets): Content {
  try {
    return { mimeType, text: secrets.maskInData(typeof body === "string" ? body : exactText.decode(body)) };
  } catch {
    const masked = secrets.maskInData(Buffer.from(body).toString("latin1"));
    return { mimeType, text: Buffer.from(masked, "latin1").toString("base64"), encoding: "base64" };
  }
}

export function bytesOf({ text = "", encoding }: Content): Bytes {
  return encoding === "base64" ? new Uint8Array(Buffer.from(text, "base64")) : utf8(text);
}

function maskedPairs(headers: Iterable<HeaderList[number]>, secrets: Secrets): Pair[] {
  return [...headers].map(([name, value]) => {
    return { name, value: isCredentialHeader(name) || secrets.isHeader(name) ? MASK : secrets.maskInData(value) };
  });
}

export function harRequest({ method, url, headers, body }: WireRequest, secrets: Secrets): HarEntry["request"] {
  const type = headers.find(([name]) => name === "content-type")?.[1] ?? "";
  const postData = body === undefined ? undefined : contentOf(body, type, secrets);
  return {
    method,
    url: secrets.maskInData(url.href.replace(/#.*/, "")),
    headers: maskedPairs(headers, secrets),
    postData,
  };
}

function harEntry(wire: WireRequest, outcome: WireReply | IoFailure, started: number, secrets: Secrets): HarEntry {
  const time = Date.now() - started;
  const { status, headers, body } = outcome instanceof IoFailure
    ? { status: 0, headers: new Headers(), body: utf8("") }
    : outcome;
  const request = harRequest(wire, secrets);
  const unknown = { httpVersion: "", cookies: [], headersSize: -1, bodySize: -1 };
  const query = [...new URLSearchParams(request.url.split("?")[1])].map(([name, value]) => ({ name, value }));
  const entry = {
    startedDateTime: new Date(started).toISOString(),
    time,
    request: { ...request, queryString: query, ...unknown },
    response: {
      status,
      statusText: "",
      headers: maskedPairs(headers, secrets),
      content: {
        size: body.length,
        ...contentOf(body, secrets.maskInData(headers.get("content-type") ?? ""), secrets),
      },
      redirectURL: secrets.maskInData(headers.get("location") ?? ""),
      ...unknown,
    },
    cache: {},
    timings: { send: 0, wait: time, receive: 0 },
    _failure: outcome instanceof IoFailure ? { kind: outcome.kind, message: secrets.mask(outcome.message) } : undefined,
  };
  return entry;
}

/** Hands each exchange to `keep`, with credentials masked. A request that got no reply is an exchange too. */
export function recorded(next: Transport, secrets: Secrets, keep: (entry: HarEntry) => void): Transport {
  return async (request) => {
    const started = Date.now();
    const outcome = await attempt(next(request));
    keep(harEntry(request, outcome, started, secrets));
    if (outcome instanceof IoFailure) throw outcome;
    return outcome;
  };
}

/** The recording's text, one entry a line. */
export function* harText(entries: readonly HarEntry[], headers: HeaderList, secrets: Secrets): Generator<string> {
  const _ardCheck = { formatVersion: RECORDING_FORMAT, headers: maskedPairs(headers, secrets) };
  yield `{"log":${
    JSON.stringify({ version: "1.2", creator: { name: NAME, version: VERSION }, _ardCheck }).slice(0, -1)
  },"entries":[`;
  for (const [index, entry] of entries.entries()) yield `${index > 0 ? "," : ""}\n${JSON.stringify(entry)}`;
  yield "\n]}}\n";
}
