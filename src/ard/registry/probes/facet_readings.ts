import { member } from "../../../document/json/value.ts";
import { quote } from "../../../text/phrases.ts";
import { fieldReader, type Query } from "../../model/query.ts";
import { DEFAULT_FACET_LIMIT, type Facet, type FacetRequest, LARGEST_PAGE } from "../../model/registry_api.ts";
import { type CheckedClient, type Expectation, NotOffered } from "../client/checked_client.ts";
import { type Exchange, Unverifiable } from "../client/connection.ts";
import type { Item } from "../client/paged_reply.ts";
import type { Suspicion } from "./comparison.ts";
import type { KnownEntries } from "./known_entries.ts";
import { isWholeListing, type ListingPart, walkListing } from "./listing.ts";

export interface FacetReading extends Facet {
  exchange: Exchange;
}

export async function readFacets(
  client: CheckedClient,
  requests: FacetRequest[],
  query?: Query,
  expectation?: Expectation,
): Promise<FacetReading[]> {
  const { facets, exchange } = await client.explore({ query, resultType: { facets: requests } }, expectation);
  return requests.map(({ field }) => {
    const facet = member(facets, field) as Facet | undefined;
    if (!facet) throw new Unverifiable("a requested facet was missing");
    // An empty bucket says the same as no bucket.
    const buckets = facet.buckets.filter(({ count }) => count !== 0)
      .map(({ value, count }) => ({ value: String(value), count: count ?? undefined }));
    return { buckets, otherCount: facet.otherCount ?? undefined, exchange };
  });
}

export async function wholeFacet(
  client: CheckedClient,
  field: string,
  query?: Query,
  expectation?: Expectation,
): Promise<FacetReading> {
  return (await readFacets(client, [{ field, limit: LARGEST_PAGE }], query, expectation))[0];
}

export function sumOf({ buckets, otherCount = 0 }: Facet): number {
  if (buckets.some(({ count }) => count === undefined)) throw new NotOffered("buckets have no counts");
  return buckets.reduce((sum, { count }) => sum + count!, otherCount);
}

/** A registry may hold a facet to fewer buckets than were asked for, and need not say so. */
export function hasEveryBucket({ buckets, otherCount }: Facet): boolean {
  return buckets.length < DEFAULT_FACET_LIMIT && !otherCount;
}

/** A facet against the entries that it may count, and the `owed` ones among them. A registry may fold case. */
export function countMismatch(
  facet: FacetReading,
  field: string,
  items: readonly Item[],
  owed = items,
): Omit<Suspicion, "message"> | undefined {
  const read = fieldReader(field);
  const inFacet = Map.groupBy(facet.buckets, ({ value }) => value.toLowerCase());
  const uses = items.flatMap((item) => read(item).map((value) => ({ value: value.toLowerCase(), item })));
  const isOwed = new Set(owed);
  const inListing = Map.groupBy(uses, ({ value }) => value);
  for (const value of new Set([...inFacet.keys(), ...hasEveryBucket(facet) ? inListing.keys() : []])) {
    const actual = sumOf({ buckets: inFacet.get(value) ?? [] });
    const used = inListing.get(value) ?? [];
    const entries = new Set(used.map(({ item }) => item));
    // An entry that has a value twice may be counted twice.
    if (actual >= [...entries].filter((item) => isOwed.has(item)).length && actual <= used.length) continue;
    return {
      expected: `${entries.size} for ${field} ${quote(value)}, as in the listing`,
      actual: String(actual),
      exchanges: [facet.exchange],
    };
  }
}

/** The whole listing or the whole of a part, or else the reason why counts cannot be held against it. */
export async function wholeListing(
  client: CheckedClient,
  known: KnownEntries,
  part?: ListingPart,
): Promise<{ items: Item[]; exchange: Exchange }> {
  const walk = await walkListing(client, part);
  if (!isWholeListing(walk, known, part)) throw new Unverifiable("the listing is not known to be complete");
  return { items: walk.items, exchange: walk.pages[0].exchange };
}

export function isShownBy(items: readonly Item[], field: string): boolean {
  return items.some((item) => fieldReader(field)(item).length > 0);
}
