import type { SearchRequest } from "../../../model/registry_api.ts";
import { Blocked, type CheckedClient } from "../../client/checked_client.ts";
import { PAGE_RULES } from "../../client/paged_reply.ts";
import { PAGING } from "../../client/request_rules.ts";
import { walkPages } from "../../client/walk.ts";
import { type Suspicion, together } from "../comparison.ts";
import { comparePageSizes, textToPage, walkWithinBudget } from "../paging.ts";
import { circle, loss, overlap } from "../paging_faults.ts";
import { type Probe, TOO_FEW_ENTRIES } from "../probe.ts";
import { searchFor } from "../sample_searches.ts";
import { searchResults } from "../search_results.ts";

export const searchPaging: Probe = {
  sends: "one search in large pages and in small ones, and its first pages in each federation mode",
  owed: "each entry once, in pages no larger than was asked for, and an end",
  decides: [...Object.values(PAGE_RULES.search), PAGING.search],
  needs: [searchResults],
  ifUndecided: TOO_FEW_ENTRIES,
  async run({ client, known, resultOf }) {
    const request = searchFor(await textToPage(client, resultOf(searchResults), known), known);
    return comparePageSizes(
      client,
      "search",
      request,
      (client) => walkWithinBudget(client, request),
      (client, pageSize) => pagingInOtherModes(client, request, pageSize),
    );
  },
};

/**
 * Whether a second page can be had in the modes that `local` does not use. Each mode is compared with itself,
 * since other registries' results may displace this one's.
 */
async function pagingInOtherModes(
  client: CheckedClient,
  local: SearchRequest,
  pageSize: number,
): Promise<Suspicion | undefined> {
  const modes = ([undefined, "auto", "referrals"] as const).filter((mode) => mode !== local.federation);
  const suspicions = await together(
    modes.map((federation) =>
      pagingInMode(client, { ...local, federation }, pageSize).catch((error) => {
        // A mode that is refused has its own finding.
        if (!(error instanceof Blocked)) throw error;
        return undefined;
      })
    ),
  );
  return suspicions.find(Boolean);
}

async function pagingInMode(
  client: CheckedClient,
  request: SearchRequest,
  pageSize: number,
): Promise<Suspicion | undefined> {
  const about = request.federation ? `federation "${request.federation}"` : "the default federation";
  const small = await walkPages(client, "search", { ...request, pageSize }, ({ pages }) => pages.length < 2, { about });
  let suspicion = circle(small);
  const seemsToOverlap = overlap(small, { ...small, items: [] });
  if (!suspicion && (small.pages.length === 1 || seemsToOverlap)) {
    const large = await walkPages(client, "search", request, () => false, { about });
    if (seemsToOverlap) suspicion = overlap(small, large);
    else if (large.items.length > small.items.length) suspicion = loss(small, large, "search");
  }
  return suspicion && { ...suspicion, message: `with ${about}, ${suspicion.message}` };
}
