import { LARGEST_PAGE } from "../../model/registry_api.ts";
import { PAGE_RULES, type PagedRoute } from "../client/paged_reply.ts";
import { ifOffered, orRecorded } from "./comparison.ts";
import { listedItems } from "./first_listing.ts";
import type { Probe } from "./probe.ts";
import { searchFor } from "./sample_searches.ts";
import { searchResults } from "./search_results.ts";

const MAY_REFUSE = { about: "a pageSize over 100", isOptional: true };

/** Only a set that fills the largest page can show that the bound is missing. */
export function oversizedPage(route: PagedRoute): Probe {
  const decides = [PAGE_RULES[route].defaultSize];
  return {
    sends: `a ${route} request with pageSize 101, when it is known to fill a page`,
    owed: "at most 100 entries, or 400",
    decides,
    needs: [route === "search" ? searchResults : listedItems],
    async run({ client, recorder, known, resultOf }) {
      const candidates = route === "search"
        ? known.samples.map(({ text, page }) => ({ page, request: searchFor(text, known) }))
        : [{ page: resultOf(listedItems), request: {} }];
      const full = candidates.find(({ page }) => page.size >= LARGEST_PAGE);
      if (!full) return;
      const request = { ...full.request, pageSize: LARGEST_PAGE + 1 };
      await orRecorded(recorder, decides, () => ifOffered(client.page(route, request, MAY_REFUSE)));
    },
  };
}
