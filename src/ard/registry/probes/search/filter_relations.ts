import type { Rule } from "../../../../engine/rule.ts";
import { fieldReader } from "../../../model/query.ts";
import type { Expectation } from "../../client/checked_client.ts";
import { FILTER_RULES, PAGING } from "../../client/request_rules.ts";
import { FILTER_FAULTS } from "../../client/search_filter_check.ts";
import { decide, firstSuspicion, ifOffered, type Suspicion, together, tooLittleData } from "../comparison.ts";
import { type Constraint, FilteredSearch, walkSearch } from "./filtered_search.ts";
import { isBudgetTight } from "../in_turn.ts";
import { absentValue, type KnownEntries } from "../known_entries.ts";
import { searchPaging } from "./paging.ts";
import type { Probe } from "../probe.ts";
import { difference, entrySet, intersection, union } from "../relations.ts";
import { searchFor } from "../sample_searches.ts";
import { singleFilterKeys, type Subject } from "./filter_single_keys.ts";

type Search = (constraints: Constraint[], expectation?: Expectation) => Promise<FilteredSearch>;

/** A relation between filtered searches for one text, on keys that work on their own. */
function filterRelation(
  rule: Rule,
  described: Pick<Probe, "sends" | "owed">,
  compare: (search: Search, subjects: Subject[], known: KnownEntries) => Promise<Suspicion | undefined>,
): Probe {
  return {
    ...described,
    decides: [rule],
    needs: [singleFilterKeys],
    run({ client, known, resultOf }) {
      const subjects = resultOf(singleFilterKeys);
      const request = searchFor(subjects[0].sample.text, known);
      return decide(
        client,
        rule,
        (client) => compare((...asked) => FilteredSearch.run(client, known, request, ...asked), subjects, known),
      );
    },
  };
}

export const filterOr = filterRelation(FILTER_RULES.or, {
  sends: "two values for one filter key, and one value between two that match nothing",
  owed: "the union of what each value gives",
}, async (search, [{ field, values: [first, second] }]) => {
  const message = FILTER_FAULTS.or;
  const [one, padded, other, both] = await together([
    search([[field, [first]]]),
    // Values that match nothing, on both sides, expose a registry that reads only one, in data of any size.
    ifOffered(search([[field, [absentValue(field), first, absentValue(field, "other")]]])),
    second === undefined ? undefined : search([[field, [second]]]),
    second === undefined ? undefined : search([[field, [first, second]]]),
  ]);
  if (!padded && !both) throw tooLittleData("no filter key has two values");
  const againstUnion = (): Suspicion | undefined =>
    both?.differenceFrom(message, union(one.set, other!.set), "the values give on their own");
  return firstSuspicion(
    () => both?.set.isWhole ? againstUnion() : undefined,
    () => padded?.differenceFrom(message, one.set, "the one real value gives on its own"),
    againstUnion,
  );
});

export const federatedOr: Probe = {
  sends: "where the default federation, auto, adds results: a value of theirs between two that match nothing",
  owed: "what that value gives on its own",
  decides: [FILTER_RULES.or],
  needs: [singleFilterKeys, filterOr],
  after: [searchPaging],
  async run({ client, recorder, known, resultOf }) {
    // Confirming a fault of paging takes the requests that were to spare.
    if (!resultOf(filterOr) || isBudgetTight(client, known) || recorder.outcomeOf(PAGING.search) === "failed") return;
    const subjects = resultOf(singleFilterKeys);
    const local = searchFor(subjects[0].sample.text, known);
    const merged = { ...local, federation: undefined };
    const [own, all] = await together([walkSearch(client, local), walkSearch(client, merged)]);
    const theirs = all.items.filter((item) => !own.items.some(({ identifier }) => identifier === item.identifier));
    const drawn = subjects.flatMap(({ field }) => {
      const held = new Set(known.items.flatMap(fieldReader(field.key, field.context)));
      return theirs.flatMap((item) => known.valuesOf(item, field))
        .map((value) => ({ field, value, isHeld: held.has(value) }));
    });
    if (drawn.length === 0) return;
    // Under a cap, entries of its own that share the value would fill the gap that the upstream's leave.
    const { field, value } = drawn.find(({ isHeld }) => !isHeld) ?? drawn[0];
    await decide(client, FILTER_RULES.or, async (client) => {
      const search = (values: string[]): Promise<FilteredSearch | undefined> =>
        ifOffered(FilteredSearch.run(client, known, merged, [[field, values]]));
      const [one, padded] = await together([
        search([value]),
        search([absentValue(field), value, absentValue(field, "other")]),
      ]);
      const message = `with federation "auto", ${FILTER_FAULTS.or}`;
      const suspicion = one && padded?.differenceFrom(message, one.set, "the one real value gives on its own");
      return suspicion && { ...suspicion, fix: "send every value of a filter to upstream registries" };
    });
  },
};

export const filterAnd = filterRelation(FILTER_RULES.and, {
  sends: "two filter keys together, also with a value that matches nothing",
  owed: "the intersection of what each key gives",
}, async (search, [subject, other], known) => {
  const message = FILTER_FAULTS.and;
  if (!other) throw tooLittleData("only one filter key was seen to work");
  const first: Constraint = [subject.field, [subject.values[0]]];
  const one = await search([first]);
  const shared = one.found.items.flatMap((item) => known.valuesOf(item, other.field))[0];
  const second: Constraint = [other.field, [shared ?? other.values[0]]];
  const absent = ({ field }: Subject): Constraint => [field, [absentValue(field)]];
  const [two, both, ...impossible] = await together([
    search([second]),
    search([first, second]),
    ...[[first, absent(other)], [absent(other), first], [absent(subject), second]].map((each) =>
      ifOffered(search(each))
    ),
  ]);
  return impossible.map((each) => each?.anyResult(message)).find(Boolean) ??
    both.differenceFrom(message, intersection(one.set, two.set), "both keys give on their own");
});

export const filterBareString = filterRelation(FILTER_RULES.bareString, {
  sends: "a filter value as a bare string",
  owed: "the results of an array of that string",
}, async (search, [{ field, values: [value] }]) => {
  const message = FILTER_FAULTS.bareString;
  const about = "a bare string in a filter";
  const [array, bare, absent] = await together([
    search([[field, [value]]]),
    // The array was accepted, so 400 is no excuse here.
    search([[field, value]], { about }),
    ifOffered(search([[field, absentValue(field)]], { about, isOptional: true })),
  ]);
  return absent?.anyResult(message) ??
    bare.differenceFrom(message, array.set, "the array gives");
});

/** A registry that ranks everything has no such text, and passes. */
export const filterWithText: Probe = {
  sends: "a text that finds nothing, with a filter that matches",
  owed: "no result",
  decides: [FILTER_RULES.and],
  needs: [singleFilterKeys],
  run({ client, known, resultOf }) {
    const [{ field, values: [value] }] = resultOf(singleFilterKeys);
    const request = searchFor("zzqxjkvw", known);
    return decide(client, FILTER_RULES.and, async (client) => {
      if ((await walkSearch(client, request)).items.length > 0) return undefined;
      const { set, all } = await FilteredSearch.run(client, known, request, [[field, [value]]]);
      return difference(
        "a filter makes the registry disregard the text",
        set,
        entrySet(all, true),
        "the text gives alone",
      );
    });
  },
};
