import { shorten } from "../../text/phrases.ts";
import { IoFailure } from "../failure.ts";
import { readLimited, tooLarge } from "../streams.ts";
import type { AddressGuard, HostLookup } from "./address_guard.ts";
import { createClientExempting, EVERY_HOST } from "./proxy.ts";
import { literalAddress, type Transport, UNRESOLVED, type WireReply, type WireRequest } from "./transport.ts";
import { Tunnel } from "./tunnel.ts";

// Deno reports network faults only as prose.
const CAUSES: [RegExp, string][] = [
  [/connection refused|actively refused/i, "the connection was refused"],
  [/dns error|lookup address/i, UNRESOLVED],
  [
    /UnknownIssuer|CaUsedAsEndEntity/,
    "TLS failed: no trusted authority signed the certificate (name yours in DENO_CERT)",
  ],
  [/certificate.*expired/i, "TLS failed: the certificate has expired"],
  [/NotValidForName|not valid for name/, "TLS failed: the certificate is for another host name"],
  [/corrupt message/, "TLS failed: the server does not speak HTTPS on that port"],
  [/certificate|handshake|\btls\b|fatal alert/i, "TLS failed during the handshake"],
  [/port \d+ are blocked/, "web clients do not connect to that port"],
  [/tunnel|proxy/i, "the proxy did not open a connection"],
  [/network is unreachable|no route to host/i, "the network is unreachable"],
  [/gzip|brotli|deflate|checksum/i, "the compressed reply is damaged"],
  [
    /reset|closed before|end of file|reading a body|broken pipe/i,
    "the connection closed before the reply was complete",
  ],
  [/invalid HTTP|parsed/i, "the server does not speak HTTP on that port"],
];
const NOT_CONNECTED = /tcp (connect|open) error/;

/** Refuses a request that a target has steered inwards, and passes the others on. Make one for the whole run. */
export function guarded(next: Transport, hosts?: HostLookup): Transport {
  let guard: Promise<AddressGuard> | undefined;
  return async (request) => {
    if (needsNoGuard(request)) return next(request);
    guard ??= import("./address_guard.ts").then(({ AddressGuard }) => new AddressGuard(next, hosts));
    return (await guard).send(request);
  };
}

/** The user named this origin, and no DNS server can hand its requests to another server. */
function needsNoGuard({ url, ledBy }: WireRequest): boolean {
  const isNamed = !ledBy || (ledBy.length > 0 && ledBy.every((origin) => origin === url.origin));
  return isNamed && literalAddress(url) !== undefined;
}

// By default a connection idles for 90 seconds, in which a sweep would run out of file descriptors.
const IDLE_MILLISECONDS = 250;

let client: Deno.HttpClient | undefined;
let pinningClient: Deno.HttpClient | undefined;
const tunnels: Tunnel[] = [];

export async function networkTransport(request: WireRequest): Promise<WireReply> {
  const { method, addresses, signal, maxBytes, onReceive, readUntil } = request;
  const started = performance.now();
  try {
    const { response, address } = await (addresses ? fetchPinned(request, addresses) : fetchByName(request));
    if (response.body && method !== "HEAD" && Number(response.headers.get("content-length")) > maxBytes) {
      await response.body.cancel();
      throw tooLarge("the reply", maxBytes);
    }
    const isLast = readUntil?.(response.headers);
    const bytes = response.body
      ? await readLimited(response.body, maxBytes, "the reply", onReceive, isLast)
      : new Uint8Array();
    const milliseconds = Math.round(performance.now() - started);
    return { status: response.status, headers: response.headers, body: bytes, address, milliseconds };
  } catch (error) {
    if (signal.aborted) throw signal.reason;
    throw error instanceof IoFailure ? error : new IoFailure("unreachable", causeOf(error as Error));
  }
}

interface Answer {
  response: Response;
  address?: string;
}

async function fetchByName({ url, method, headers, body, signal }: WireRequest): Promise<Answer> {
  client ??= Deno.createHttpClient({ poolIdleTimeout: IDLE_MILLISECONDS });
  return { response: await fetch(url, { method, headers, body, signal, client, redirect: "manual" }) };
}

/** Tries each address until one takes the connection. */
async function fetchPinned(request: WireRequest, addresses: readonly string[]): Promise<Answer> {
  const fetchAt = request.url.protocol === "https:" ? fetchSecureAt : fetchPlainAt;
  // IPv4 goes first: a broken IPv6 route tends to stay silent until the deadline.
  const ordered = addresses.toSorted((a, b) => Number(a.includes(":")) - Number(b.includes(":")));
  let firstFailure: unknown;
  for (const address of ordered) {
    try {
      return { response: await fetchAt(address, request), address };
    } catch (error) {
      // A request that may have arrived is not sent twice.
      if (request.signal.aborted || !NOT_CONNECTED.test(proseOf(error as Error))) throw error;
      firstFailure ??= error;
    }
  }
  throw firstFailure;
}

/** The name travels only in the Host header. */
function fetchPlainAt(address: string, request: WireRequest): Promise<Response> {
  const { url, method, body, signal } = request;
  pinningClient ??= createClientExempting(EVERY_HOST, { poolIdleTimeout: IDLE_MILLISECONDS, allowHost: true });
  const headers = new Headers(request.headers);
  headers.set("host", url.host);
  const host = address.includes(":") ? `[${address}]` : address;
  const pinned = `http://${host}:${url.port || 80}${url.pathname}${url.search}`;
  return fetch(pinned, { method, headers, body, signal, client: pinningClient, redirect: "manual" });
}

async function fetchSecureAt(address: string, { url, method, headers, body, signal }: WireRequest): Promise<Response> {
  let tunnel = tunnels.find((each) => each.canTake(url, address));
  if (!tunnel) tunnels.push(tunnel = new Tunnel({ poolIdleTimeout: IDLE_MILLISECONDS }));
  try {
    return await tunnel.fetch(url, address, { method, headers, body, signal, redirect: "manual" });
  } catch (error) {
    const failure = /unsuccessful tunnel/.test(proseOf(error as Error)) && tunnel.failureOf(url);
    throw failure ? new Error(`tcp connect error: ${failure.message}`) : error;
  }
}

function proseOf(error: Error): string {
  const { message } = error.cause instanceof Error ? error.cause : error;
  return message.replace(/^error sending request (from \S+ )?for (url )?\S+( \(\S+\))?:? /, "");
}

function causeOf(error: Error): string {
  const prose = proseOf(error);
  return CAUSES.find(([pattern]) => pattern.test(prose))?.[1] ?? shorten(prose, 200);
}
