import { listed, quote } from "../../../../text/phrases.ts";
import { fieldReader, type Filter, filterMatcher } from "../../../model/query.ts";
import type { CheckedClient } from "../../client/checked_client.ts";
import { faultExample, registryRule, SECTION } from "../../client/route_rules.ts";
import type { Comparison } from "../comparison.ts";
import { countMismatch, type FacetReading, isShownBy, wholeFacet, wholeListing } from "../facet_readings.ts";
import { firstFacets, singleValuedField } from "../first_facets.ts";
import { decideInTurn, isBudgetTight } from "../in_turn.ts";
import { absentValue, byFrequency } from "../known_entries.ts";
import type { Probe } from "../probe.ts";
import { facetCounts } from "./counts.ts";
import { exploreCounts } from "./labels.ts";

export const exploreFilter = registryRule("explore")({
  id: "explore-filter",
  severity: "error",
  requirement: "Explore applies a filter as search does.",
  why: "The counts would describe another set than the one that the client asked about.",
  spec: `ARD §5.3.1 and ${SECTION.explore.slice(4)}`,
  example: () => faultExample("explore-ignore-filter"),
});

export const exploreFilters: Probe = {
  sends: "a facet under filters on each key, with real and impossible values, several values, two keys and a string",
  owed: "the buckets of the entries that match",
  decides: [exploreFilter],
  needs: [firstFacets, facetCounts],
  async run({ client, recorder, known, resultOf }) {
    const offer = resultOf(firstFacets);
    const field = singleValuedField(offer, known);
    const countsHold = resultOf(facetCounts);
    // Under a text, a filter may let in entries that were below the cutoff.
    const withCounts = !offer.query?.text && recorder.outcomeOf(exploreCounts) !== "failed";
    const isTight = isBudgetTight(client, known);

    /** The facet under `filter` is the facet under its other keys, less the buckets that its own key rules out. */
    function check(filter: Filter, what: string, isImpossible = false): Comparison {
      const { [field]: own, ...rest } = filter;
      // The array form was accepted before a bare string is tried.
      const expectation = { about: what, isOptional: Object.values(filter).every(Array.isArray) };
      const fault = {
        message: `explore accepts ${what}, but does not honour it`,
        cause: Object.keys(filter).length > 1 ? "and" : "filter",
      };
      return async (client: CheckedClient) => {
        const query = own && !isImpossible && Object.keys(rest).length > 0
          ? { filter: rest, ...offer.query }
          : offer.query;
        const wider = await wholeFacet(client, field, query, expectation);
        const facet = await wholeFacet(client, field, { filter, ...offer.query }, expectation);
        const kept = wider.buckets.filter(({ value }) => !isImpossible && [own].flat().includes(value));
        const [owed, actual] = [kept, facet.buckets].map((buckets) => bucketsInWords(buckets, withCounts));
        const isExact = isImpossible ||
          (own !== undefined && (withCounts || query === offer.query) && !hasCaseVariants(valuesIn(wider), own));
        if (isExact ? owed !== actual : facet.buckets.length === 0) {
          const expected = `${isExact ? owed : "a bucket"} under ${JSON.stringify(filter)}`;
          const exchanges = isImpossible ? [facet.exchange] : [facet.exchange, wider.exchange];
          return { ...fault, expected, actual, exchanges, isPlain: isImpossible };
        }
        if (!countsHold || isImpossible) return undefined;
        const { items } = await wholeListing(client, known);
        const isComparable = isShownBy(items, field) &&
          Object.entries(filter).every(([key, wanted]) =>
            isShownBy(items, key) && !hasCaseVariants(items.flatMap(fieldReader(key)), wanted)
          );
        const mismatch = isComparable
          ? countMismatch(facet, field, items.filter(filterMatcher({ filter })))
          : undefined;
        return mismatch && { ...mismatch, ...fault };
      };
    }

    // The listing may be ahead of explore, and under a text only explore's own values are sure to match something.
    const sure = countsHold ? known.items : offer.query?.text ? [] : known.samples.flatMap(({ page }) => page.items);
    const valuesOf = (key: string): string[] =>
      known.facetValues.get(key) ?? byFrequency(sure.flatMap(fieldReader(key)));
    const keys = [
      ...new Set([field, "publisher", "tags", "capabilities", ...known.dottedFields().slice(-1).map(({ key }) => key)]),
    ]
      .filter((key) => valuesOf(key).length > 0 && !(isTight && key === "capabilities"));
    const passes = await decideInTurn(
      client,
      exploreFilter,
      keys.flatMap((key) => [
        check({ [key]: [valuesOf(key)[0]] }, `a filter on ${quote(key)}`),
        check({ [key]: [absentValue({ key })] }, `a filter on ${quote(key)}`, true),
      ]),
    );
    const [main, ...others] = keys.filter((_, at) => passes[2 * at] && passes[2 * at + 1]);
    if (main !== field) return;

    const [first, ...further] = valuesOf(field).slice(0, 2);
    const [several, twoKeys] = ["several values for one filter key", "a filter with two keys"];
    await decideInTurn(client, exploreFilter, [
      check({ [field]: [absentValue({ key: field }), first, ...further] }, several),
      check({ [field]: first }, "a bare string in a filter"),
      ...others.slice(0, 1).flatMap((key) => [
        check({ [field]: [first], [key]: [absentValue({ key })] }, twoKeys, true),
        check({ [key]: [absentValue({ key })], [field]: [first] }, twoKeys, true),
      ]),
      // An array term: its values are where "any" is most easily taken for "all".
      ...others.filter((key) => key === "tags" && !isTight).flatMap((key) => [
        check({ [key]: valuesOf(key).slice(0, 2) }, several),
        check({ [key]: [valuesOf(key)[0]], [field]: [first] }, twoKeys),
      ]),
    ]);
  },
};

function valuesIn({ buckets }: FacetReading): string[] {
  return buckets.map(({ value }) => value);
}

/** Where folding case would match more entries, either count is right. */
function hasCaseVariants(values: string[], wanted: Filter[string]): boolean {
  return [wanted].flat().some((each) =>
    values.some((value) => each !== value && each.toLowerCase() === value.toLowerCase())
  );
}

function bucketsInWords(buckets: FacetReading["buckets"], withCounts: boolean): string {
  const words = buckets.map(({ value, count }) => `${quote(value)}${withCounts && count ? ` (${count})` : ""}`).sort();
  return words.length === 0 ? "no bucket" : `buckets for ${listed(words, "and", 4)}`;
}
