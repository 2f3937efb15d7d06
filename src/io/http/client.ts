import { LIMITS, sizeInWords } from "../../limits.ts";
import { NAME, VERSION } from "../../product.ts";
import { quote } from "../../text/phrases.ts";
import { percentDecoded } from "../byte_string.ts";
import { IoFailure } from "../failure.ts";
import { MASK, type Secrets } from "../secrets.ts";
import type { Bytes } from "../streams.ts";
import { Turns } from "../turns.ts";
import { Deadline } from "./deadline.ts";
import type { HeaderList, Transport, WireReply, WireRequest } from "./transport.ts";
import { isHttp, parseUrl, withBytesEscaped, withoutCredentials, withoutSecrets } from "./url.ts";

export interface ClientSettings {
  transport: Transport;
  /** The user's own headers. They go only to the origin that the user named. */
  headers: HeaderList;
  timeoutSeconds: number;
  /** Learns the credentials that are sent and the cookies and redirects that come back, to mask them. */
  secrets: Secrets;
}

export interface HttpRequest {
  url: URL;
  method?: string;
  headers?: HeaderList;
  body?: string | Bytes;
  /** The `route` of the reply that pointed here; empty for a local file. Absent when the user named this URL. */
  ledBy?: readonly string[];
  maxBytes?: number;
  readUntil?: WireRequest["readUntil"];
  /** Leaves out the user's headers and typed query, even on the origin that the user named. */
  isAnonymous?: boolean;
  /** How long the caller held this request back. A recording keeps it, since a verdict may depend on it. */
  millisecondsPaced?: number;
  /** Called before the request and before each redirect; it may throw to stop them. */
  onSend?: () => void;
  /** Hears of each redirect before it is followed. */
  onRedirect?: (redirect: Redirect) => void;
}

export interface Redirect {
  from: URL;
  to: URL;
  status: number;
  headers: Headers;
}

export interface Reply extends WireReply {
  /** Where the answer came from, after redirects. */
  url: URL;
  /** Every origin that had a say in getting here, this one included. */
  route: readonly string[];
}

export interface SentRequest extends WireRequest {
  /** `url` with a mask in the place of the query that the user typed. */
  shownUrl?: URL;
  millisecondsPaced?: number;
}

export const REDIRECTS = new Set([301, 302, 303, 307, 308]);

// Many targets of a sweep may redirect or link to one host, which their own names do not show.
const MOST_REQUESTS_LED_TO_A_HOST = 64;
const otherHosts = new Turns(MOST_REQUESTS_LED_TO_A_HOST);

/** The one way out to HTTP, for one target: it owns the deadline, redirects, size limit and credentials. */
export class HttpClient {
  readonly userHeaders: HeaderList;
  readonly #origin?: string;
  readonly #hostname?: string;
  readonly #typedQuery: string;
  #received = 0;

  constructor(private readonly settings: ClientSettings, named?: URL) {
    this.#origin = named?.origin;
    this.#hostname = named?.hostname;
    this.userHeaders = [...basicAuthorization(named), ...settings.headers];
    this.#typedQuery = named?.search ?? "";
    if (this.#typedQuery) settings.secrets.addQuery(this.#typedQuery.slice(1));
    for (const [name, value] of basicAuthorization(named)) settings.secrets.addHeader(name, value);
  }

  /** Resolves with any status. Throws an `IoFailure` when there is no complete reply. */
  async send(request: HttpRequest): Promise<Reply> {
    let { url, method = "GET", body, ledBy } = request;
    if (!ledBy && url.origin === this.#origin && url.search === this.#typedQuery) url = withoutSecrets(url);
    const deadline = new Deadline(this.settings.timeoutSeconds);
    let hasLeft = false;
    let milliseconds: number | undefined;
    for (let redirects = 0; redirects <= LIMITS.redirects; redirects++) {
      if (!isHttp(url)) throw new IoFailure("refused", `${quote(url.href)} is not an HTTP or HTTPS address`);
      url = withoutCredentials(url);
      const route = [...new Set([...ledBy ?? [], url.origin])];
      const headers = this.#headersFor(request, route, hasLeft ||= url.origin !== request.url.origin);
      const maxBytes = request.maxBytes ?? LIMITS.documentBytes;
      request.onSend?.();
      const onReceive = (size: number): void => this.#count(size);
      const addresses = { url: request.isAnonymous ? url : this.#withTypedQuery(url, route), shownUrl: url };
      const { signal } = deadline;
      const sent: SentRequest = { method, ...addresses, headers, body, ledBy, maxBytes, signal, onReceive };
      sent.millisecondsPaced = request.millisecondsPaced;
      const exchange = (): Promise<WireReply> =>
        deadline.during(() => this.settings.transport({ ...sent, readUntil: request.readUntil }));
      const reply = await (url.hostname === this.#hostname ? exchange() : otherHosts.run(url.hostname, exchange));
      this.settings.secrets.addReply(sent.url, reply.headers, reply.status);
      if (reply.milliseconds !== undefined) milliseconds = (milliseconds ?? 0) + reply.milliseconds;

      const location = REDIRECTS.has(reply.status) ? reply.headers.get("location") : null;
      if (location === null) return { ...reply, url, route, milliseconds };
      const next = parseUrl(withBytesEscaped(location), url);
      if (!next) throw new IoFailure("redirect", `it redirects to ${quote(location)}, which is not a URL`);
      request.onRedirect?.({ from: url, to: withoutCredentials(next), status: reply.status, headers: reply.headers });
      // As browsers and curl do, so that we see what consumers would see.
      if (reply.status === 303 || (reply.status < 303 && method === "POST")) [method, body] = ["GET", undefined];
      [url, ledBy] = [next, route];
    }
    throw new IoFailure("redirect", `it redirects in a loop, or more than the limit of ${LIMITS.redirects} times`);
  }

  /** Credentials go only to the origin that the user named, and only if no other had a say. */
  #isOwn(route: readonly string[]): boolean {
    return route.length === 1 && route[0] === this.#origin;
  }

  #withTypedQuery(url: URL, route: readonly string[]): URL {
    const [first, ...added] = url.search.split("&");
    if (first !== `?${MASK}` || !this.#typedQuery || !this.#isOwn(route)) return url;
    const whole = new URL(url);
    whole.search = [this.#typedQuery, ...added].join("&");
    return whole;
  }

  /** Many replies, each within its own limit, could otherwise fill memory together. */
  #count(size: number): void {
    if ((this.#received += size) <= LIMITS.targetBytes) return;
    throw new IoFailure("unavailable", `the target has sent more than the limit of ${sizeInWords(LIMITS.targetBytes)}`);
  }

  /** `hasLeft`: a redirect has led away from the request's own origin. */
  #headersFor(request: HttpRequest, route: readonly string[], hasLeft: boolean): HeaderList {
    const headers = new Headers({ "user-agent": `${NAME}/${VERSION}` });
    for (const [name, value] of request.headers ?? []) {
      if (!hasLeft || name.toLowerCase() !== "authorization") headers.set(name, value);
    }
    // As a browser does.
    if (hasLeft && headers.has("origin")) headers.set("origin", "null");
    if (!request.isAnonymous && this.#isOwn(route)) {
      for (const [name, value] of new Headers(this.userHeaders)) headers.set(name, value);
    }
    return [...headers];
  }
}

function basicAuthorization(url?: URL): HeaderList {
  if (!url?.username && !url?.password) return [];
  const bytes = percentDecoded(`${url.username}:${url.password}`);
  return [["Authorization", `Basic ${btoa(bytes)}`]];
}

export function isSuccess({ status }: WireReply): boolean {
  return status >= 200 && status < 300;
}
