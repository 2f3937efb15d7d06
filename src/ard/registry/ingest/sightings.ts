import { isObject } from "../../../document/json/value.ts";
import { MARKER_PUBLISHER } from "../../mock/markers.ts";
import { LARGEST_PAGE } from "../../model/registry_api.ts";
import { type Connection, type Exchange, Unverifiable } from "../client/connection.ts";
import { replyInWords } from "../client/evidence.ts";
import { type Page, type PagedRoute, readPage } from "../client/paged_reply.ts";
import { PAYLOAD } from "../client/reply_shape.ts";
import { requestFor } from "../probes/listing.ts";
import { hasToken, type Markers } from "./markers.ts";

const MOST_SEARCH_PAGES = 2;
const MOST_LIST_PAGES = 5;

/** What a registry has shown of some markers. The replies' shapes are the other probes' concern. */
export class Sightings {
  readonly #shown = new Map<string, Exchange>();
  readonly #searches = new Map<Markers, Exchange>();

  constructor(private readonly connection: Connection) {}

  /** The identifiers that are served for these markers, in the registry's spelling. */
  of(markers: Markers): string[] {
    return [...this.#shown.keys()].filter((identifier) => hasToken(identifier, markers));
  }

  /** The replies that showed the markers, or else the search that did not. */
  exchangesOf(markers: Markers): Exchange[] {
    const showing = this.of(markers).map((identifier) => this.#shown.get(identifier)!);
    return showing.length > 0 ? showing : [this.#searches.get(markers)!];
  }

  lacksSomeOf(markers: Markers): boolean {
    return this.of(markers).length < markers.entries.length;
  }

  async lookFor(sought: readonly Markers[]): Promise<void> {
    for (const markers of sought) {
      if (!this.lacksSomeOf(markers)) continue;
      const request = { query: { text: markers.token } };
      const { exchange, isRead } = await this.#walk("search", request, [markers], MOST_SEARCH_PAGES);
      if (!isRead) throw new Unverifiable(`a search for a test entry gave no results: ${replyInWords(exchange)}`);
      this.#searches.set(markers, exchange);
      if (this.of(markers).length === 0) continue;
      // Search may show only its best match, so each entry of a pair is also sought by its own name.
      for (const { displayName } of markers.entries) {
        if (this.lacksSomeOf(markers)) await this.#walk("search", { query: { text: displayName } }, [markers], 1);
      }
    }
    // The listing is optional, and so is its filter.
    for (const request of [requestFor({ field: "publisher", value: MARKER_PUBLISHER }), {}]) {
      if (!sought.some((markers) => this.lacksSomeOf(markers))) return;
      if ((await this.#walk("list", request, sought, MOST_LIST_PAGES)).isRead) return;
    }
  }

  async #walk(
    route: PagedRoute,
    request: object,
    sought: readonly Markers[],
    mostPages: number,
  ): Promise<{ exchange: Exchange; isRead: boolean }> {
    const ask = (pageToken?: string): Promise<Exchange> =>
      this.connection.callPersistently(route, { ...request, pageSize: LARGEST_PAGE, pageToken });
    const exchange = await ask();
    const first = pageIn(route, exchange);
    for (let page = first, pages = 1; page; pages++) {
      for (const { identifier } of page.items) this.#shown.set(identifier, page.exchange);
      if (!page.token || pages === mostPages || !sought.some((markers) => this.lacksSomeOf(markers))) break;
      page = pageIn(route, await ask(page.token));
    }
    return { exchange, isRead: first !== undefined };
  }
}

function pageIn(route: PagedRoute, exchange: Exchange): Page | undefined {
  const { status, json } = exchange;
  return status === 200 && isObject(json) && Array.isArray(json[PAYLOAD[route]])
    ? readPage(route, exchange)
    : undefined;
}
