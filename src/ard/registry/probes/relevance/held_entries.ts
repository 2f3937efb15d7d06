import type { JsonObject } from "../../../../document/json/value.ts";
import { contentWords } from "../../../model/content_words.ts";
import { fieldReader } from "../../../model/query.ts";
import type { CheckedClient } from "../../client/checked_client.ts";
import type { Item, Page } from "../../client/paged_reply.ts";
import type { ProbeContext } from "../probe.ts";
import { searchFor } from "../sample_searches.ts";
import { listedPages, type Source } from "./listed_pages.ts";

/** An entry that the registry has shown. */
export interface HeldEntry {
  /** Every term that it was shown with, in any reply. */
  entry: Item;
  /** Repeats the request that showed it. */
  showAgain(client: CheckedClient): Promise<Page>;
}

/** By identifier. It reads only replies that came before, so that a replay picks the same entries. */
export function heldEntries({ known, hasConcluded, resultOf }: ProbeContext): Map<string, HeldEntry> {
  const published = new Map(known.published.map((entry) => [entry.identifier, entry]));
  const held = new Map<string, HeldEntry>();
  const listed = hasConcluded(listedPages) ? resultOf(listedPages) : [];
  const searched = known.samples.map(({ text, page }): Source => ({
    pages: [page],
    read: async (client) => [await client.page("search", searchFor(text, known))],
  }));
  for (const { pages, read } of [...listed, ...searched]) {
    for (const [at, { items }] of pages.entries()) {
      const showAgain = (client: CheckedClient): Promise<Page> => read(client).then((again) => again[at] ?? again[0]);
      for (const item of items) {
        const earlier = held.get(item.identifier);
        const entry = { ...published.get(item.identifier), ...earlier?.entry, ...item };
        held.set(item.identifier, { entry, showAgain: earlier?.showAgain ?? showAgain });
      }
    }
  }
  return held;
}

export type Term = "displayName" | "representativeQueries";

const LONGEST_TEXT = 200;
const MOST_PROSE = 5000;
const PROSE = ["displayName", "representativeQueries", "identifier", "tags", "capabilities", "description"];

/** Cut short, so that "tides" is "tide" and "planner" is "planning". */
export function stemsOf(text: string): string[] {
  return [...new Set(contentWords(text).map((word) => word.replace(/s$/, "").slice(0, 5)))];
}

export function stemsIn(entry: JsonObject): Set<string> {
  return new Set(stemsOf(PROSE.flatMap((term) => fieldReader(term)(entry)).join(" ").slice(0, MOST_PROSE)));
}

/** The share of the text's words that the entry holds, from 0 to 1. */
export function coverage(entry: JsonObject, text: string): number {
  return shareHeld(stemsIn(entry), stemsOf(text));
}

export function shareHeld(own: ReadonlySet<string>, wanted: readonly string[]): number {
  return wanted.filter((stem) => own.has(stem)).length / wanted.length;
}

/** The texts of a term that any engine could search for. Those that no other term would match come first. */
export function textsOf(entry: JsonObject, term: Term): string[] {
  const texts = fieldReader(term)(entry).slice(0, 10)
    .filter((text) => text.length <= LONGEST_TEXT && contentWords(text).some((word) => word.length > 2));
  if (texts.length < 2) return texts;
  const others = stemsIn({ ...entry, [term]: undefined });
  return texts.sort((a, b) => shareHeld(others, stemsOf(a)) - shareHeld(others, stemsOf(b)));
}
