import { publisherOf } from "../../../model/identifier.ts";
import { fieldReader } from "../../../model/query.ts";
import type { Page } from "../../client/paged_reply.ts";
import { together } from "../comparison.ts";
import type { Probe } from "../probe.ts";
import { sampleSearches } from "../sample_searches.ts";
import { heldEntries, type Term, textsOf } from "./held_entries.ts";
import { listedPages } from "./listed_pages.ts";
import { addRecall, Finder, type Lookup, type Question, ROOMY_PAGE } from "./lookup.ts";
import { searchableBy, textForms } from "./text_forms.ts";

const MOST_NAMES = 6;
const MOST_QUERIES = 4;

export interface OwnSearches {
  finder: Finder;
  names: Lookup[];
  queries: Lookup[];
}

export const ownSearches: Probe<OwnSearches> = {
  sends: "searches for some of the registry's own entries, by name and by a representative query",
  owed: "200; the results are what the probes of relevance read",
  decides: [],
  needs: [sampleSearches],
  after: [listedPages, textForms],
  async run(context) {
    const { client, known, recorder } = context;
    const finder = new Finder(known, heldEntries(context));
    const identifiers = [...finder.held.keys()];
    const questionsFor = (identifiers: string[], term: Term): Question[] =>
      identifiers.flatMap((identifier) =>
        textsOf(finder.held.get(identifier)!.entry, term).filter(searchableBy(context))
          .slice(0, 1).map((text) => ({ identifier, term, text }))
      );
    // An index may hold only an entry's first query, so every second search is for a later one.
    const varied = (question: Question, turn: number): Question => {
      const { entry } = finder.held.get(question.identifier)!;
      const usable = textsOf(entry, question.term).filter(searchableBy(context));
      const later = fieldReader(question.term)(entry).filter((text) => usable.includes(text)).slice(1);
      return turn % 2 === 0 ? question : { ...question, text: later.at(turn === 1 ? -1 : 0) ?? question.text };
    };
    const lookUp = (questions: Question[]): Promise<Lookup[]> =>
      together(questions.map((question) => finder.lookUp(client, question)));

    // Short pages show little of a ranking, and the other probes need more requests to walk them.
    const share = known.samples.some(({ page }) => page.token !== undefined && page.size < ROOMY_PAGE) ? 0.5 : 1;
    const mostNames = MOST_NAMES * share;
    // Entries that no search has shown come first, since the others are known to be indexed.
    const sampled = identifiersOn(known.samples);
    const byName = questionsFor(identifiers, "displayName");
    const unproven = spread(evenlyByPublisher(byName.filter(({ identifier }) => !sampled.has(identifier))), mostNames);
    const proven = spread(byName.filter(({ identifier }) => sampled.has(identifier)), mostNames - unproven.length);
    const names = await lookUp([...unproven, ...proven]);
    addRecall(recorder, "names", names);
    // An entry that is not indexed at all says nothing about its queries.
    const indexed = identifiersOn([...names, ...known.samples]);
    const candidates = questionsFor(identifiers.filter((each) => indexed.has(each)), "representativeQueries");
    const queries = await lookUp(spread(candidates, MOST_QUERIES * share).map(varied));
    addRecall(recorder, "queries", queries);
    return { finder, names, queries };
  },
};

function identifiersOn(searches: readonly { page: Page }[]): Set<string> {
  return new Set(searches.flatMap(({ page }) => page.items.map(({ identifier }) => identifier)));
}

/** One publisher's part of a large listing must not fill the sample. */
function evenlyByPublisher(questions: Question[]): Question[] {
  const groups = Map.groupBy(questions, ({ identifier }) => publisherOf(identifier));
  const kept = new Set([...groups.values()].flatMap((group) => spread(group, MOST_NAMES)));
  return questions.filter((question) => kept.has(question));
}

/** Questions with distinct texts, from the first of the list to the last. */
function spread(questions: Question[], most: number): Question[] {
  const distinct = [...Map.groupBy(questions, ({ text }) => text).values()].map(([first]) => first);
  if (distinct.length <= most) return distinct;
  return Array.from(
    { length: most },
    (_, n) => distinct[Math.round(n * (distinct.length - 1) / Math.max(most - 1, 1))],
  );
}
