import { count, quote } from "../../../../text/phrases.ts";
import { Blocked } from "../../client/checked_client.ts";
import { reportEvidence } from "../../client/evidence.ts";
import { keyOf, type Page } from "../../client/paged_reply.ts";
import { faultExample, registryRule, SECTION } from "../../client/route_rules.ts";
import { together, tooLittleData } from "../comparison.ts";
import type { Probe } from "../probe.ts";
import { searchFor } from "../sample_searches.ts";
import { stemsOf } from "./held_entries.ts";
import { ROOMY_PAGE } from "./lookup.ts";
import { ownSearches } from "./own_searches.ts";

const NONSENSE = "qjxvzwkp";

export const searchText = registryRule("search")({
  id: "search-text",
  severity: "error",
  requirement: "The text of a query has an effect on the results.",
  why: "A registry that gives every text the same answer is a listing, and clients take its first entries for matches.",
  spec: SECTION.search,
  example: () => faultExample("ignore-text"),
});

/** A registry may return every entry for any text, so order and scores count as an effect too. */
function answerIn({ items }: Page): string {
  return JSON.stringify(items.map((item) => [keyOf(item), item.score]));
}

/** Whether most results still follow the same one. A few new entries leave that true, and a shuffle does not. */
function keepsOrder(a: Page, b: Page): boolean {
  const neighbours = ({ items }: Page): string[] => items.slice(1).map((item, at) => keyOf(items[at]) + keyOf(item));
  const [before, after] = [neighbours(a), new Set(neighbours(b))];
  return before.filter((pair) => after.has(pair)).length >= before.length / 2;
}

export const textEffect: Probe = {
  sends: "a text that means nothing, and one text twice, unless the other texts have shown their effect",
  owed: "other results, another order or other scores for another text",
  decides: [searchText],
  needs: [ownSearches],
  async run({ client, recorder, known, userTexts, resultOf }) {
    const { names, queries } = resultOf(ownSearches);
    const lookups = [...names, ...queries];
    const searches = [...lookups, ...known.samples];
    const pages = searches.map(({ page }) => page);
    const unverified = (what: string): void => recorder.notVerified(tooLittleData(what).message, searchText);
    if (!pages.some(({ items }) => items.length > 0)) return unverified("no search gave a result");
    const winners = new Set(lookups.filter(({ rank }) => rank === 1).map(({ identifier }) => identifier));
    const sizesDiffer = pages.some(({ size }) => size !== pages[0].size);
    if (sizesDiffer || winners.size >= Math.max(2, lookups.length / 3)) return recorder.ran(searchText);

    const [{ text, page }] = searches;
    const [nonsense, again] = await together([
      client.page("search", searchFor(NONSENSE, known)),
      client.fresh().page("search", searchFor(text, known)),
    ]);
    if (nonsense.size !== page.size) return recorder.ran(searchText);
    const others = [...pages, nonsense];
    const isConstant = others.every((other) => answerIn(other) === answerIn(page));
    const isShuffled = !keepsOrder(page, again);
    // A difference between texts counts only if one text, sent twice, does not show it too.
    const isRepeatable = answerIn(again) === answerIn(page);
    if (isRepeatable ? !isConstant : !isShuffled && others.some((other) => !keepsOrder(page, other))) {
      return recorder.ran(searchText);
    }

    const distinctNames = new Set(names.map(({ text }) => stemsOf(text).sort().join())).size;
    const entries = new Set(page.items.map(({ identifier }) => identifier)).size;
    // Guessed texts may all match nothing, and a registry may then give every entry a score of zero.
    const claimsMatches = entries >= ROOMY_PAGE && page.items.some(({ score }) => score !== 0);
    const shouldDiffer = distinctNames > 0 ? distinctNames > 1 : claimsMatches || (userTexts.length > 0 && entries > 1);
    if (!shouldDiffer) return unverified("no two entries with different names");
    if (!isConstant && !(isShuffled && distinctNames > 1 && entries >= ROOMY_PAGE)) {
      return unverified("one text got two different answers");
    }
    reportEvidence(recorder, searchText, {
      message: isConstant ? "every text gets the same results" : "results come in a random order, whatever the text",
      expected: `an answer to ${quote(text)} that is its own, and another to ${quote(NONSENSE)}`,
      actual: isConstant
        ? `the same ${count(nonsense.size, "result")} in the same order`
        : `${count(nonsense.size, "result")} for each, in a new order when the same text is sent again`,
      fix: "match query.text against the entries, and put the best match first",
      exchanges: [page, ...isConstant ? [] : [again], nonsense].map(({ exchange }) => exchange),
    });
    throw new Blocked(searchText, "search ignores its text");
  },
};
