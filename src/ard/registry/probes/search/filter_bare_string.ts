import { decide, ifOffered, type Suspicion, together } from "../comparison.ts";
import { FILTER_RULES } from "../../client/request_rules.ts";
import { singleFilterKeys } from "./filter_single_keys.ts";
import { FilteredSearch, identifiersOf } from "../filtered_search.ts";
import { absentValue } from "../known_entries.ts";
import type { Probe } from "../probe.ts";

/** The array was accepted, so 400 is no excuse here. */
export const filterBareString: Probe = {
  sends: "a filter value as a bare string",
  owed: "the results of an array of that string",
  decides: [FILTER_RULES.bareString],
  needs: [singleFilterKeys],
  run({ client, known, resultOf }) {
    const [subject] = resultOf(singleFilterKeys);
    const { field, values: [value] } = subject;
    const message = "a bare string in a filter is not read as an array of that string";
    const mustAccept = { about: "a bare string in a filter" };
    return decide(client, FILTER_RULES.bareString, async (client): Promise<Suspicion | undefined> => {
      const [array, bare, absent] = await together([
        FilteredSearch.run(client, known, subject.sample.text, [[field, [value]]]),
        FilteredSearch.run(client, known, subject.sample.text, [[field, value]], mustAccept),
        ifOffered(
          FilteredSearch.run(client, known, subject.sample.text, [[field, absentValue(field)]], {
            ...mustAccept,
            isOptional: true,
          }),
        ),
      ]);
      return bare.strayResult(message) ?? absent?.anyResult(message) ??
        bare.missingResult(message, identifiersOf(array.found));
    });
  },
};
