import type { Recorder } from "../../../engine/recorder.ts";
import type { Rule } from "../../../engine/rule.ts";
import type { ListRequest, SearchRequest } from "../../model/registry_api.ts";
import type { Exchange } from "./connection.ts";
import { checkListFilter } from "./list_filter_check.ts";
import { checkListOrder, checkOrderAcrossPages } from "./order_checks.ts";
import { checkPage, type Item, type Page, type PagedRoute } from "./paged_reply.ts";
import { checkRepeats } from "./repeat_check.ts";
import { listOrderRule, PAGING } from "./request_rules.ts";
import { checkPlainFilter, checkSearchFilters, strayIn } from "./search_filter_check.ts";

/** A page with the request that it answers. */
export interface Answer<Request = SearchRequest | ListRequest> {
  request: Request;
  page: Page;
  /** The page whose token the request sent. */
  previous?: Page;
}

/** All that the run's replies have said of an identifier. */
export type Descriptions = (identifier: string) => readonly Item[];

/**
 * Holds every page of the run to the promises about one reply. What a page shows by itself is reported as it comes.
 * The rest waits for `review`, so that the verdict does not depend on which reply came first.
 */
export class ReplyLog {
  readonly #searches = new Map<Exchange, Answer<SearchRequest>>();
  readonly #listings = new Map<Exchange, Answer<ListRequest>>();
  readonly #pageBefore = new Map<string, Page>();
  readonly #items = new Map<string, Item[]>();
  readonly #descriptions: Descriptions = (identifier) => this.#items.get(identifier) ?? [];

  constructor(private readonly recorder: Recorder) {}

  add(route: PagedRoute, request: SearchRequest | ListRequest, page: Page): void {
    if (this.#searches.has(page.exchange) || this.#listings.has(page.exchange)) return;
    const position = (token?: string): string => JSON.stringify([route, { ...request, pageToken: undefined }, token]);
    // A cursor that keeps its token does not tell which page came before.
    const isTokenKept = page.token === request.pageToken;
    const previous = isTokenKept ? undefined : this.#pageBefore.get(position(request.pageToken));
    if (isTokenKept) this.#pageBefore.delete(position(page.token));
    else if (page.token !== undefined) this.#pageBefore.set(position(page.token), page);
    for (const item of page.items) {
      if (!this.#items.has(item.identifier)) this.#items.set(item.identifier, []);
      this.#items.get(item.identifier)!.push(item);
    }

    checkPage(route, request, page, this.recorder);
    if ("query" in request) {
      this.#searches.set(page.exchange, { request, page, previous });
      checkPlainFilter({ request, page }, this.recorder);
    } else {
      this.#listings.set(page.exchange, { request, page, previous });
      checkListFilter({ request, page }, this.recorder);
      checkListOrder({ request, page }, this.recorder);
    }
  }

  /** Whether a search page holds results that its filter rules out. A comparison with it would blame another rule. */
  breaksFilter({ exchange }: Page): boolean {
    const answer = this.#searches.get(exchange);
    return answer !== undefined && strayIn(answer, this.#descriptions) !== undefined;
  }

  /** Call it when the last reply has come. */
  review(): void {
    const searches = [...this.#searches.values()];
    const listings = [...this.#listings.values()];
    checkSearchFilters(searches, this.#descriptions, this.recorder);
    checkRepeats(searches.map(({ page }) => page), listings.map(({ page }) => page), this.recorder);
    // Pages that overlap or start over are out of order too, and have a rule of their own.
    const isOpen = (rule: Rule): boolean => this.recorder.outcomeOf(rule) !== "failed";
    if (isOpen(PAGING.list) && isOpen(listOrderRule)) checkOrderAcrossPages(listings, this.recorder);
  }
}
