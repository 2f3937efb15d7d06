import { count, quote } from "../../../../text/phrases.ts";
import { fieldReader } from "../../../model/query.ts";
import type { SearchRequest } from "../../../model/registry_api.ts";
import type { CheckedClient, Walk } from "../../client/checked_client.ts";
import { Unverifiable } from "../../client/connection.ts";
import { type Item, keyOf, sampleOf } from "../../client/paged_reply.ts";
import { faultExample, registryRule, SECTION } from "../../client/route_rules.ts";
import { decide, ifOffered, type Suspicion, tooLittleData } from "../comparison.ts";
import { type FacetReading, hasEveryBucket, sumOf, wholeFacet } from "../facet_readings.ts";
import { firstFacets, singleValuedField } from "../first_facets.ts";
import type { KnownEntries } from "../known_entries.ts";
import { walkListing } from "../listing.ts";
import { listingPart } from "../listing_part.ts";
import type { Probe } from "../probe.ts";
import { coverage } from "../relevance/held_entries.ts";
import { sampleSearches, searchFor } from "../sample_searches.ts";
import { afterLag } from "./lag.ts";

export const searchAgreement = registryRule("search")({
  id: "search-agreement",
  severity: "warning",
  requirement: 'With federation "none", search gives the entries that the listing and explore agree on, and no others.',
  why: "A client would be offered entries that are withdrawn or belong to another registry, or would miss matches.",
  spec: `${SECTION.search} and §5.4`,
  example: () => faultExample("search-keeps-withdrawn"),
});

export const unlistedResults: Probe = {
  sends: "nothing of its own, unless search gave an entry that is not listed: then the same requests after a wait",
  owed: "only results that the listing holds, when explore counts as many entries as it has",
  decides: [searchAgreement],
  needs: [sampleSearches, listingPart, firstFacets],
  run({ client, known, resultOf }) {
    const offer = resultOf(firstFacets);
    return decide(client, searchAgreement, async (client) => {
      const listing = await walkListing(client);
      if (!listing.hasEnded) throw new Unverifiable("the listing is too large to walk");
      const samples = known.samples.filter(({ page }) => page.items.length > 0);
      if (!known.federation || samples.length === 0) {
        throw tooLittleData("search gave none of the registry's own entries");
      }
      const listed = new Set(listing.items.map(({ identifier }) => identifier));
      const unlisted = (items: Item[]): string[] =>
        items.map(({ identifier }) => identifier).filter((each) => !listed.has(each));
      const sample = samples.find(({ page }) => unlisted(page.items).length > 0);
      if (!sample) return undefined;
      const facet = await wholeFacet(client, singleValuedField(offer, known), offer.query);
      if (offer.query?.text || !hasEveryBucket(facet) || sumOf(facet) !== listing.items.length) {
        throw new Unverifiable("the listing is not known to be complete");
      }
      const { items, exchange } = await client.page("search", searchFor(sample.text, known));
      if (unlisted(items).length === 0) return undefined;
      return afterLag(client, {
        message: "search gives entries that neither the listing nor explore has",
        expected: `only results among the ${count(listed.size, "entry", "entries")} that both show`,
        actual: sampleOf(unlisted(items)),
        fix: 'take withdrawn entries out of the index, and ask no other registry when federation is "none"',
        exchanges: [exchange, listing.pages[0].exchange, facet.exchange],
      });
    });
  },
};

/** What search and explore gave for one query. */
export interface Readings {
  request: SearchRequest;
  field: string;
  found: Walk;
  facet: FacetReading;
}

/** When explore counts more than search finds, asks search in other ways for what it left out. */
export async function resultsLeftOut(
  client: CheckedClient,
  known: KnownEntries,
  { request, field, found, facet }: Readings,
): Promise<Suspicion | undefined> {
  const isIn = (value: string) => (item: Item): boolean => known.valuesOf(item, { key: field }).includes(value);
  const isNew = ({ identifier }: Item): boolean => !found.items.some((item) => item.identifier === identifier);
  const short = facet.buckets.find(({ value, count }) => found.items.filter(isIn(value)).length < count!);
  if (!short) return undefined;
  const fault = {
    message: "search leaves out entries that explore counts for the same text",
    expected: `${count(sumOf(facet), "result")}, as explore counts`,
  };
  const exchanges = [found.pages[0].exchange, facet.exchange];

  const query = { ...request.query, filter: { [field]: [short.value] } };
  const narrow = await ifOffered(client.page("search", { ...request, query }, { about: "a filter", isOptional: true }));
  if (narrow?.items.some(isNew) && narrow.size === short.count) {
    const actual = `${found.items.length}, without ${
      sampleOf(narrow.items.filter(isNew).map(keyOf))
    }, which a filter brings out`;
    return { ...fault, actual, exchanges: [...exchanges, narrow.exchange] };
  }

  // An entry that holds the text may be below the cutoff, but then its own name still finds it.
  const text = request.query.text ?? "";
  const [likeliest] = known.items.filter(isIn(short.value)).filter(isNew).filter((item) => coverage(item, text) > 0)
    .sort((a, b) => coverage(b, text) - coverage(a, text));
  const [name] = likeliest ? fieldReader("displayName")(likeliest) : [];
  if (!name) return undefined;
  const byName = await client.page("search", searchFor(name, known), { about: "text as people write it" });
  const isWhole = byName.token === undefined && known.isBelowAnyCap(byName.size);
  if (!isWhole || byName.items.some(({ identifier }) => identifier === likeliest.identifier)) return undefined;
  const actual = `${found.items.length}, without ${
    quote(likeliest.identifier)
  }, which its own name does not find either`;
  return { ...fault, actual, fix: "index every entry when it is stored", exchanges: [...exchanges, byName.exchange] };
}
