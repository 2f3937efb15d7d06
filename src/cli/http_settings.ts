import { IoFailure } from "../io/failure.ts";
import type { ClientSettings } from "../io/http/client.ts";
import { guarded, networkTransport } from "../io/http/network.ts";
import type { HeaderList, Transport } from "../io/http/transport.ts";
import { isHttp, looksLikeUrl, parseUrl } from "../io/http/url.ts";
import { LIMITS } from "../limits.ts";
import { quote } from "../text/words.ts";
import { type Invocation, UsageError } from "./command.ts";
import { headersFrom } from "./headers.ts";
import { SECRETS } from "./secrets.ts";

export const OFFLINE_MESSAGE = "--offline forbids the use of the network";
const LONGEST_TIMEOUT = 86_400;

const ownOrigins = new Set<string>();

/** A server that this process has started is not the network: no proxy, --offline or --replay stands before it. */
export function reachDirectly(origin: string): void {
  ownOrigins.add(origin);
  const exempt = [Deno.env.get("NO_PROXY") ?? Deno.env.get("no_proxy"), new URL(origin).hostname].filter(Boolean).join(
    ",",
  );
  for (const name of ["NO_PROXY", "no_proxy"]) Deno.env.set(name, exempt);
}

/** `replay` takes the network's place. */
export async function httpSettings(invocation: Invocation, replay?: Transport): Promise<ClientSettings> {
  const headers: HeaderList = [];
  for (const written of invocation.all("header")) headers.push(...await headersFrom(written));
  for (const [name, value] of headers) SECRETS.addHeader(name, value);
  const timeoutSeconds = Number(invocation.one("timeout") ?? LIMITS.timeoutSeconds);
  if (!(timeoutSeconds > 0 && timeoutSeconds <= LONGEST_TIMEOUT)) {
    throw new UsageError(`--timeout takes a number of seconds above 0 and up to ${LONGEST_TIMEOUT}.`);
  }
  const refuse: Transport = () => Promise.reject(new IoFailure("unavailable", OFFLINE_MESSAGE));
  const outside = replay ?? (invocation.has("offline") ? refuse : guarded(networkTransport));
  const transport: Transport = (request) => (ownOrigins.has(request.url.origin) ? networkTransport : outside)(request);
  return { transport, headers, timeoutSeconds, secrets: SECRETS };
}

/** An address as people type it: without a scheme it means HTTPS. */
export function parseAddress(written: string): URL {
  const url = parseUrl(looksLikeUrl(written) ? written : `https://${written}`);
  const isHost = url !== undefined && /^([\w.-]+|\[.+\])$/.test(url.hostname);
  if (isHost && isHttp(url) && !/^[./\\]|\s/.test(written)) return url;
  throw new UsageError(`${quote(redactedAddress(written))} is not a domain or an HTTP or HTTPS address.`);
}

/** For an address that did not parse, and so could not be told apart from the secrets in it. */
export function redactedAddress(written: string): string {
  return written.replace(/[^/]*@|\?.*/g, "");
}
