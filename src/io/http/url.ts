import { MASK } from "../secrets.ts";

export function parseUrl(text: string, base?: string | URL): URL | undefined {
  try {
    return new URL(text, base);
  } catch {
    return undefined;
  }
}

export function isHttp(url: URL): boolean {
  return url.protocol === "https:" || url.protocol === "http:";
}

/** Whether a URL's `hostname` is this machine, whatever a resolver says. Plain HTTP to such a host is safe. */
export function isLoopbackHost(hostname: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}

/** Whether `hostname` is localhost or a name below it. Most clients keep those on the machine, but not all. */
export function isLocalhostName(hostname: string): boolean {
  return /(^|\.)localhost\.?$/.test(hostname);
}

/** Whether a published `hostname` means each reader's own machine, in any spelling that the URL parser leaves. */
export function meansOwnMachine(hostname: string): boolean {
  const isMappedLoopback = /^\[::ffff:7f\w\w:\w+\]$/.test(hostname);
  return isLoopbackHost(hostname) || isLocalhostName(hostname) || isMappedLoopback;
}

export function looksLikeUrl(text: string): boolean {
  return /^[a-z][a-z0-9+.-]+:\/\//i.test(text);
}

export function withoutCredentials(url: URL): URL {
  const bare = new URL(url);
  bare.username = bare.password = "";
  return bare;
}

/** An address that the user typed, as checks and reports know it. Its own `HttpClient` puts the query back. */
export function withoutSecrets(typed: URL): URL {
  const shown = withoutCredentials(typed);
  if (shown.search) {
    shown.search = MASK;
    shown.hash = "";
  }
  return shown;
}

/** A header's value arrives one character to a byte. Escaping those bytes keeps raw UTF-8 in an address as it was sent. */
export function withBytesEscaped(address: string): string {
  return address.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
}
