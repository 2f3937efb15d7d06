import { faultExample, registryRule } from "../../client/route_rules.ts";
import { walkPages } from "../../client/walk.ts";
import { decide, together, tooLittleData } from "../comparison.ts";
import { federationModes } from "./federation_modes.ts";
import { walkSearch } from "./filtered_search.ts";
import type { Probe } from "../probe.ts";
import { difference, entrySet, intersection } from "../relations.ts";
import { searchFor } from "../sample_searches.ts";
import { searchResults } from "../search_results.ts";

const searchDefaultMode = registryRule("search")({
  id: "search-default-mode",
  severity: "warning",
  requirement: 'A search without federation acts as "auto", which finds the registry\'s own entries too.',
  why: 'Most clients name no mode, and count on the default, which is "auto".',
  spec: "ARD §5.4",
  example: () => faultExample("narrow-default-mode"),
});

export const defaultMode: Probe = {
  sends: 'one search without federation, and with federation "auto"',
  owed: "the same entries",
  decides: [searchDefaultMode],
  needs: [searchResults, federationModes],
  run({ client, known, resultOf }) {
    const request = searchFor(resultOf(searchResults).text, known);
    return decide(client, searchDefaultMode, async (client) => {
      if (!resultOf(federationModes).includes("auto")) throw tooLittleData('federation "auto" gave no results');
      const [absent, auto] = await together(([undefined, "auto"] as const).map(async (federation) => {
        const walk = await walkPages(client, "search", { ...request, federation }, () => false, {
          about: "pageSize 100",
        });
        return entrySet(walk, walk.hasEnded);
      }));
      // Better results from elsewhere may displace some of its own, so only the loss of all of them counts.
      const own = entrySet(await walkSearch(client, request), false);
      const lacksOwn = auto.isWhole && known.isBelowAnyCap(auto.identifiers.length) &&
        intersection(own, auto).identifiers.length === 0;
      return lacksOwn
        ? difference(
          'federation "auto" finds none of the registry\'s own entries',
          auto,
          own,
          'federation "none" gives',
        )
        : difference('a search without federation is not treated as "auto"', absent, auto, 'federation "auto" gives');
    });
  },
};
