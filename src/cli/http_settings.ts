import type { ClientSettings } from "../io/http/client.ts";
import { guarded, networkTransport } from "../io/http/network.ts";
import type { HeaderList } from "../io/http/transport.ts";
import { isHttp, looksLikeUrl, parseUrl } from "../io/http/url.ts";
import { LIMITS } from "../io/limits.ts";
import { quote } from "../text/words.ts";
import { type Invocation, UsageError } from "./command.ts";
import { SECRETS } from "./secrets.ts";

const LONGEST_TIMEOUT = 86_400;

export function httpSettings(invocation: Invocation): ClientSettings {
  const headers = invocation.all("header").map(parseHeader);
  for (const [name, value] of headers) SECRETS.addHeader(name, value);
  const timeoutSeconds = Number(invocation.one("timeout") ?? LIMITS.timeoutSeconds);
  if (!(timeoutSeconds > 0 && timeoutSeconds <= LONGEST_TIMEOUT)) {
    throw new UsageError(`--timeout takes a number of seconds above 0 and up to ${LONGEST_TIMEOUT}.`);
  }
  return { transport: guarded(networkTransport), headers, timeoutSeconds, secrets: SECRETS };
}

// No message here quotes the argument: any part of it may be a token.
function parseHeader(written: string): HeaderList[number] {
  const colon = written.indexOf(":");
  const name = written.slice(0, colon).trim();
  const value = written.slice(colon + 1).trim();
  if (/[\r\n]/.test(written)) throw new UsageError("--header must not contain a line break.");
  if (colon < 0) throw new UsageError('--header has no colon; write it as "Name: value".');
  if (name === "") throw new UsageError('--header has an empty name; write it as "Name: value".');
  if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name)) {
    throw new UsageError("--header has a character in its name that HTTP forbids.");
  }
  if (/[^\t\x20-\x7e]/.test(value)) throw new UsageError(`the value of --header ${name} must be printable ASCII.`);
  return [name, value];
}

/** An address as people type it: without a scheme it means HTTPS. */
export function parseAddress(written: string): URL {
  const url = parseUrl(looksLikeUrl(written) ? written : `https://${written}`);
  if (url && isHttp(url) && !/^[./\\]/.test(written)) return url;
  throw new UsageError(`${quote(written.replace(/[^/]*@|\?.*/g, ""))} is not a domain or an HTTP or HTTPS address.`);
}
