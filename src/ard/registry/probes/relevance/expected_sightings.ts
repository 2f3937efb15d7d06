import { isCatalogType } from "../../../model/media_type.ts";
import { LARGEST_PAGE } from "../../../model/registry_api.ts";
import { type CheckedClient, NotOffered, type Walk } from "../../client/checked_client.ts";
import type { Exchange } from "../../client/connection.ts";
import type { Item } from "../../client/paged_reply.ts";
import { walkPages } from "../../client/walk.ts";
import { orRecorded, together } from "../comparison.ts";
import { firstListing } from "../first_listing.ts";
import type { Probe, ProbeContext } from "../probe.ts";
import { sampleSearches, searchFor } from "../sample_searches.ts";
import { spareRequests } from "../walk_budget.ts";
import { heldEntries, textsOf } from "./held_entries.ts";
import { listedPages } from "./listed_pages.ts";
import { addRecall, Finder, type Lookup, type Question } from "./lookup.ts";
import { searchableBy, textForms } from "./text_forms.ts";

/** The most searches, and the most pages. */
function allowance({ connection }: CheckedClient): number {
  return Math.ceil(Math.max(spareRequests(connection), connection.maxRequests / 10));
}

/** First in `needs`, so that a run without --expect gives this reason for its rules, and no other. */
export const expectation: Probe<readonly Item[]> = {
  sends: "nothing: it reads the manifest that --expect names",
  owed: "nothing",
  decides: [],
  needs: [],
  run({ expected, recorder }) {
    if (!expected) throw new NotOffered("no manifest was named with --expect");
    return (expected as readonly Item[]).filter((entry) => !advertises(entry, recorder.target));
  },
};

/** A manifest may advertise the registry, or a catalog under its address. The registry need not list itself. */
function advertises({ type, url }: Item, registry: string): boolean {
  if (isCatalogType(type) && String(url).startsWith(`${registry}/`)) return true;
  return String(url).replace(/\/(search\/?)?$/, "") === registry;
}

/** An entry as one reply showed it. */
export interface Copy {
  item: Item;
  exchange: Exchange;
  /** The text that was searched for. A copy from the listing has none. */
  text?: string;
}

/** Whether search still shows such a copy once it has had time to catch up with the listing. */
export async function outlastsLag(
  { client, known }: ProbeContext,
  { item: { identifier }, text }: Copy,
  isStale: (item: Item) => boolean,
): Promise<boolean> {
  if (text === undefined) return true;
  await client.connection.waitForIndex();
  const { items } = await client.fresh().page("search", searchFor(text, known));
  return items.some((item) => item.identifier === identifier && isStale(item));
}

export interface Sightings {
  finder: Finder;
  lookups: Lookup[];
  /** How many searches the budget had no room for. */
  unasked: number;
  listing?: Walk;
  /** The copies of each identifier that the registry showed, those of the listing first. */
  copies: Map<string, Copy[]>;
}

export function walkUntilSeen(client: CheckedClient, expected: readonly Item[]): Promise<Walk> {
  return walkPages(client, "list", { pageSize: LARGEST_PAGE }, ({ pages, items }) => {
    const listed = Map.groupBy(items, ({ identifier }) => identifier);
    const isSeen = ({ identifier, version }: Item): boolean =>
      listed.get(identifier)?.some((item) => item.version === version) ?? false;
    return pages.length < allowance(client) && !expected.every(isSeen);
  }, { about: `pageSize ${LARGEST_PAGE}` });
}

/** Every entry's first text comes before any entry's second, so that a tight budget still reaches each entry. */
function questionsFor(expected: readonly Item[], isSearchable: (text: string) => boolean): Question[] {
  return expected.flatMap((entry) => {
    const term = textsOf(entry, "representativeQueries").some(isSearchable) ? "representativeQueries" : "displayName";
    return textsOf(entry, term).filter(isSearchable)
      .map((text, turn) => ({ identifier: entry.identifier, term, text, turn } as const));
  }).sort((a, b) => a.turn - b.turn);
}

export const expectedSightings: Probe<Sightings> = {
  sends: "with --expect, a search for each query of each entry, and the listing until it has shown them all",
  owed: "200; the replies are what the probes of --expect read",
  decides: [],
  needs: [expectation, sampleSearches],
  after: [firstListing, listedPages, textForms],
  async run(context) {
    const { client, known, recorder, resultOf, hasConcluded } = context;
    const expected = resultOf(expectation);
    const finder = new Finder(known, heldEntries(context));
    const questions = questionsFor(expected, searchableBy(context));
    const asked = questions.slice(0, allowance(client));
    const [listing, lookups] = await together([
      hasConcluded(firstListing) ? orRecorded(recorder, [], () => walkUntilSeen(client, expected)) : undefined,
      together(asked.map((question) => finder.lookUp(client, question))),
    ]);
    addRecall(recorder, "expected", lookups);
    const sources = [...listing?.pages.map((page) => ({ page, text: undefined })) ?? [], ...lookups, ...known.samples];
    const shown = sources.flatMap(({ page: { items, exchange }, text }) =>
      items.map((item): Copy => ({ item, exchange, text }))
    );
    const copies = Map.groupBy(shown, ({ item }) => item.identifier);
    return { finder, lookups, unasked: questions.length - asked.length, listing, copies };
  },
};
