import { isObject, type JsonObject } from "../../../document/json/value.ts";
import { entriesOf } from "../../manifest/checks/root.ts";
import { contentWords } from "../../model/content_words.ts";
import { fieldReader } from "../../model/query.ts";
import { LARGEST_PAGE, routeUrl, type SearchRequest } from "../../model/registry_api.ts";
import { WELL_KNOWN } from "../../model/well_known.ts";
import type { CheckedClient } from "../client/checked_client.ts";
import { ROUTE_RULES } from "../client/route_rules.ts";
import { orRecorded } from "./comparison.ts";
import { firstFacets } from "./first_facets.ts";
import { firstListing } from "./first_listing.ts";
import { firstSearch } from "./first_search.ts";
import { FIRST_TEXT } from "./reachable.ts";
import { byFrequency, type KnownEntries } from "./known_entries.ts";
import { localSearch } from "./local_search.ts";
import type { Probe } from "./probe.ts";

const GENERIC_TEXTS = ["tool", "search", "data", "service", "weather", "server", "api", "travel", "code", "assistant"];
const TEXTS_PER_ROUND = 6;
const ENOUGH_RESULTS = 4;
const MANIFEST_BYTES = 2 * 1024 * 1024;

export function searchFor(text: string, { federation }: KnownEntries): SearchRequest {
  return { query: { text }, federation, pageSize: LARGEST_PAGE };
}

export const sampleSearches: Probe = {
  sends: "searches with pageSize 100: the user's texts, then the registry's own words, then guesses",
  owed: "200; the results are what later probes compare with",
  decides: [ROUTE_RULES.search.accepts],
  needs: [firstSearch],
  after: [localSearch, firstListing, firstFacets],
  async run({ client, known, userTexts, resultOf }) {
    // These may describe other registries' entries, so they only suggest words when there is no listing.
    const hasListing = known.items.length > 0;
    if (!hasListing) known.published = await manifestEntries(client);
    const hints = hasListing ? [] : [...resultOf(firstSearch).items, ...known.published];
    const tried = new Set<string>();
    for (let round = 0; round < 3; round++) {
      const candidates = [
        ...userTexts,
        ...textsFrom([...known.items, ...hints], known),
        FIRST_TEXT,
        ...GENERIC_TEXTS,
      ];
      const texts = [...new Set(candidates)].filter((text) => !tried.has(text)).slice(0, TEXTS_PER_ROUND);
      const pages = await Promise.all(texts.map((text) => {
        tried.add(text);
        return orRecorded(
          client.recorder,
          [],
          () => client.page("search", searchFor(text, known), { about: "pageSize 100" }),
        );
      }));
      pages.forEach((page, at) => page && known.addSample({ text: texts[at], page }));
      if (pages.every((page) => !page) || known.samples.some(({ page }) => page.items.length >= ENOUGH_RESULTS)) {
        return;
      }
    }
  },
};

async function manifestEntries({ connection, recorder }: CheckedClient): Promise<JsonObject[]> {
  const url = new URL(WELL_KNOWN, routeUrl(connection.base, ""));
  const exchange = await orRecorded(recorder, [], () => connection.send({ url, maxBytes: MANIFEST_BYTES }));
  return entriesOf(exchange?.json)?.slice(0, LARGEST_PAGE).filter(isObject) ?? [];
}

const PROSE = ["displayName", "description", "representativeQueries", "tags"].map((term) => fieldReader(term));
const readIdentifier = fieldReader("identifier");

function wordsOf(entry: JsonObject): string[] {
  const prose = PROSE.flatMap((read) => read(entry));
  const texts = prose.length > 0 ? prose : readIdentifier(entry).map((each) => each.split(":").slice(3).join(" "));
  return [...new Set(contentWords(texts.join(" ").slice(0, 2000)))].filter((word) =>
    word.length > 2 && word.length < 40
  );
}

/** Engines differ: many words find much in one that joins them with OR, and one word in any other. */
function textsFrom(entries: JsonObject[], known: KnownEntries): string[] {
  const distinct = [...new Map(entries.map((entry) => [entry.identifier, entry])).values()];
  const perEntry = distinct.map(wordsOf);
  const words = byFrequency([...perEntry.flat(), ...contentWords(known.facetValues.get("tags")?.join(" ") ?? "")]);
  const rank = new Map(words.map((word, at) => [word, at]));
  const commonestOf = (entry?: JsonObject): string | undefined =>
    entry && wordsOf(entry).sort((a, b) => rank.get(a)! - rank.get(b)!)[0];
  // Rarer fields need a text that finds an entry which has them.
  const special = [...known.dottedFields(), known.prefixedField()].map((field) => {
    return field && commonestOf(entries.find((entry) => fieldReader(field.key, field.context)(entry).length > 0));
  });
  // In a large registry only a rare word gives a set that is small enough to be whole.
  const uses = Map.groupBy(perEntry.flat(), (word) => word);
  const rare = words.findLast((word) => (uses.get(word)?.length ?? 0) >= 3);
  return [words.slice(0, 8).join(" "), words[0], ...special, rare, ...words.slice(1, 8)].filter((text) =>
    Boolean(text)
  ) as string[];
}
