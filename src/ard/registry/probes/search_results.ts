import { ITEM_RULES } from "../client/route_rules.ts";
import { tooLittleData } from "./comparison.ts";
import { richestSample, type Sample } from "./known_entries.ts";
import type { Probe } from "./probe.ts";
import { sampleSearches } from "./sample_searches.ts";

export const searchResults: Probe<Sample> = {
  sends: "nothing of its own: it reads the sample searches",
  owed: "results with a valid identifier and valid terms",
  decides: Object.values(ITEM_RULES.search),
  needs: [sampleSearches],
  run({ known }) {
    const sample = richestSample(known);
    if (!sample) throw tooLittleData("no search gave a result; name a text that does with --query");
    return sample;
  },
};
