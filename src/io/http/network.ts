import { shorten } from "../../text/words.ts";
import { IoFailure } from "../failure.ts";
import { readLimited, tooLarge } from "../streams.ts";
import type { Resolver } from "./address_guard.ts";
import type { Transport, WireReply, WireRequest } from "./transport.ts";

// Deno reports network faults only as prose.
const CAUSES: [RegExp, string][] = [
  [/connection refused|actively refused/i, "the connection was refused"],
  [/dns error|lookup address/i, "the host name does not resolve"],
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

/** Refuses a request that a target has steered inwards, and passes the others on. */
export function guarded(next: Transport, resolve?: Resolver): Transport {
  return async (request) => {
    const { url, ledBy, signal } = request;
    const staysOnHost = ledBy?.length && ledBy.every((origin) => new URL(origin).hostname === url.hostname);
    if (ledBy && !staysOnHost) {
      const { AddressGuard } = await import("./address_guard.ts");
      const timedOut = new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
      await Promise.race([new AddressGuard(resolve).check(url, ledBy), timedOut]);
    }
    return next(request);
  };
}

// By default a connection idles for 90 seconds, in which a sweep would run out of file descriptors.
const IDLE_MILLISECONDS = 250;

let client: Deno.HttpClient | undefined;

export async function networkTransport(request: WireRequest): Promise<WireReply> {
  const { url, method, headers, body, signal, maxBytes, onReceive } = request;
  try {
    client ??= Deno.createHttpClient({ poolIdleTimeout: IDLE_MILLISECONDS });
    const response = await fetch(url, { method, headers, body, signal, client, redirect: "manual" });
    if (response.body && method !== "HEAD" && Number(response.headers.get("content-length")) > maxBytes) {
      await response.body.cancel();
      throw tooLarge("the reply", maxBytes);
    }
    const bytes = response.body ? await readLimited(response.body, maxBytes, "the reply", onReceive) : new Uint8Array();
    return { status: response.status, headers: response.headers, body: bytes };
  } catch (error) {
    if (signal.aborted) throw signal.reason;
    throw error instanceof IoFailure ? error : new IoFailure("unreachable", causeOf(error as Error));
  }
}

function causeOf(error: Error): string {
  const { message } = error.cause instanceof Error ? error.cause : error;
  const withoutUrl = message.replace(/^error sending request (from \S+ )?for (url )?\S+( \(\S+\))?:? /, "");
  return CAUSES.find(([pattern]) => pattern.test(withoutUrl))?.[1] ?? shorten(withoutUrl, 200);
}
