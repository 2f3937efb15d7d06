import type { CheckedClient } from "../client/checked_client.ts";
import { ROUTE_RULES, searchReferral } from "../client/route_rules.ts";
import { orRecorded } from "./comparison.ts";
import { firstSearch, firstText } from "./first_search.ts";
import type { Probe } from "./probe.ts";

export const localSearch: Probe = {
  sends: "a search with federation none",
  owed: "200",
  decides: [ROUTE_RULES.search.accepts],
  needs: [firstSearch],
  async run({ client, known, userTexts }) {
    if (await acceptsMode(client, firstText(userTexts), "none")) known.federation = "none";
  },
};

/** Whether the mode is accepted. What its replies hold is checked with every page. */
export async function acceptsMode(
  client: CheckedClient,
  text: string,
  federation: "auto" | "referrals" | "none",
): Promise<boolean> {
  client.recorder.notOffered("the registry gave no referral", searchReferral);
  const page = await orRecorded(client.recorder, [ROUTE_RULES.search.accepts], () => {
    return client.page("search", { query: { text }, federation }, { about: `federation "${federation}"` });
  });
  return page !== undefined;
}
