import { listed, quote } from "../../../../text/phrases.ts";
import { Blocked } from "../../client/checked_client.ts";
import { reportEvidence } from "../../client/evidence.ts";
import { faultExample, registryRule, SECTION } from "../../client/route_rules.ts";
import { ifOffered } from "../comparison.ts";
import { wholeFacet } from "../facet_readings.ts";
import { firstFacets } from "../first_facets.ts";
import { firstListing } from "../first_listing.ts";
import { byFrequency } from "../known_entries.ts";
import type { Probe } from "../probe.ts";
import { sampleSearches } from "../sample_searches.ts";

export const exploreCounts = registryRule("explore")({
  id: "explore-counts",
  severity: "error",
  requirement: "Facet values and counts agree with the registry's own entries.",
  why: "Counts cover the whole matched set. Clients show them, and send a bucket's value back as a filter.",
  spec: SECTION.explore,
  example: () => faultExample("explore-wrong-counts"),
});

/** Labels in place of values would make every later comparison fail, each without naming the cause. */
export const facetLabels: Probe = {
  sends: "a facet under a filter for an entry's own value, when that value has no bucket",
  owed: "a bucket with that value",
  decides: [],
  needs: [firstFacets],
  after: [firstListing, sampleSearches],
  async run({ client, recorder, known, resultOf }) {
    const { query } = resultOf(firstFacets);
    for (const [field, counted] of known.facetValues) {
      const held = byFrequency(known.items.flatMap((item) => known.valuesOf(item, { key: field })));
      const uncounted = held.find((value) => !includesFolded(counted, value));
      if (uncounted === undefined || counted.every((value) => includesFolded(held, value))) continue;
      const facet = await ifOffered(wholeFacet(client, field, { ...query, filter: { [field]: [uncounted] } }));
      const labels = facet?.buckets.map(({ value }) => value) ?? [];
      if (!facet || labels.length === 0 || labels.some((label) => includesFolded(held, label))) continue;
      reportEvidence(recorder, exploreCounts, {
        message: `the buckets of ${quote(field)} hold labels, not the values that the entries have`,
        expected: `the value ${quote(uncounted)}`,
        actual: listed(labels.map(quote), "and", 3),
        fix: `put the entries' own ${field} in "value", so that a client can send it back as a filter`,
        exchanges: [facet.exchange],
      });
      throw new Blocked(exploreCounts, "the facets hold labels");
    }
  },
};

function includesFolded(values: readonly string[], wanted: string): boolean {
  return values.some((value) => value.toLowerCase() === wanted.toLowerCase());
}
