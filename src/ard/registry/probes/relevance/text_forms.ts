import { faultExample, registryRule, SECTION } from "../../client/route_rules.ts";
import { together } from "../comparison.ts";
import { firstSearch } from "../first_search.ts";
import { localSearch } from "../local_search.ts";
import type { Probe, ProbeContext } from "../probe.ts";
import { type Attempt, judgeForms, resultsIn } from "./legal_forms.ts";

const searchTextForms = registryRule("search")({
  id: "search-text-forms",
  severity: "error",
  requirement: "Search accepts text as people write it, with any punctuation and in any script.",
  why: "The text is natural language. Handed to an engine as its query syntax, an apostrophe is enough to break it.",
  spec: SECTION.search,
  example: () => faultExample("text-as-syntax"),
});

const TEXTS = {
  "an apostrophe and a question mark": "what's the weather?",
  "quotation marks": 'a "travel planner" for a 13" laptop',
  "words and signs that engines take for operators": "AND e-mail: C++ (beta) -draft *.pdf, 100% in/out \\ OR",
  "text outside ASCII": "café in Zürich 東京の天気 погода it’s 🌦️",
  "a long text of several lines": "I am planning a trip and need help with the weather and the trains\n".repeat(9),
};

const WORDLESS = { "text without a word": "?" };

/** The result says whether every text was accepted. */
export const textForms: Probe<boolean> = {
  sends: "texts with punctuation, operators, other scripts, an emoji and several lines",
  owed: "200 and a page of results, which may be empty",
  decides: [searchTextForms],
  needs: [firstSearch],
  after: [localSearch],
  async run({ client, recorder, known: { federation } }) {
    const failing = async (texts: Record<string, string>): Promise<Attempt[]> =>
      (await together(
        Object.entries(texts).map(async ([form, text]) => {
          return {
            form,
            exchange: await client.connection.callPersistently("search", { query: { text }, federation }),
          };
        }),
      )).filter(({ exchange }) => !resultsIn(exchange));
    // One text that holds them all saves requests. They are sent apart only to name the ones that fail.
    const [mixed, wordless] = await together([failing({ mixed: Object.values(TEXTS).join(" ") }), failing(WORDLESS)]);
    const failed = [...mixed.length > 0 ? await failing(TEXTS) : [], ...wordless];
    return judgeForms(recorder, searchTextForms, failed, {
      expected: "200 and results, which may be empty",
      fix: "read the text as UTF-8, split it into words, and quote each one before the search engine sees it",
    });
  },
};

/** Where punctuation breaks search, that has its own finding, and plain words still show what is indexed. */
export function searchableBy({ hasConcluded, resultOf }: ProbeContext): (text: string) => boolean {
  const isFragile = hasConcluded(textForms) && !resultOf(textForms);
  return (text) => !isFragile || /^[a-z\d ]+$/i.test(text);
}
