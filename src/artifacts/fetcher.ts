import pLimit, { type LimitFunction } from "p-limit";
import { attempt, IoFailure } from "../io/failure.ts";
import { type HttpClient, type HttpRequest, isSuccess, type Reply } from "../io/http/client.ts";
import { statusInWords } from "../io/http/status.ts";
import { isHttp, parseUrl, withoutCredentials } from "../io/http/url.ts";
import type { SiteFolder } from "../io/site_folder.ts";
import type { Bytes } from "../io/streams.ts";
import { LIMITS } from "../limits.ts";
import { number } from "../text/phrases.ts";
import type { ArtifactSource } from "./format.ts";
import { fetchDataUri, fetchFromFolder } from "./local_fetch.ts";

/** "missing" is known to be absent, which is a fault. "unknown" could not be had, which is not verified. */
export interface Unfetched {
  state: "missing" | "unknown";
  reason: string;
  status?: number;
  /** No server answers there, or its redirects lead nowhere. */
  isBroken?: boolean;
  /** It would take --follow. */
  isUnasked?: boolean;
}

export type Fetched = { state: "found"; source: ArtifactSource } | Unfetched;

/** What the user has said of the site that local files belong to. */
export interface LocalSite {
  /** The address at which it will be served. */
  baseUrl?: URL;
  /** The folder that was named, which is the site or holds it. */
  siteFolder?: string;
  /** Repaired files that are not written yet, by their real paths. */
  drafts?: ReadonlyMap<string, Bytes>;
}

export interface FetcherSettings extends LocalSite {
  client?: HttpClient;
  /** Whether --follow lets references be fetched from the network. */
  mayFollow?: boolean;
  /** The site folder that holds an address. Such an address is never fetched. */
  folderFor?(url: URL): SiteFolder | undefined;
  /** Hears each request start (1) and end (-1). */
  onRequest?(change: 1 | -1): void;
}

export const NEEDS_FOLLOW = "it was not fetched; --follow does that";

/** Gets what the documents of one target refer to: each address once, and a few at a time from each host. */
export class Fetcher {
  #overall?: LimitFunction;
  readonly #byHost = new Map<string, LimitFunction>();
  readonly #fetched = new Map<string, Promise<Fetched>>();
  #requests = 0;

  constructor(private readonly settings: FetcherSettings) {}

  get mayFollow(): boolean {
    return this.settings.mayFollow === true;
  }

  fetch(reference: string, from: Pick<ArtifactSource, "url" | "route">, accept?: string): Promise<Fetched> {
    if (/^data:/i.test(reference)) return fetchDataUri(reference);
    if (from.url?.protocol === "file:") return this.#fetchForFile(reference, from.url, accept);
    return this.#fetchAddress(reference, from, accept);
  }

  async #fetchForFile(reference: string, file: URL, accept?: string): Promise<Fetched> {
    const { fetchNeighbour } = await import("./neighbours.ts");
    const neighbour = await fetchNeighbour(reference, file, this.settings);
    if (typeof neighbour !== "string") return neighbour;
    const fetched = await this.#fetchAddress(neighbour, {}, accept);
    if (fetched.state === "found" || !fetched.isUnasked || this.settings.baseUrl) return fetched;
    return { ...fetched, reason: `${fetched.reason}, and --base-url reads the site's own files from disk` };
  }

  #fetchAddress(reference: string, from: Pick<ArtifactSource, "url" | "route">, accept?: string): Promise<Fetched> {
    const url = parseUrl(reference, from.url);
    if (!url || !isHttp(url)) {
      return Promise.resolve({ state: "unknown", reason: "only HTTP, HTTPS and data: addresses are fetched" });
    }
    url.hash = "";
    // The route is part of the key, since the address guard may allow for one referrer what it refuses another.
    const key = JSON.stringify([url.href, from.route, accept]);
    let fetched = this.#fetched.get(key);
    if (!fetched) this.#fetched.set(key, fetched = this.#get(url, from.route ?? [], accept));
    return fetched;
  }

  send(request: HttpRequest): Promise<Reply | IoFailure> {
    const { client, onRequest } = this.settings;
    if (!client) return Promise.resolve(new IoFailure("unavailable", NEEDS_FOLLOW));
    if (++this.#requests > LIMITS.artifactsFollowed) {
      const message = `only ${number(LIMITS.artifactsFollowed)} requests are sent for a target's artifacts`;
      return Promise.resolve(new IoFailure("unavailable", message));
    }
    let forHost = this.#byHost.get(request.url.host);
    if (!forHost) this.#byHost.set(request.url.host, forHost = pLimit(LIMITS.requestsAtOncePerHost));
    const overall = this.#overall ??= pLimit(LIMITS.requestsAtOnce);
    onRequest?.(1);
    const reply = forHost(() => overall(() => attempt(client.send({ maxBytes: LIMITS.replyBytes, ...request }))));
    return reply.finally(() => onRequest?.(-1));
  }

  async #get(url: URL, ledBy: readonly string[], accept?: string): Promise<Fetched> {
    const { folderFor, mayFollow } = this.settings;
    const folder = folderFor?.(url);
    if (folder) return fetchFromFolder(url, folder);
    if (!mayFollow) return { state: "unknown", reason: NEEDS_FOLLOW, isUnasked: true };
    const isSendable = accept !== undefined && /^[\x20-\x7e]{1,200}$/.test(accept);
    const headers: HttpRequest["headers"] = isSendable ? [["Accept", `${accept}, */*;q=0.1`]] : undefined;
    const reply = await this.send({ url, ledBy, headers });
    if (reply instanceof IoFailure) {
      const isBroken = reply.kind === "redirect" || (reply.kind === "unreachable" && !reply.isTimeout);
      return { state: "unknown", reason: reply.message, isBroken };
    }
    if (isSuccess(reply)) return { state: "found", source: sourceOf(reply) };
    const { status } = reply;
    const redirect = reply.url.href === withoutCredentials(url).href ? "" : ` after a redirect to ${reply.url.href}`;
    const reason = `it answered ${statusInWords(status)}${redirect}`;
    return { state: status === 404 || status === 410 ? "missing" : "unknown", reason, status };
  }
}

export function sourceOf({ url, body, route, headers }: Reply): ArtifactSource {
  return { name: url.href, bytes: body, url, route, headers };
}
