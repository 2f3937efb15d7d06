import { decide } from "../comparison.ts";
import { FILTER_RULES } from "../../client/request_rules.ts";
import { singleFilterKeys } from "./filter_single_keys.ts";
import { FilteredSearch, walkSearch } from "../filtered_search.ts";
import type { Probe } from "../probe.ts";

const NONSENSE = "zzqxjkvw";

/** A registry that ranks everything has no such text, and passes. */
export const filterWithText: Probe = {
  sends: "a text that finds nothing, with a filter that matches",
  owed: "no result",
  decides: [FILTER_RULES.and],
  needs: [singleFilterKeys],
  run({ client, known, resultOf }) {
    const [{ field, values }] = resultOf(singleFilterKeys);
    return decide(client, FILTER_RULES.and, async (client) => {
      if ((await walkSearch(client, known, NONSENSE)).items.length > 0) return undefined;
      const search = await FilteredSearch.run(client, known, NONSENSE, [[field, [values[0]]]]);
      const suspicion = search.anyResult("a filter makes the registry disregard the text");
      const exchanges = [search.all, search.found].map(({ pages }) => pages[0].exchange);
      return suspicion && { ...suspicion, expected: "no result, as without the filter", exchanges, isPlain: false };
    });
  },
};
