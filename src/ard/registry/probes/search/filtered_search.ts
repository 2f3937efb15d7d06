import { count } from "../../../../text/phrases.ts";
import type { Filter } from "../../../model/query.ts";
import { LARGEST_PAGE, type SearchRequest } from "../../../model/registry_api.ts";
import type { CheckedClient, Expectation, Walk } from "../../client/checked_client.ts";
import type { Item } from "../../client/paged_reply.ts";
import { walkPages } from "../../client/walk.ts";
import type { Suspicion } from "../comparison.ts";
import type { Field, KnownEntries } from "../known_entries.ts";
import { difference, type EntrySet, entrySet } from "../relations.ts";

const MOST_PAGES = 4;
export const A_FILTER = { about: "a filter", isOptional: true };

/** One key of a filter. A bare string goes out as it is. */
export type Constraint = [field: Field, values: string | string[]];

/** The first hundred results of a search. */
export function walkSearch(client: CheckedClient, request: SearchRequest, expectation?: Expectation): Promise<Walk> {
  const goesOn = ({ pages, items }: Walk): boolean => pages.length < MOST_PAGES && items.length < LARGEST_PAGE;
  return walkPages(client, "search", request, goesOn, expectation);
}

export function withFilter(request: SearchRequest, constraints: Constraint[]): SearchRequest {
  return { ...request, query: { ...request.query, ...queryFor(constraints) } };
}

export function queryFor(constraints: Constraint[]): { filter: Filter; "@context"?: unknown } {
  const filter = Object.fromEntries(constraints.map(([{ key }, values]) => [key, values]));
  return { filter, "@context": constraints.find(([{ context }]) => context)?.[0].context };
}

/** One filtered search beside the unfiltered one with the same text. */
export class FilteredSearch {
  constructor(
    readonly all: Walk,
    readonly found: Walk,
    private readonly constraints: Constraint[],
    private readonly known: KnownEntries,
    private readonly client: CheckedClient,
  ) {}

  static async run(
    client: CheckedClient,
    known: KnownEntries,
    unfiltered: SearchRequest,
    constraints: Constraint[],
    expectation: Expectation = A_FILTER,
  ): Promise<FilteredSearch> {
    const all = await walkSearch(client, unfiltered, { about: "pageSize 100" });
    const found = await walkSearch(client, withFilter(unfiltered, constraints), expectation);
    return new FilteredSearch(all, found, constraints, known, client);
  }

  /** A result visibly breaks the filter. The check of every reply reports that, and names the rule. */
  get isBlamed(): boolean {
    return this.found.pages.some((page) => this.client.replies.breaksFilter(page));
  }

  get set(): EntrySet {
    const { found, all, known } = this;
    return entrySet(found, found.hasEnded && known.isBelowAnyCap(found.items.length, all.items.length));
  }

  /** The unfiltered results that are known to match. */
  get knownMatches(): Item[] {
    return this.all.items.filter((item) =>
      this.constraints.every(([field, wanted]) =>
        this.known.valuesOf(item, field).some((value) => [wanted].flat().includes(value))
      )
    );
  }

  /** For a filter that nothing can match. */
  anyResult(message: string): Suspicion | undefined {
    if (this.found.items.length === 0) return undefined;
    const actual = `${count(this.found.items.length, "result")}, such as ${this.found.items[0].identifier}`;
    return { message, exchanges: this.set.exchanges, expected: `no result for ${this.#filter}`, actual, isPlain: true };
  }

  /** A known match that is absent. */
  missingResult(message: string, matches = this.knownMatches): Suspicion | undefined {
    const owed = entrySet({ ...this.all, items: matches }, false);
    return this.differenceFrom(message, owed, `the same text finds and ${this.#filter} matches`);
  }

  /** Only results of the unfiltered search count: others may be below its cutoff. */
  differenceFrom(message: string, owed: EntrySet, source: string): Suspicion | undefined {
    return this.isBlamed ? undefined : difference(message, this.set, owed, source, entrySet(this.all, false));
  }

  get #filter(): string {
    return JSON.stringify(queryFor(this.constraints).filter);
  }
}
