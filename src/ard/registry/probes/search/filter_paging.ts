import { decide } from "../comparison.ts";
import { FILTER_RULES } from "../../client/request_rules.ts";
import { singleFilterKeys, type Subject } from "./filter_single_keys.ts";
import { FilteredSearch, identifiersOf } from "../filtered_search.ts";
import type { KnownEntries } from "../known_entries.ts";
import { leaveToPaging } from "../paging_faults.ts";
import type { Probe } from "../probe.ts";

export const filterPaging: Probe = {
  sends: "a filtered search in pages so small that there is a second one",
  owed: "only matching results on the second page too",
  decides: [FILTER_RULES.term],
  needs: [singleFilterKeys],
  run({ client, known, resultOf }) {
    const subjects = resultOf(singleFilterKeys);
    const { field, rule, sample, values: [value] } = subjects.find((each) => splitsResults(each, known)) ?? subjects[0];
    const message = "a filter is honoured on the first page, but not on the next";
    return decide(client, rule, async (client) => {
      const whole = await FilteredSearch.run(client, known, sample.text, [[field, [value]]]);
      if (whole.found.items.length < 2) return undefined;
      // The longer the second page, the surer that a result which does not match turns up on it.
      const pageSize = Math.min(whole.found.items.length - 1, 20);
      const second = await whole.secondPage(client, pageSize).catch(leaveToPaging);
      if (!second) return undefined;
      const matching = identifiersOf(whole.found);
      return second.strayResult(message) ?? second.extraResult(message, [whole], (each) => matching.has(each));
    });
  },
};

/** Whether the subject's first value matches enough results for two pages, but not all of them. */
function splitsResults({ field, sample: { page }, values: [value] }: Subject, known: KnownEntries): boolean {
  const matches = page.items.filter((item) => known.valuesOf(item, field).includes(value)).length;
  return matches >= 2 && matches < page.items.length;
}
