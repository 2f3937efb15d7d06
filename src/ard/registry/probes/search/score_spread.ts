import { reportEvidence } from "../../client/evidence.ts";
import { faultExample, registryRule, searchScore, SECTION } from "../../client/route_rules.ts";
import { tooLittleData } from "../comparison.ts";
import type { Probe } from "../probe.ts";
import { searchResults } from "../search_results.ts";

export const searchScoreSpread = registryRule("search")({
  id: "search-score-spread",
  severity: "note",
  requirement: "Scores differ between better and worse results.",
  why: "Constant scores are legal, but give a client nothing to merge or cut by.",
  spec: SECTION.search,
  example: () => faultExample("constant-scores"),
});

export const scoreSpread: Probe = {
  sends: "nothing of its own: it reads the sample searches",
  owed: "integer scores from 0 to 100 that are not all the same",
  decides: [searchScore, searchScoreSpread],
  needs: [searchResults],
  run({ recorder, known: { samples } }) {
    const scores = samples.flatMap(({ page }) => page.items.map(({ score }) => score)).filter((score) =>
      score !== undefined
    );
    const sample = samples.find(({ page }) => page.items.length > 1);
    if (scores.length === 0) return recorder.notOffered("results have no scores", searchScore, searchScoreSpread);
    if (!sample) return recorder.notVerified(tooLittleData("no search gave two results").message, searchScoreSpread);
    recorder.ran(searchScoreSpread);
    if (new Set(scores).size > 1) return;
    const evidence = {
      message: "every result has the same score",
      expected: "scores that differ",
      actual: `always ${scores[0]}`,
    };
    reportEvidence(recorder, searchScoreSpread, { ...evidence, exchanges: [sample.page.exchange] });
  },
};
