import { exploreFilters } from "./explore/filters.ts";
import { facetCounts } from "./explore/counts.ts";
import { facetCutoff } from "./explore/cutoff.ts";
import { facetLabels } from "./explore/labels.ts";
import { facetOptions } from "./explore/options.ts";
import { unlistedResults } from "./explore/search_agreement.ts";
import { federationModes, resultRanking } from "./search/federation_modes.ts";
import { defaultMode } from "./search/default_mode.ts";
import { furtherDraws, riskiestDraws } from "./search/filter_draws.ts";
import { federatedOr, filterAnd, filterBareString, filterOr, filterWithText } from "./search/filter_relations.ts";
import { singleFilterKeys } from "./search/filter_single_keys.ts";
import { firstFacets } from "./first_facets.ts";
import { firstListing, listedItems } from "./first_listing.ts";
import { firstSearch } from "./first_search.ts";
import { identifierFilter } from "./identifiers/filter.ts";
import { identifiersKept } from "./identifiers/kept.ts";
import { illegalRequests } from "./illegal_requests.ts";
import { listFilter } from "./list/filter.ts";
import { listOrderBy } from "./list/order_by.ts";
import { listPaging } from "./list/paging.ts";
import { stableListOrder } from "./list/stable_order.ts";
import { listTotal } from "./list/total.ts";
import { listViews } from "./list/views.ts";
import { listingPart } from "./listing_part.ts";
import { localSearch } from "./local_search.ts";
import { oversizedPage } from "./oversized_page.ts";
import { searchPaging } from "./search/paging.ts";
import type { Probe } from "./probe.ts";
import { reachable } from "./reachable.ts";
import { EXPECT_PROBES, RELEVANCE_PROBES } from "./relevance/all.ts";
import { sampleSearches } from "./sample_searches.ts";
import { scoreSpread } from "./search/score_spread.ts";
import { searchResults } from "./search_results.ts";

/** The catalogue and the schedule. Reports list the rules in this order; `needs` and `after` say when each probe runs. */
export const PROBES: readonly Probe[] = [
  reachable,
  firstSearch,
  localSearch,
  sampleSearches,
  searchResults,
  scoreSpread,
  federationModes,
  defaultMode,
  resultRanking,
  singleFilterKeys,
  riskiestDraws,
  furtherDraws,
  filterOr,
  federatedOr,
  filterAnd,
  filterWithText,
  filterBareString,
  searchPaging,
  oversizedPage("search"),
  illegalRequests("search"),
  ...RELEVANCE_PROBES,
  identifiersKept,
  identifierFilter,
  ...EXPECT_PROBES,

  firstListing,
  listedItems,
  oversizedPage("list"),
  listingPart,
  listTotal,
  stableListOrder,
  listFilter,
  listOrderBy,
  listPaging,
  listViews,
  illegalRequests("list"),

  firstFacets,
  facetOptions,
  facetLabels,
  exploreFilters,
  facetCounts,
  unlistedResults,
  facetCutoff,
  illegalRequests("explore"),
];
