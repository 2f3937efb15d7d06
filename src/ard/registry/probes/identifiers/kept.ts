import { quote } from "../../../../text/phrases.ts";
import { originalFinder } from "../../../model/identifier_spelling.ts";
import { LARGEST_PAGE } from "../../../model/registry_api.ts";
import type { Exchange } from "../../client/connection.ts";
import type { Page } from "../../client/paged_reply.ts";
import { registryRule } from "../../client/route_rules.ts";
import { ifOffered, tooLittleData } from "../comparison.ts";
import { firstFacets } from "../first_facets.ts";
import type { Probe, ProbeContext } from "../probe.ts";
import { expectedSightings } from "../relevance/expected_sightings.ts";
import { listedPages } from "../relevance/listed_pages.ts";
import { sampleSearches } from "../sample_searches.ts";
import { APPENDIX_C, reportByRevision } from "./appendix_c.ts";

const identifierKept = registryRule("search")({
  id: "search-identifier-kept",
  severity: "warning",
  requirement: "Every route shows an identifier exactly as it was published: its case, its escapes and its kind.",
  why: "Identifiers are compared character by character, so another spelling names another resource.",
  spec: APPENDIX_C,
  example: () => ({
    kind: "description",
    bad: "The listing has urn:air:example.com:Maps:mcp, and search shows it as urn:air:example.com:maps.",
    good: "Both show urn:air:example.com:Maps:mcp.",
  }),
});

/** Where identifiers were seen, each with the reply that showed it. */
interface Witness {
  name: string;
  shown: Map<string, Exchange | undefined>;
}

function shownOn(pages: readonly Page[]): Witness["shown"] {
  return new Map(pages.flatMap(({ items, exchange }) => items.map(({ identifier }) => [identifier, exchange])));
}

async function facetWitness({ client, hasConcluded }: ProbeContext): Promise<Witness> {
  const request = { resultType: { facets: [{ field: "identifier", limit: LARGEST_PAGE }] } };
  const reply = hasConcluded(firstFacets) ? await ifOffered(client.explore(request)) : undefined;
  const buckets = reply?.facets.identifier?.buckets ?? [];
  return { name: "explore", shown: new Map(buckets.map(({ value }) => [String(value), reply?.exchange])) };
}

/** Identifiers of `source`, each with the one that stands for it in `copy`. Each is missing from the other witness. */
function respellings(source: Witness, copy: Witness): [original: string, changed: string][] {
  const originalOf = originalFinder([...source.shown.keys()].filter((identifier) => !copy.shown.has(identifier)));
  return [...copy.shown.keys()].flatMap((changed) => {
    const original = source.shown.has(changed) ? undefined : originalOf(changed);
    return original ? [[original, changed]] : [];
  });
}

export const identifiersKept: Probe = {
  sends: "a request for the facet of identifier",
  owed: "one spelling of each identifier in the manifest of --expect, the listing, search and explore",
  decides: [identifierKept],
  needs: [sampleSearches],
  after: [listedPages, firstFacets, expectedSightings],
  async run(context) {
    const { known, expected = [], recorder, hasConcluded, resultOf } = context;
    const sightings = hasConcluded(expectedSightings) ? resultOf(expectedSightings) : undefined;
    const walks = hasConcluded(listedPages) ? resultOf(listedPages).map(({ pages }) => pages) : [];
    const listed = [...walks.flat(), ...sightings?.listing?.pages ?? []];
    const manifest: Witness = {
      name: "the manifest",
      shown: new Map(expected.map(({ identifier }) => [String(identifier), undefined])),
    };
    const [, wholeWalk] = walks;
    const listing: Witness = { name: "the listing", shown: shownOn(listed) };
    const searched = [...known.samples, ...sightings?.lookups ?? []].map(({ page }) => page);
    const search: Witness = { name: "search", shown: shownOn(searched) };
    const explore = await facetWitness(context);
    const pairs = [listing, search, explore].map((route) => [manifest, route]);
    // What a part of the listing lacks may be another entry with a similar identifier.
    const isListedWhole = wholeWalk?.length > 0 && wholeWalk.at(-1)!.token === undefined;
    if (isListedWhole) pairs.push([listing, search], [search, listing], [listing, explore]);

    for (const [source, copy] of pairs) {
      // Search shows only some entries, so what the listing has both ways is two entries.
      const found = respellings(source, copy).find((both) => !both.every((each) => listing.shown.has(each)));
      if (!found) continue;
      const [original, changed] = found;
      return reportByRevision(context, identifierKept, {
        message: `${copy.name} spells an identifier differently from ${source.name}`,
        expected: quote(original),
        actual: quote(changed),
        fix: "store and return each identifier as it was published, and normalize only a copy for the text index",
        exchanges: [source.shown.get(original), copy.shown.get(changed)].flatMap((exchange) => exchange ?? []),
      });
    }
    if (!pairs.some(([source, copy]) => [...copy.shown.keys()].some((identifier) => source.shown.has(identifier)))) {
      throw tooLittleData("no whole listing, and no manifest from --expect, to compare identifiers with");
    }
    recorder.ran(identifierKept);
  },
};
