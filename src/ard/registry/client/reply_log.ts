import type { Recorder } from "../../../engine/recorder.ts";
import type { Rule } from "../../../engine/rule.ts";
import type { ListRequest, SearchRequest } from "../../model/registry_api.ts";
import { checkBindings } from "./binding_check.ts";
import type { Exchange } from "./connection.ts";
import { checkListFilters } from "./list_filter_check.ts";
import { checkListOrder, checkScoresAcrossPages } from "./order_checks.ts";
import { checkPage, type Item, type Page, type PagedRoute, RESULT_RULES } from "./paged_reply.ts";
import { checkRepeats } from "./repeat_check.ts";
import { FILTER_RULES, listFilterRule, listOrderRule, PAGING } from "./request_rules.ts";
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
      checkListOrder({ request, page }, this.recorder);
    }
  }

  /** Whether a search page holds results that its filter rules out. A comparison with it would blame another rule. */
  breaksFilter({ exchange }: Page): boolean {
    const answer = this.#searches.get(exchange);
    return answer !== undefined && strayIn(answer, this.#descriptions) !== undefined;
  }

  /** Call it when the last reply has come. */
  async review(): Promise<void> {
    const { recorder } = this;
    const searches = [...this.#searches.values()];
    const listings = [...this.#listings.values()];
    const pages = { search: searches.map(({ page }) => page), list: listings.map(({ page }) => page) };
    checkSearchFilters(searches, this.#descriptions, recorder);
    checkListFilters(listings, recorder);
    checkRepeats(pages.search, pages.list, recorder);
    await checkBindings("search", pages.search, recorder);
    await checkBindings("list", pages.list, recorder);

    // Pages that start over or forget the request are out of order too, and a finding already names the cause.
    const noneFailed = (...rules: Rule[]): boolean => rules.every((rule) => recorder.outcomeOf(rule) !== "failed");
    if (noneFailed(PAGING.list, listOrderRule, listFilterRule)) {
      for (const answer of listings.filter(isAfterAnotherPage)) checkListOrder(answer, recorder);
    }
    if (noneFailed(PAGING.search, RESULT_RULES.order, FILTER_RULES.term)) {
      for (const answer of searches.filter(isAfterAnotherPage)) checkScoresAcrossPages(answer, recorder);
    }
  }
}

/** Entries that are added during a walk push earlier ones onto the next page, so pages that overlap do not count. */
function isAfterAnotherPage({ page, previous }: Answer): boolean {
  const seen = new Set(previous?.items.map(({ identifier }) => identifier));
  return seen.size > 0 && !page.items.some(({ identifier }) => seen.has(identifier));
}
