import { fieldReader } from "../../../model/query.ts";
import { Blocked } from "../../client/checked_client.ts";
import { Unverifiable } from "../../client/connection.ts";
import type { Item } from "../../client/paged_reply.ts";
import { ROUTE_RULES } from "../../client/route_rules.ts";
import { decide, together, tooLittleData } from "../comparison.ts";
import {
  countMismatch,
  type FacetReading,
  hasEveryBucket,
  isShownBy,
  sumOf,
  wholeFacet,
  wholeListing,
} from "../facet_readings.ts";
import { firstFacets } from "../first_facets.ts";
import type { KnownEntries } from "../known_entries.ts";
import { listingPart } from "../listing_part.ts";
import type { Probe } from "../probe.ts";
import { sampleSearches } from "../sample_searches.ts";
import { exploreCounts, facetLabels } from "./labels.ts";
import { afterLag, isRecent } from "./lag.ts";

/** The share of the entries that may have changed in the last few seconds, when nothing else suggests so. */
const SMALL_SHARE = 1 / 4;

/** Its result is whether the listing is whole and agrees with explore. */
export const facetCounts: Probe<boolean> = {
  sends: "requests for whole facets and the whole listing, and again after a wait if explore may lag",
  owed: "counts that agree with the listing",
  decides: [exploreCounts],
  needs: [firstFacets, facetLabels],
  after: [listingPart, sampleSearches],
  async run({ client, known, resultOf, hasConcluded }) {
    const { fields, query } = resultOf(firstFacets);
    const anyPart = hasConcluded(listingPart) ? resultOf(listingPart) : undefined;
    const part = anyPart && fields.includes(anyPart.field) ? anyPart : undefined;
    const hasPassed = await decide(client, exploreCounts, async (client) => {
      if (query?.text) throw new Blocked(ROUTE_RULES.explore.accepts, "explore counts only the matches of a text");
      if (!hasConcluded(listingPart)) throw new Unverifiable("there is no listing to compare counts with");
      const { items, exchange } = await wholeListing(client, known, part);
      const shown = part ? [part.field] : fields.filter((field) => isShownBy(items, field));
      if (shown.length === 0) throw tooLittleData("the listing shows no field that explore counts");
      const facets = await together(shown.map((field) => wholeFacet(client, field, query)));
      const compared = part ? [bucketFor(part.value, facets[0])] : facets;
      const mismatch = compared.map((facet, at) => countMismatch(facet, shown[at], items)).find(Boolean);
      if (!mismatch) return undefined;

      const exchanges = [...mismatch.exchanges, exchange];
      const suspicion = { ...mismatch, message: "facet counts contradict the listing", exchanges };
      const settled = items.filter((item) => !isRecent(item, exchange));
      if (compared.every((facet, at) => !countMismatch(facet, shown[at], items, settled))) {
        const message = "facet counts lack entries that changed in the last minutes";
        return afterLag(client, { ...suspicion, message, severity: "warning" });
      }
      const totals = facets.filter((facet, at) => shown[at] !== "tags" && hasEveryBucket(facet)).map(sumOf);
      const isSmall = compared.every((facet, at) => differingShare(facet, shown[at], items) <= SMALL_SHARE);
      const mayLag = new Set(totals).size < 2 && (isSmall || isSearchBehindToo(totals[0], items, known));
      return mayLag ? afterLag(client, suspicion) : suspicion;
    });
    return hasPassed && !anyPart;
  },
};

function bucketFor(wanted: string, facet: FacetReading): FacetReading {
  const buckets = facet.buckets.filter(({ value }) => value.toLowerCase() === wanted.toLowerCase());
  if (buckets.length === 0 && !hasEveryBucket(facet)) throw new Unverifiable("the listing is too large to walk");
  return { ...facet, buckets };
}

/** How far the facet's sum is from the listing's. A few entries are a small share of any registry. */
function differingShare(facet: FacetReading, field: string, items: readonly Item[]): number {
  const uses = items.flatMap(fieldReader(field)).length;
  return hasEveryBucket(facet) ? Math.abs(sumOf(facet) - uses) / Math.max(uses, 12) : 0;
}

/** The third route: when search has found no more entries than explore counts, both may read an index that lags. */
function isSearchBehindToo(counted: number, listed: readonly Item[], { samples }: KnownEntries): boolean {
  const found = new Set(samples.flatMap(({ page }) => page.items.map(({ identifier }) => identifier)));
  return counted < listed.length && found.size <= counted;
}
