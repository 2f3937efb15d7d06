import { publisherOf } from "../../../model/identifier.ts";
import type { Filter } from "../../../model/query.ts";
import { DEFAULT_FACET_LIMIT } from "../../../model/registry_api.ts";
import { Blocked, type CheckedClient } from "../../client/checked_client.ts";
import { Unverifiable } from "../../client/connection.ts";
import { keyOf, type Page } from "../../client/paged_reply.ts";
import { FILTER_RULES, PAGING } from "../../client/request_rules.ts";
import { faultExample, registryRule, SECTION } from "../../client/route_rules.ts";
import { decide, orRecorded, together, tooLittleData } from "../comparison.ts";
import { sumOf, wholeFacet } from "../facet_readings.ts";
import { firstFacets, singleValuedField } from "../first_facets.ts";
import { isBudgetTight } from "../in_turn.ts";
import { textToPage, walkWithinBudget } from "../paging.ts";
import type { Probe, ProbeContext } from "../probe.ts";
import { foundByName, searchByName } from "../relevance/own_entries_found.ts";
import { searchText } from "../relevance/text_effect.ts";
import { searchFor } from "../sample_searches.ts";
import { searchPaging } from "../search/paging.ts";
import { facetCounts } from "./counts.ts";
import { exploreFilter, exploreFilters } from "./filters.ts";
import { exploreCounts } from "./labels.ts";
import { afterLag } from "./lag.ts";
import { type Readings, resultsLeftOut, searchAgreement, unlistedResults } from "./search_agreement.ts";

export const exploreCutoff = registryRule("explore")({
  id: "explore-cutoff",
  severity: "warning",
  requirement: "For one text, explore counts the entries that search finds.",
  why: "The same relevance cutoff governs both, so that a facet predicts what a search will give.",
  spec: SECTION.explore,
  example: () => faultExample("explore-ignore-text"),
});

const NO_SMALL_SET = "no search gave a small set of the registry's own entries";
/** When one of these has failed, it explains why the routes disagree. */
const EXPLAINING_RULES = [exploreCounts, PAGING.search, searchText, searchByName, searchAgreement];

export const facetCutoff: Probe = {
  sends: "one text to both search and explore, alone and with a filter, and further searches if they disagree",
  owed: "counts that add up to the number of results",
  decides: [exploreCutoff, searchAgreement],
  needs: [firstFacets, facetCounts],
  after: [searchPaging, foundByName, unlistedResults, exploreFilters],
  async run(context) {
    const { client, known, recorder } = context;
    const field = singleValuedField(context.resultOf(firstFacets), known);
    const smallestFirst = known.samples.filter(({ page }) => page.size > 0).sort((a, b) => a.page.size - b.page.size);
    const whole = smallestFirst.filter(({ page }) => page.token === undefined);
    // The largest set below any cap shows the most.
    const sample = whole.findLast(({ page }) => known.isBelowAnyCap(page.size)) ?? whole[0] ?? smallestFirst[0];
    if (!sample || !known.federation) throw tooLittleData(NO_SMALL_SET);
    const text = await textToPage(client, sample, known);
    if (!await compareRoutes(context, field, text) || recorder.outcomeOf(exploreFilter) !== "passed") return;
    if (isBudgetTight(client, known)) return;
    const [{ value }] = (await wholeFacet(client, field, { text })).buckets;
    await compareRoutes(context, field, text, { [field]: [value] });
  },
};

async function compareRoutes(context: ProbeContext, field: string, text: string, filter?: Filter): Promise<boolean> {
  const { client, known, recorder } = context;
  const request = { ...searchFor(text, known), query: { text, filter } };
  const expectation = { about: filter ? "a text and a filter" : "a text", isOptional: !!filter };

  async function disagreement(client: CheckedClient): Promise<Readings | undefined> {
    const [facet] = await together([
      wholeFacet(client, field, request.query, expectation),
      client.page("search", request, expectation),
    ]);
    const found = await walkWithinBudget(client, request);
    if (!found.hasEnded || found.items.length + sumOf(facet) === 0) throw tooLittleData(NO_SMALL_SET);
    const [inSearch, inFacet] = [found.pages.reduce((sum, { size }) => sum + size, 0), sumOf(facet)];
    // A result that comes twice is for the rules of search to report.
    if (inFacet === inSearch || inFacet === new Set(found.items.map(keyOf)).size) return undefined;
    const explaining = [...EXPLAINING_RULES, ...filter ? Object.values(FILTER_RULES) : []]
      .find((rule) => recorder.outcomeOf(rule) === "failed");
    if (explaining) {
      throw new Blocked(explaining, `search and explore cannot be compared, since ${explaining.id} fails`);
    }
    if (inFacet > inSearch && [found, ...known.samples.map(({ page }) => page)].every(hasOnePerPublisher)) {
      throw new Unverifiable("search may give one result for each publisher");
    }
    if (inFacet > inSearch ? !known.isBelowAnyCap(inSearch) : facet.buckets.length >= DEFAULT_FACET_LIMIT) {
      throw new Unverifiable("search may cap its results");
    }
    return { request, field, found, facet };
  }

  // Only a disagreement is put to search, so that one which cannot be judged takes nothing from its rule.
  if (await orRecorded(recorder, [exploreCutoff], () => disagreement(client))) {
    await decide(client, searchAgreement, async (client) => {
      const readings = await disagreement(client);
      const fault = readings && await resultsLeftOut(client, known, readings);
      return fault && afterLag(client, fault);
    });
  }
  return decide(client, exploreCutoff, async (client) => {
    const readings = await disagreement(client);
    return readings && {
      message: "explore and search match different sets for one text",
      expected: `${readings.found.items.length}, as search finds${filter ? ` under ${JSON.stringify(filter)}` : ""}`,
      actual: String(sumOf(readings.facet)),
      exchanges: [readings.found.pages[0].exchange, readings.facet.exchange],
    };
  });
}

function hasOnePerPublisher({ items }: Pick<Page, "items">): boolean {
  return new Set(items.map(({ identifier }) => publisherOf(identifier))).size === items.length;
}
