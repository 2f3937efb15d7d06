import type { Query } from "../../../model/query.ts";
import { Blocked, type CheckedClient } from "../../client/checked_client.ts";
import { type Exchange, Unverifiable } from "../../client/connection.ts";
import { ROUTE_RULES } from "../../client/route_rules.ts";
import { decide, type Suspicion, together, tooLittleData } from "../comparison.ts";
import { exploreCounts, facetLabels } from "./labels.ts";
import {
  countMismatch,
  hasEveryBucket,
  isShownBy,
  readFacet,
  sumOf,
  wholeFacet,
  wholeListing,
} from "../facet_readings.ts";
import { firstFacets } from "../first_facets.ts";
import type { KnownEntries } from "../known_entries.ts";
import type { ListingPart } from "../listing.ts";
import { listingPart } from "../listing_part.ts";
import type { Probe } from "../probe.ts";
import { sampleSearches } from "../sample_searches.ts";

/** Its result is whether the listing is whole and agrees with explore. */
export const facetCounts: Probe<boolean> = {
  sends: "requests for whole facets, one with a limit of 1, and the whole listing",
  owed: "counts and an otherCount that agree with the listing",
  decides: [exploreCounts],
  needs: [firstFacets, facetLabels],
  after: [listingPart, sampleSearches],
  async run({ client, known, resultOf, hasConcluded }) {
    const { fields, query } = resultOf(firstFacets);
    const part = hasConcluded(listingPart) ? resultOf(listingPart) : undefined;
    const hasPassed = await decide(client, exploreCounts, async (client) => {
      if (query?.text) throw new Blocked(ROUTE_RULES.explore.accepts, "explore counts only the matches of a text");
      if (!hasConcluded(listingPart)) throw new Unverifiable("there is no listing to compare counts with");
      if (part && fields.includes(part.field)) return compareWithPart(client, known, part, query);
      const { items, exchange } = await wholeListing(client, known);
      const shown = fields.filter((field) => isShownBy(items, field));
      if (shown.length === 0) throw tooLittleData("the listing shows no field that explore counts");
      const single = shown.find((field) => field !== "tags");
      const [cut, ...facets] = await together([
        single ? readFacet(client, { field: single, limit: 1 }, query, { about: "a facet limit" }) : undefined,
        ...shown.map((field) => wholeFacet(client, field, query)),
      ]);
      const mismatch = facets.map((facet, at) => countMismatch(facet, shown[at], items)).find(Boolean);
      if (mismatch) return contradiction(mismatch, exchange);
      if (cut?.otherCount === undefined || sumOf(cut) === items.length) return undefined;
      const expected = `${items.length - sumOf({ buckets: cut.buckets })}, the entries beyond the limit`;
      return {
        message: "otherCount contradicts the listing",
        expected,
        actual: String(cut.otherCount),
        exchanges: [cut.exchange, exchange],
      };
    });
    return hasPassed && !part;
  },
};

async function compareWithPart(
  client: CheckedClient,
  known: KnownEntries,
  part: ListingPart,
  query?: Query,
): Promise<Suspicion | undefined> {
  const { items, exchange } = await wholeListing(client, known, part);
  const facet = await wholeFacet(client, part.field, query);
  const buckets = facet.buckets.filter(({ value }) => value.toLowerCase() === part.value.toLowerCase());
  if (buckets.length === 0 && !hasEveryBucket(facet)) throw new Unverifiable("the listing is too large to walk");
  const mismatch = countMismatch({ ...facet, buckets }, part.field, items);
  return mismatch && contradiction(mismatch, exchange);
}

function contradiction(mismatch: Omit<Suspicion, "message">, listing: Exchange): Suspicion {
  return { ...mismatch, message: "facet counts contradict the listing", exchanges: [...mismatch.exchanges, listing] };
}
