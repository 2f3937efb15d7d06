import type { JsonObject } from "../../io/json/value.ts";
import { filterMatcher, type Query } from "../query.ts";
import { DEFAULT_PAGE_SIZE, type ExploreRequest, type ListRequest, type SearchRequest } from "../registry_api.ts";
import type { Entry } from "./entry.ts";
import { facetOf } from "./facets.ts";
import { pageRange } from "./paging.ts";
import { type Hit, TextIndex } from "./text_index.ts";

/** The three operations, on requests that have passed their schemas. It knows nothing of HTTP. */
export class MockRegistry {
  readonly #index: TextIndex;

  constructor(readonly entries: readonly Entry[]) {
    this.#index = new TextIndex(entries);
  }

  search(request: SearchRequest, source: string): JsonObject {
    const { query, federation = "auto" } = request;
    const { start, end, tokenAfter } = pageRange(request, DEFAULT_PAGE_SIZE.search, [query, federation]);
    const hits = this.#hits(query);
    const results = hits.slice(start, end).map(({ entry, score }) => ({ ...entry, score, source }));
    return { results, pageToken: tokenAfter(hits.length) };
  }

  list(request: ListRequest): JsonObject {
    const { start, end, tokenAfter } = pageRange(request, DEFAULT_PAGE_SIZE.list, "list");
    return {
      items: this.entries.slice(start, end),
      total: this.entries.length,
      pageToken: tokenAfter(this.entries.length),
    };
  }

  explore({ query = {}, resultType }: ExploreRequest): JsonObject {
    const matched = query.text
      ? this.#hits(query).map(({ entry }) => entry)
      : this.entries.filter(filterMatcher(query));
    const facets = resultType.facets.map((facet) => [facet.field, facetOf(matched, facet, query["@context"])]);
    return { resultType: "facets", facets: Object.fromEntries(facets) };
  }

  #hits(query: Query): Hit[] {
    const matches = filterMatcher(query);
    return this.#index.search(query.text ?? "").filter(({ entry }) => matches(entry));
  }
}
