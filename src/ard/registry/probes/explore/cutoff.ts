import { publisherOf } from "../../../model/identifier.ts";
import { DEFAULT_FACET_LIMIT } from "../../../model/registry_api.ts";
import { Blocked } from "../../client/checked_client.ts";
import { Unverifiable } from "../../client/connection.ts";
import type { Page } from "../../client/paged_reply.ts";
import { faultExample, registryRule, SECTION } from "../../client/route_rules.ts";
import { decide, together, tooLittleData } from "../comparison.ts";
import { facetCounts } from "./counts.ts";
import { exploreCounts } from "./labels.ts";
import { sumOf, wholeFacet } from "../facet_readings.ts";
import { firstFacets, singleValuedField } from "../first_facets.ts";
import { PAGING, searchPaging, textToPage, walkWithinBudget } from "../paging.ts";
import type { Probe } from "../probe.ts";
import { searchFor } from "../sample_searches.ts";

export const exploreCutoff = registryRule("explore")({
  id: "explore-cutoff",
  severity: "warning",
  requirement: "For one text, explore counts the entries that search finds.",
  why: "The same relevance cutoff governs both, so that a facet predicts what a search will give.",
  spec: SECTION.explore,
  example: () => faultExample("explore-ignore-text"),
});

const NO_SMALL_SET = "no search gave a small set of the registry's own entries";

export const facetCutoff: Probe = {
  sends: "one text to both search and explore",
  owed: "counts that add up to the number of results",
  decides: [exploreCutoff],
  needs: [firstFacets, facetCounts],
  after: [searchPaging],
  run({ client, recorder, known, resultOf }) {
    const field = singleValuedField(resultOf(firstFacets), known);
    if (recorder.outcomeOf(exploreCounts) === "failed") {
      throw new Blocked(exploreCounts, "the counts are wrong without a text too");
    }
    return decide(client, exploreCutoff, async (client) => {
      const smallestFirst = known.samples.filter(({ page }) => page.size > 0).sort((a, b) => a.page.size - b.page.size);
      const sample = smallestFirst.find(({ page }) => page.token === undefined) ?? smallestFirst[0];
      if (!sample || !known.federation) throw tooLittleData(NO_SMALL_SET);
      const text = await textToPage(client, sample, known);
      const [found, facet] = await together([
        walkWithinBudget(client, searchFor(text, known)),
        wholeFacet(client, field, { text }, { about: "a text" }),
      ]);
      if (!found.hasEnded) throw tooLittleData(NO_SMALL_SET);
      const inSearch = found.pages.reduce((sum, { size }) => sum + size, 0);
      const inFacet = sumOf(facet);
      if (inFacet === inSearch) return undefined;
      if (found.pages.length > 1 && recorder.outcomeOf(PAGING.search) === "failed") {
        throw new Blocked(PAGING.search, "the results cannot be counted, since paging fails");
      }
      if (
        inFacet > inSearch && known.samples.every(({ page }) => hasOnePerPublisher(page)) && hasOnePerPublisher(found)
      ) {
        throw new Unverifiable("search may give one result for each publisher");
      }
      const isComparable = inFacet > inSearch
        ? known.isBelowAnyCap(inSearch)
        : facet.buckets.length < DEFAULT_FACET_LIMIT;
      if (!isComparable) {
        throw new Unverifiable("search may cap its results");
      }
      const exchanges = [found.pages[0].exchange, facet.exchange];
      return {
        message: "explore and search match different sets for one text",
        expected: `${inSearch}, as search finds`,
        actual: String(inFacet),
        exchanges,
      };
    });
  },
};

function hasOnePerPublisher({ items }: Pick<Page, "items">): boolean {
  return new Set(items.map(({ identifier }) => publisherOf(identifier))).size === items.length;
}
