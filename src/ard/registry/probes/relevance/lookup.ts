import type { JsonObject } from "../../../../document/json/value.ts";
import type { Recorder } from "../../../../engine/recorder.ts";
import type { Recall } from "../../../../engine/result.ts";
import { count, quote } from "../../../../text/phrases.ts";
import { contentWords } from "../../../model/content_words.ts";
import { publisherOf } from "../../../model/identifier.ts";
import type { CheckedClient } from "../../client/checked_client.ts";
import type { Item, Page } from "../../client/paged_reply.ts";
import type { KnownEntries } from "../known_entries.ts";
import { searchFor } from "../sample_searches.ts";
import { type HeldEntry, shareHeld, stemsIn, stemsOf, type Term } from "./held_entries.ts";

/** A search for one entry by a text of its own. */
export interface Question {
  identifier: string;
  term: Term;
  text: string;
}

export interface Lookup extends Question {
  page: Page;
  /** Counting from 1. Undefined when the entry is not on the page. */
  rank?: number;
  /** How much of the text each result holds. Undefined where the registry has not shown enough of it. */
  coverages: (number | undefined)[];
  /** The words of the text that at most half of the results hold, with the share that does. */
  rareWords: { word: string; share: number }[];
}

/** On a shorter page that is cut off, entries that are merely related can crowd out the right one. */
export const ROOMY_PAGE = 20;
/** A registry that collapses results keeps no more than a few for each publisher. */
const MOST_KEPT_PER_PUBLISHER = 5;

/** Searches for entries, and tells a fault from a miss that a legal design explains. */
export class Finder {
  constructor(private readonly known: KnownEntries, readonly held: ReadonlyMap<string, HeldEntry>) {}

  async lookUp(client: CheckedClient, { identifier, term, text }: Question): Promise<Lookup> {
    const page = await client.page("search", searchFor(text, this.known), { about: "text as people write it" });
    const at = page.items.findIndex((item) => item.identifier === identifier);
    const entries = page.items.map((item): JsonObject => ({ ...this.held.get(item.identifier)?.entry, ...item }));
    const stemsOfEach = entries.map((entry) => entry[term] === undefined ? undefined : stemsIn(entry));
    const wanted = stemsOf(text);
    const coverages = stemsOfEach.map((own) => own && shareHeld(own, wanted));
    const stems = stemsOfEach.filter((own) => own !== undefined);
    const rareWords = contentWords(text).map((word) => {
      const [stem] = stemsOf(word);
      return { word, share: stems.filter((own) => own.has(stem)).length / stems.length };
    }).filter(({ share }) => share <= 0.5);
    return { identifier, term, text, page, rank: at < 0 ? undefined : at + 1, coverages, rareWords };
  }

  /** The entry is missing, and neither a cap, a cut-off nor one result for each publisher accounts for that. */
  isPlainMiss({ identifier, rank, page, coverages, rareWords }: Lookup): boolean {
    if (rank !== undefined || page.items.length < page.size) return false;
    if (page.size === 0) return page.token === undefined;
    if (this.#mayBeCollapsed(identifier, page)) return false;
    const isEveryResultKnown = page.token === undefined && !coverages.includes(undefined);
    const isWordUnmatched = rareWords.some(({ share }) => share === 0);
    if (isEveryResultKnown && isWordUnmatched && coverages.some((share) => share! <= 0.5)) return true;
    const hadRoom = page.size >= ROOMY_PAGE || (page.token === undefined && this.known.isBelowAnyCap(page.size));
    return coverages.some((share) => share !== undefined && (hadRoom ? share < 1 : share === 0));
  }

  #mayBeCollapsed(identifier: string, { items }: Page): boolean {
    const siblings = items.filter((item) => publisherOf(item.identifier) === publisherOf(identifier)).length;
    const pages = [items, ...this.known.samples.map(({ page }) => page.items)];
    return siblings <= MOST_KEPT_PER_PUBLISHER && siblings >= Math.max(...pages.map(mostOfOnePublisher));
  }
}

function mostOfOnePublisher(items: readonly Item[]): number {
  const groups = Map.groupBy(items, ({ identifier }) => publisherOf(identifier));
  return [...groups.values()].reduce((most, { length }) => Math.max(most, length), 0);
}

export function lookupInWords({ identifier, text, rank, page }: Lookup): string {
  const results = `${quote(text)} gives ${count(page.size, "result")}`;
  return rank ? `${results}, with ${quote(identifier)} at rank ${rank}` : `${results}, without ${quote(identifier)}`;
}

export function addRecall(recorder: Recorder, by: string, lookups: readonly Lookup[]): void {
  if (lookups.length === 0) return;
  const ranks = lookups.flatMap(({ rank }) => rank ?? []).sort((a, b) => a - b);
  const recall: Recall = {
    by,
    tried: lookups.length,
    found: ranks.length,
    first: ranks.filter((rank) => rank === 1).length,
    medianRank: ranks[Math.floor((ranks.length - 1) / 2)],
  };
  recorder.recall = [...recorder.recall ?? [], recall];
}
