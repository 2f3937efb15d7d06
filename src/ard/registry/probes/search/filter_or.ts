import { decide, firstSuspicion, ifOffered, together, tooLittleData } from "../comparison.ts";
import { FILTER_RULES } from "../../client/request_rules.ts";
import { singleFilterKeys } from "./filter_single_keys.ts";
import { FilteredSearch, identifiersOf } from "../filtered_search.ts";
import { absentValue } from "../known_entries.ts";
import type { Probe } from "../probe.ts";

export const filterOr: Probe = {
  sends: "two values for one filter key, and one value between two that match nothing",
  owed: "the union of what each value gives",
  decides: [FILTER_RULES.or],
  needs: [singleFilterKeys],
  run({ client, known, resultOf }) {
    const [subject] = resultOf(singleFilterKeys);
    const { field, values: [first, second] } = subject;
    const message = "the values of one filter key do not combine with OR";
    return decide(client, FILTER_RULES.or, async (client) => {
      const search = (...values: string[]): Promise<FilteredSearch> =>
        FilteredSearch.run(client, known, subject.sample.text, [[field, values]]);
      const [one, padded, other, both] = await together([
        search(first),
        // Values that match nothing, on both sides, expose a registry that reads only one, in data of any size.
        ifOffered(search(absentValue(field), first, absentValue(field, "other"))),
        second === undefined ? undefined : search(second),
        second === undefined ? undefined : search(first, second),
      ]);
      if (!padded && !both) throw tooLittleData("no filter key has two values");
      const union = identifiersOf({ items: [one, other].flatMap((part) => part?.found.items ?? []) });
      return firstSuspicion(
        () => both?.isWhole ? both.missingResult(message, union) : undefined,
        () => padded?.missingResult(message, identifiersOf(one.found)),
        () => padded?.strayResult(message),
        () => both?.strayResult(message),
        () => both?.missingResult(message, union),
        () => both?.extraResult(message, [one, other!], (identifier) => union.has(identifier)),
      );
    });
  },
};
