import MiniSearch from "minisearch";
import type { Entry } from "./entry.ts";
import { contentWords } from "../words.ts";

export interface Hit {
  entry: Entry;
  /** 1 to 100, relative to the best hit. */
  score: number;
}

const FIELDS: Record<string, string[]> = {
  name: ["displayName", "tags", "capabilities"],
  prose: ["representativeQueries", "description", "identifier"],
};
const MOST_QUERY_WORDS = 32;
/** A word written more often than this says little and costs much. It counts only when the query has no rarer one. */
const COMMON = 5000;

/** Ranks entries against a text with BM25. An entry that shares no word with the text is below the cutoff. */
export class TextIndex {
  readonly #index: MiniSearch<number>;
  readonly #uses = new Map<string, number>();

  constructor(private readonly entries: readonly Entry[]) {
    this.#index = new MiniSearch<number>({
      fields: Object.keys(FIELDS),
      extractField: (at, field) =>
        field === "id" ? at : FIELDS[field].flatMap((term) => entries[at][term] ?? []).join(" "),
      tokenize: (text) => this.#countUses(stems(text)),
      processTerm: (term) => term,
      searchOptions: { tokenize: (text) => this.#tellingWords(text), boost: { name: 2 } },
    });
    for (let at = 0; at < entries.length; at++) this.#index.add(at);
  }

  search(text: string): Hit[] {
    // Ties go by position, so that pages never overlap.
    const hits = this.#index.search(text).sort((a, b) => b.score - a.score || a.id - b.id);
    return hits.map(({ id, score }) => ({ entry: this.entries[id], score: Math.ceil(100 * (score / hits[0].score)) }));
  }

  #countUses(words: string[]): string[] {
    for (const word of words) this.#uses.set(word, (this.#uses.get(word) ?? 0) + 1);
    return words;
  }

  #tellingWords(text: string): string[] {
    const known = [...new Set(stems(text))].filter((word) => this.#uses.has(word)).slice(0, MOST_QUERY_WORDS);
    const rare = known.filter((word) => this.#uses.get(word)! <= COMMON);
    return rare.length > 0 ? rare : known;
  }
}

/** Lets "tides" find "tide". */
function stems(text: string): string[] {
  return contentWords(text).map((word) => word.length > 3 && word.endsWith("s") ? word.slice(0, -1) : word);
}
