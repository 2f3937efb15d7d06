import { decide, firstSuspicion, ifOffered, together, tooLittleData } from "../comparison.ts";
import { FILTER_RULES } from "../../client/request_rules.ts";
import { singleFilterKeys } from "./filter_single_keys.ts";
import { type Constraint, FilteredSearch, identifiersOf } from "../filtered_search.ts";
import { absentValue } from "../known_entries.ts";
import type { Probe } from "../probe.ts";

export const filterAnd: Probe = {
  sends: "two filter keys together, also with a value that matches nothing",
  owed: "the intersection of what each key gives",
  decides: [FILTER_RULES.and],
  needs: [singleFilterKeys],
  run({ client, known, resultOf }) {
    const [subject, other] = resultOf(singleFilterKeys);
    const message = "the keys of a filter do not combine with AND";
    return decide(client, FILTER_RULES.and, async (client) => {
      if (!other) throw tooLittleData("only one filter key was seen to work");
      const search = (...constraints: Constraint[]): Promise<FilteredSearch> =>
        FilteredSearch.run(client, known, subject.sample.text, constraints);
      const first: Constraint = [subject.field, [subject.values[0]]];
      const one = await search(first);
      const shared = one.found.items.flatMap((item) => known.valuesOf(item, other.field))[0];
      const second: Constraint = [other.field, [shared ?? other.values[0]]];
      const absent: Constraint = [other.field, [absentValue(other.field)]];
      const absentFirst: Constraint = [subject.field, [absentValue(subject.field)]];
      const [two, both, ...impossible] = await together([
        search(second),
        search(first, second),
        ...[[first, absent], [absent, first], [absentFirst, second]].map((constraints) =>
          ifOffered(search(...constraints))
        ),
      ]);
      const inTwo = identifiersOf(two.found);
      const common = new Set([...identifiersOf(one.found)].filter((identifier) => inTwo.has(identifier)));
      return firstSuspicion(
        () => both.strayResult(message),
        () => impossible.map((each) => each?.anyResult(message)).find(Boolean),
        () => both.missingResult(message, common),
        () => both.extraResult(message, [one, two], (identifier) => common.has(identifier)),
      );
    });
  },
};
