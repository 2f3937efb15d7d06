import type { CheckedClient } from "../../client/checked_client.ts";
import { Unverifiable } from "../../client/connection.ts";
import { reportEvidence } from "../../client/evidence.ts";
import { faultExample, registryRule, SECTION } from "../../client/route_rules.ts";
import { walkPages } from "../../client/walk.ts";
import { orRecorded, together, tooLittleData } from "../comparison.ts";
import type { KnownEntries } from "../known_entries.ts";
import type { Probe } from "../probe.ts";
import { searchFor } from "../sample_searches.ts";
import { type Lookup, lookupInWords } from "./lookup.ts";
import { ownSearches } from "./own_searches.ts";
import { textEffect } from "./text_effect.ts";

export const searchRanking = registryRule("search")({
  id: "search-ranking",
  severity: "warning",
  requirement: "An entry ranks ahead of unrelated ones in a search for its own name or query.",
  why: "Clients read only the first results.",
  spec: SECTION.search,
  example: () => faultExample("reverse-ranking"),
});

/** A client that asks for no page size reads this many results. */
const FIRST_PAGE = 10;
const MOST_PURSUED = 3;
const MOST_PAGES = 5;

/** The ranks of the results that hold at most half of the text's words. */
function weakRanks({ coverages }: Lookup): number[] {
  return coverages.flatMap((share, at) => share !== undefined && share <= 0.5 ? at + 1 : []);
}

function isBehindWeakOnes(lookup: Lookup): boolean {
  const { term, coverages, rank = Infinity } = lookup;
  const weak = weakRanks(lookup);
  const weakAhead = weak.filter((other) => other < rank).length;
  // Every word of a name tells entries apart, while a query may be put in other words.
  const partialAhead = coverages.slice(0, rank - 1).filter((share) => share !== undefined && share < 1).length;
  return weakAhead > weak.length / 2 || (term === "displayName" ? partialAhead : weakAhead) >= FIRST_PAGE;
}

/** An entry that its rarer words find is indexed, so only the ranking kept it off the page. */
async function isBuried(client: CheckedClient, known: KnownEntries, lookup: Lookup): Promise<boolean> {
  const text = lookup.rareWords.map(({ word }) => word).join(" ") || lookup.text;
  const isOwn = ({ identifier }: { identifier: string }): boolean => identifier === lookup.identifier;
  const walk = await orRecorded(
    client.recorder,
    [],
    () =>
      walkPages(
        client,
        "search",
        searchFor(text, known),
        ({ pages, items }) => pages.length < MOST_PAGES && !items.some(isOwn),
      ),
  );
  if (!walk?.items.some(isOwn)) return false;
  // It may have reached the index between the two searches.
  const again = await client.fresh().page("search", searchFor(lookup.text, known));
  return !again.items.some(isOwn);
}

function isPattern(contested: Lookup[]): boolean {
  return contested.filter(isBehindWeakOnes).length >= Math.max(2, contested.length / 2);
}

/** The scores may be right, and only the order wrong. That has a rule of its own. */
function hasBetterScoreThanFirst({ page: { items }, rank }: Lookup): boolean {
  return rank !== undefined && Number(items[rank - 1].score) > Number(items[0].score);
}

/** ARD sets no threshold, so only a pattern counts. The result says whether the order can be trusted. */
export const rankOrder: Probe<boolean> = {
  sends: "a search for the rarer words of an entry that was not on a full page of results",
  owed: "the entry ahead of those that match little of its text",
  decides: [searchRanking],
  needs: [ownSearches, textEffect],
  async run({ client, known, recorder, resultOf }) {
    const { finder, names, queries } = resultOf(ownSearches);
    const lookups = [...names, ...queries].filter((lookup) => weakRanks(lookup).length > 0);
    const pursued = lookups.filter((lookup) => lookup.page.token !== undefined && finder.isPlainMiss(lookup))
      .slice(0, MOST_PURSUED);
    const buried = await together(pursued.map((lookup) => isBuried(client, known, lookup)));
    const contested = [...lookups.filter(({ rank }) => rank), ...pursued.filter((_, at) => buried[at])];
    const lost = contested.filter(isBehindWeakOnes);
    if (lost.length === contested.length && lost.length < 2) {
      throw tooLittleData("too few searches gave both a good and a poor match");
    }
    if (!isPattern(contested) && !isPattern(contested.filter(({ term }) => term === "displayName"))) {
      recorder.ran(searchRanking);
      return true;
    }
    if (lost.every(hasBetterScoreThanFirst)) throw new Unverifiable("results are not in the order of their scores");
    const { term } = lost[0];
    const isOneTerm = lost.every((each) => each.term === term) && contested.some((each) => each.term !== term);
    reportEvidence(recorder, searchRanking, {
      message: "entries rank behind unrelated ones in searches for their own names and queries",
      expected: "the best match first",
      actual: `behind in ${lost.length} of ${contested.length} searches; ${lookupInWords(lost[0])}`,
      fix: isOneTerm
        ? `add ${term} to the text that is indexed, or give it more weight`
        : "sort by relevance, and check the direction: a distance, and SQLite's bm25(), are lower for a better match",
      exchanges: [lost[0].page.exchange],
    });
    return false;
  },
};
