import { LARGEST_PAGE } from "../../model/registry_api.ts";
import { PAGE_RULES } from "../client/paged_reply.ts";
import { ifOffered, orRecorded } from "./comparison.ts";
import { listedItems } from "./first_listing.ts";
import type { Probe } from "./probe.ts";
import { searchFor } from "./sample_searches.ts";
import { searchResults } from "./search_results.ts";

const OVERSIZED = LARGEST_PAGE + 1;
const MAY_REFUSE = { about: "a pageSize over 100", isOptional: true };

export const oversizedSearchPage: Probe = {
  sends: "a search with pageSize 101, when a text is known to fill a page",
  owed: "at most 100 results, or 400",
  decides: [PAGE_RULES.search.defaultSize],
  needs: [searchResults],
  async run({ client, recorder, known }) {
    const largest = known.samples.find(({ page }) => page.size >= LARGEST_PAGE);
    if (!largest) return;
    const request = { ...searchFor(largest.text, known), pageSize: OVERSIZED };
    await orRecorded(
      recorder,
      [PAGE_RULES.search.defaultSize],
      () => ifOffered(client.page("search", request, MAY_REFUSE)),
    );
  },
};

export const oversizedListPage: Probe = {
  sends: "a request for the listing with pageSize 101, when it fills a page",
  owed: "at most 100 items, or 400",
  decides: [PAGE_RULES.list.defaultSize],
  needs: [listedItems],
  async run({ client, recorder, resultOf }) {
    if (resultOf(listedItems).size < LARGEST_PAGE) return;
    const request = { pageSize: OVERSIZED };
    await orRecorded(
      recorder,
      [PAGE_RULES.list.defaultSize],
      () => ifOffered(client.page("list", request, MAY_REFUSE)),
    );
  },
};
