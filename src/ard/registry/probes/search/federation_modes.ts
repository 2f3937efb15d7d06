import type { Federation } from "../../../model/registry_api.ts";
import { RESULT_RULES } from "../../client/paged_reply.ts";
import { ROUTE_RULES, searchReferral } from "../../client/route_rules.ts";
import { firstText } from "../first_search.ts";
import { richestSample } from "../known_entries.ts";
import { acceptsMode } from "../local_search.ts";
import { type Probe, TOO_FEW_ENTRIES } from "../probe.ts";
import { sampleSearches } from "../sample_searches.ts";
import { searchResults } from "../search_results.ts";

/** Its result is the modes that are accepted, those that reach other registries first. */
export const federationModes: Probe<(Federation | undefined)[]> = {
  sends: "one search with federation auto and one with referrals",
  owed: "200, and only well-formed referrals",
  decides: [ROUTE_RULES.search.accepts, searchReferral],
  needs: [sampleSearches],
  async run({ client, known, userTexts }) {
    const text = richestSample(known)?.text ?? firstText(userTexts);
    const modes = ["auto", "referrals"] as const;
    const isAccepted = await Promise.all(modes.map((mode) => acceptsMode(client, text, mode)));
    return [...new Set([undefined, ...modes.filter((_, at) => isAccepted[at]), known.federation])];
  },
};

export const resultRanking: Probe = {
  sends: "nothing of its own: it reads the searches in each federation mode",
  owed: "the best result first, the usual terms, and referrals only when asked for",
  decides: Object.values(RESULT_RULES),
  needs: [searchResults, federationModes],
  ifUndecided: TOO_FEW_ENTRIES,
  // Each page was checked as it came.
  run() {},
};
