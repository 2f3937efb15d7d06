import type { Rule } from "../../../../engine/rule.ts";
import { Unverifiable } from "../../client/connection.ts";
import { faultExample, registryRule, SECTION } from "../../client/route_rules.ts";
import { decide, together, tooLittleData } from "../comparison.ts";
import type { Probe } from "../probe.ts";
import { lookupInWords } from "./lookup.ts";
import { ownSearches } from "./own_searches.ts";
import { rankOrder } from "./rank_order.ts";
import { textEffect } from "./text_effect.ts";

export const searchByName = registryRule("search")({
  id: "search-by-name",
  severity: "warning",
  requirement: "A search for the displayName of one of the registry's entries finds that entry.",
  why: "An entry that is stored but not indexed is found by no agent.",
  spec: SECTION.search,
  example: () => faultExample("half-indexed"),
});

export const searchByQuery = registryRule("search")({
  id: "search-by-query",
  severity: "warning",
  requirement: "A search for one of an entry's representativeQueries finds that entry.",
  why: "Publishers write these queries so that agents find the entry by them.",
  spec: `${SECTION.search} and §4.2`,
  example: () => faultExample("queries-not-indexed"),
});

function foundBy(by: "names" | "queries", rule: Rule, what: string, fix: string): Probe {
  return {
    sends: `once more, a search for an entry that was not found by its ${what}`,
    owed: "the entry among the results",
    decides: [rule],
    needs: [ownSearches, textEffect],
    after: [rankOrder],
    async run({ client, recorder, resultOf, hasConcluded }) {
      const { finder, [by]: lookups } = resultOf(ownSearches);
      if (lookups.length === 0) throw tooLittleData(`the registry showed no entry with its ${what}`);
      const misses = lookups.filter((lookup) => finder.isPlainMiss(lookup));
      const found = lookups.filter(({ rank }) => rank).length;
      // One miss among other results may be an engine's honest judgement.
      const shown = misses.find(({ page }) => page.size === 0) ?? misses[1];
      if (!shown) {
        if (found === 0 || misses.length > 0) throw tooLittleData("other matches may have crowded an entry out");
        return recorder.ran(rule);
      }
      if (hasConcluded(rankOrder) && !resultOf(rankOrder)) throw new Unverifiable("the ranking hides the best matches");
      await client.connection.waitForIndex();
      await decide(client, rule, async (client) => {
        const [lookup, source] = await together([
          finder.lookUp(client, shown),
          finder.held.get(shown.identifier)!.showAgain(client),
        ]);
        if (!finder.isPlainMiss(lookup)) return undefined;
        return {
          message: `entries that the registry holds are not found by their own ${what}`,
          expected: "each entry among the results",
          actual: `${found} of ${lookups.length} found; ${lookupInWords(lookup)}`,
          fix,
          exchanges: [lookup.page.exchange, source.exchange],
        };
      });
    },
  };
}

export const foundByName = foundBy("names", searchByName, "displayName", "index every entry when it is stored");
export const foundByQuery = foundBy(
  "queries",
  searchByQuery,
  "representativeQueries",
  "add representativeQueries to the text that is indexed",
);
