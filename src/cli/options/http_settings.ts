import { IoFailure } from "../../io/failure.ts";
import type { ClientSettings } from "../../io/http/client.ts";
import { guarded, networkTransport } from "../../io/http/network.ts";
import type { HeaderList, Transport } from "../../io/http/transport.ts";
import { isHttp, looksLikeUrl, parseUrl } from "../../io/http/url.ts";
import { Secrets } from "../../io/secrets.ts";
import { LIMITS } from "../../limits.ts";
import { quote } from "../../text/phrases.ts";
import { type Invocation, UsageError } from "../usage/command.ts";
import { headersFrom } from "./headers.ts";
import { hasUnescapedPassword, takeApart } from "./secrets.ts";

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

export function unlessOwnServer(outside: Transport): Transport {
  return (request) => (ownOrigins.has(request.url.origin) ? networkTransport : outside)(request);
}

export async function httpSettings(invocation: Invocation): Promise<ClientSettings> {
  const headers: HeaderList = [];
  const secrets = new Secrets();
  for (const written of invocation.all("header")) headers.push(...await headersFrom(written, secrets));
  for (const [name, value] of headers) secrets.addHeader(name, value);
  const timeoutSeconds = Number(invocation.one("timeout") ?? LIMITS.timeoutSeconds);
  if (!(timeoutSeconds > 0 && timeoutSeconds <= LONGEST_TIMEOUT)) {
    throw new UsageError(`--timeout takes a number of seconds above 0 and up to ${LONGEST_TIMEOUT}.`);
  }
  const refuse: Transport = () => Promise.reject(new IoFailure("unavailable", OFFLINE_MESSAGE, { isOffline: true }));
  const transport = unlessOwnServer(invocation.has("offline") ? refuse : guarded(networkTransport));
  return { transport, headers, timeoutSeconds, secrets };
}

/** An address as people type it: without a scheme it means HTTPS. */
export function parseAddress(written: string): URL {
  if (hasUnescapedPassword(written)) {
    throw new UsageError(`${quote(takeApart(written).shown)} has a password with /, ? or #; percent-encode them.`);
  }
  const url = parseUrl(looksLikeUrl(written) ? written : `https://${written}`);
  const isHost = url !== undefined && /^([\w.-]+|\[.+\])$/.test(url.hostname);
  if (isHost && isHttp(url) && !/^[./\\]|\s/.test(written)) return url;
  throw new UsageError(`${quote(takeApart(written).shown)} is not a domain or an HTTP or HTTPS address.`);
}
