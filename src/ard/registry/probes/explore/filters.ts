import { listed, quote } from "../../../../text/phrases.ts";
import { fieldReader, filterMatcher } from "../../../model/query.ts";
import type { CheckedClient } from "../../client/checked_client.ts";
import { faultExample, registryRule, SECTION } from "../../client/route_rules.ts";
import { decide, type Suspicion } from "../comparison.ts";
import { facetCounts } from "./counts.ts";
import { countMismatch, isShownBy, wholeFacet, wholeListing } from "../facet_readings.ts";
import { type Constraint, queryFor } from "../filtered_search.ts";
import { type ExploreOffer, firstFacets, singleValuedField } from "../first_facets.ts";
import { absentValue, byFrequency, type Field, type KnownEntries } from "../known_entries.ts";
import type { Probe } from "../probe.ts";

export const exploreFilter = registryRule("explore")({
  id: "explore-filter",
  severity: "error",
  requirement: "Explore applies a filter as search does.",
  why: "The counts would describe another set than the one that the client asked about.",
  spec: `ARD §5.3.1 and ${SECTION.explore.slice(4)} (MUST)`,
  example: () => faultExample("explore-ignore-filter"),
});

export const exploreFilters: Probe = {
  sends: "a facet under filters with real and absent values, several values, two keys and a bare string",
  owed: "the buckets of the entries that match",
  decides: [exploreFilter],
  needs: [firstFacets, facetCounts],
  run({ client, known, resultOf }) {
    return compareFilters(client, known, resultOf(firstFacets), resultOf(facetCounts));
  },
};

/** What the facet must hold under a filter: nothing, something, or exactly these values. */
type Owed = "nothing" | "something" | string[];

/** With `countsHold`, the listing is whole and agrees with explore. */
async function compareFilters(
  client: CheckedClient,
  known: KnownEntries,
  offer: ExploreOffer,
  countsHold: boolean,
): Promise<void> {
  const facetField = singleValuedField(offer, known);

  function check(constraints: Constraint[], owed: Owed, what: string): Promise<boolean> {
    const query = { ...queryFor(constraints), ...offer.query };
    // The array form was accepted before a bare string is tried.
    const expectation = { about: what, isOptional: constraints.every(([, values]) => Array.isArray(values)) };
    return decide(client, exploreFilter, async (client): Promise<Suspicion | undefined> => {
      await wholeFacet(client, facetField, offer.query); // Read, so that a change in the data is noticed.
      const facet = await wholeFacet(client, facetField, query, expectation);
      const values = facet.buckets.map(({ value }) => value);
      const fault = {
        message: `explore accepts ${what}, but does not honour it`,
        cause: constraints.length > 1 ? "and" : "filter",
      };
      if (!isAsOwed(values, owed)) {
        const expected = `${bucketsInWords(owed)} under ${JSON.stringify(query.filter)}`;
        return {
          ...fault,
          expected,
          actual: bucketsInWords(values),
          exchanges: [facet.exchange],
          isPlain: owed === "nothing",
        };
      }
      if (!countsHold || owed === "nothing") return undefined;
      const { items } = await wholeListing(client, known);
      const keys = [facetField, ...Object.keys(query.filter)];
      const isComparable = !query["@context"] && keys.every((key) => isShownBy(items, key));
      const matched = items.filter(filterMatcher(query));
      // Where folding case would match more entries, either count is right.
      const isAmbiguous = constraints.some(([field, wanted]) =>
        hasCaseVariants(items.flatMap(fieldReader(field.key)), [wanted].flat())
      );
      const mismatch = isComparable && !isAmbiguous ? countMismatch(facet, facetField, matched) : undefined;
      return mismatch && { ...mismatch, ...fault };
    });
  }

  const valuesOf = (field: Field): string[] =>
    known.facetValues.get(field.key) ??
      byFrequency(known.items.flatMap((item) => known.valuesOf(item, field)));
  const main = { key: facetField };
  const [first, second] = valuesOf(main);
  const others = [{ key: "publisher" }, { key: "tags" }, ...known.dottedFields().slice(-1)]
    .filter((field) => field.key !== facetField && valuesOf(field).length > 0)
    // Under a text, only the values that explore itself gave are sure to match something.
    .filter((field) => !offer.query?.text || known.facetValues.has(field.key));

  const [works, ...othersWork] = await Promise.all([main, ...others].map(async (field) => {
    const what = `a filter on ${quote(field.key)}`;
    const results = await Promise.all([
      check([[field, [valuesOf(field)[0]]]], field === main ? [first] : "something", what),
      check([[field, [absentValue(field)]]], "nothing", what),
    ]);
    return results.every(Boolean);
  }));
  if (!works) return;
  const other = others.find((_, at) => othersWork[at]);
  const real: Constraint = [main, [first]];
  const absent: Constraint | undefined = other && [other, [absentValue(other)]];
  const both = second === undefined ? [first] : [first, second];
  await Promise.all([
    check([[main, [absentValue(main), ...both]]], both, "several values for one filter key"),
    check([[main, first]], [first], "a bare string in a filter"),
    ...absent ? [[real, absent], [absent, real]].map((pair) => check(pair, "nothing", "a filter with two keys")) : [],
  ]);
}

function hasCaseVariants(values: string[], wanted: string[]): boolean {
  return values.some((value) => wanted.some((each) => each !== value && each.toLowerCase() === value.toLowerCase()));
}

function isAsOwed(values: string[], owed: Owed): boolean {
  if (owed === "nothing") return values.length === 0;
  if (owed === "something") return values.length > 0;
  const folded = (list: string[]): string => [...new Set(list.map((value) => value.toLowerCase()))].sort().join();
  return folded(values) === folded(owed);
}

function bucketsInWords(buckets: Owed): string {
  if (buckets === "something") return "a bucket";
  if (buckets === "nothing" || buckets.length === 0) return "no bucket";
  return `buckets for ${listed(buckets.map(quote), "and", 3)}`;
}
