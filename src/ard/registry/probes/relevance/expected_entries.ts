import type { RuleExample } from "../../../../engine/rule.ts";
import { count, listed, quote, shorten } from "../../../../text/phrases.ts";
import { Unverifiable } from "../../client/connection.ts";
import { reportEvidence } from "../../client/evidence.ts";
import { registryRule, SECTION } from "../../client/route_rules.ts";
import { decide, tooLittleData } from "../comparison.ts";
import { isWholeListing } from "../listing.ts";
import type { Probe } from "../probe.ts";
import { alteredTerms, BINDING_TERMS, canBeCompared } from "./alterations.ts";
import { expectation, expectedSightings, outlastsLag, walkUntilSeen } from "./expected_sightings.ts";
import { lookupInWords } from "./lookup.ts";
import { textEffect } from "./text_effect.ts";

function expectExample(bad: string, good: string): RuleExample {
  return { kind: "description", bad, good };
}

const rule = registryRule("search");

const expectHeld = rule({
  id: "expect-held",
  severity: "error",
  requirement: "The registry holds every entry of the manifest that --expect names.",
  why: "An entry that was never ingested is found by no agent.",
  spec: SECTION.search,
  example: () => expectExample("The whole listing lacks an entry of the manifest.", "The listing has every entry."),
});

const expectUnaltered = rule({
  id: "expect-unaltered",
  severity: "error",
  requirement: "The registry shows the entries that --expect names with the values that the manifest gives them.",
  why: "A stale or rewritten copy sends clients to something that the publisher does not offer.",
  spec: SECTION.search,
  example: () =>
    expectExample("The registry shows the url that the entry had last year.", "It shows the manifest's url."),
});

const expectFound = rule({
  id: "expect-found",
  severity: "warning",
  requirement: "Search finds each entry that --expect names by its representativeQueries, or else by its name.",
  why: "Publishers write these queries so that agents find the entry by them.",
  spec: `${SECTION.search} and §4.2`,
  example: () => expectExample("A search for one of the entry's queries gives no result.", "It gives the entry."),
});

function inWords(identifiers: readonly string[]): string {
  return listed([...new Set(identifiers)].map((each) => quote(each)), "and", 5);
}

/** The result holds the identifiers that the registry has shown itself not to hold. */
export const expectedHeld: Probe<string[]> = {
  sends: "the listing once more, if it lacks an entry that --expect names",
  owed: "each entry, in the listing or in a search",
  decides: [expectHeld],
  needs: [expectation, expectedSightings],
  async run({ client, known, recorder, resultOf }) {
    const { copies, listing } = resultOf(expectedSightings);
    const unseen = resultOf(expectation).filter(({ identifier }) => !copies.has(identifier));
    const identifiers = unseen.map(({ identifier }) => identifier);
    recorder.require(expectHeld);
    if (resultOf(expectation).length === 0) throw tooLittleData("the manifest names only the registry itself");
    if (unseen.length === 0) {
      recorder.ran(expectHeld);
      return [];
    }
    if (!listing || !isWholeListing(listing, known)) {
      const reason = `no reply showed ${inWords(identifiers)}, and only a whole listing proves an entry absent`;
      recorder.notVerified(reason, expectHeld);
      return [];
    }
    await decide(client, expectHeld, async (client) => {
      const { items, pages } = await walkUntilSeen(client, unseen);
      if (items.some(({ identifier }) => identifiers.includes(identifier))) return undefined;
      return {
        message: `the registry does not hold ${inWords(identifiers)}`,
        expected: "every entry of the manifest",
        actual: `a whole listing of ${count(items.length, "entry", "entries")} that lacks ${unseen.length} of them`,
        fix: "submit the manifest to the registry again, or find out why its ingestion dropped these entries",
        exchanges: [pages[0].exchange],
      };
    });
    return identifiers;
  },
};

export const expectedUnaltered: Probe = {
  sends: "once more, a search that showed an entry of --expect differently from the listing",
  owed: "the manifest's value for each term that is shown",
  decides: [expectUnaltered],
  needs: [expectation, expectedSightings],
  async run(context) {
    const { recorder, resultOf } = context;
    const { copies } = resultOf(expectedSightings);
    const uncompared: string[] = [];
    const differing = resultOf(expectation).flatMap((entry) => {
      const all = copies.get(entry.identifier) ?? [];
      // A registry may keep other versions beside this one.
      const ofVersion = all.filter(({ item }) => item.version === entry.version);
      const candidates = ofVersion.length > 0 ? ofVersion : all;
      if (all.length > 0 && !candidates.some(({ item }) => canBeCompared(entry, item))) {
        uncompared.push(entry.identifier);
      }
      return candidates.map((copy) => ({ ...copy, entry, terms: alteredTerms(entry, copy.item) }))
        .filter(({ terms }) => terms.length > 0).slice(0, 1);
    });
    // Where the listing has the manifest's values, search may only be late. One entry stands for the others.
    const mayBeLate = differing.filter(({ entry, text }) =>
      text !== undefined && copies.get(entry.identifier)!.some((copy) => copy.text === undefined)
    );
    const [late] = mayBeLate;
    const hasCaughtUp = late && !await outlastsLag(context, late, (item) => alteredTerms(late.entry, item).length > 0);
    const excused = new Set(hasCaughtUp ? mayBeLate : []);
    const altered = differing.filter((copy) => !excused.has(copy));
    if (altered.length === 0) {
      if (uncompared.length > 0) throw tooLittleData(`no reply showed the terms of ${inWords(uncompared)}`);
      if (!resultOf(expectation).some(({ identifier }) => copies.has(identifier))) {
        throw tooLittleData("the registry showed none of the entries");
      }
      return recorder.ran(expectUnaltered);
    }
    const binding = altered.find(({ terms }) => BINDING_TERMS.includes(terms[0]));
    const { entry, item, exchange, terms: [term] } = binding ?? altered[0];
    const terms = listed([...new Set(altered.flatMap(({ terms }) => terms))]);
    reportEvidence(recorder, expectUnaltered, {
      message: `the registry differs from the manifest in the ${terms} of ${
        inWords(altered.map(({ entry }) => entry.identifier))
      }`,
      severity: binding ? undefined : "warning",
      expected: `${term} ${shorten(JSON.stringify(entry[term]), 160)} for ${quote(entry.identifier)}`,
      actual: shorten(JSON.stringify(item[term]), 160),
      fix: "have the registry read the manifest again, and store each term as it is published",
      exchanges: [exchange],
    });
  },
};

export const expectedFound: Probe = {
  sends: "once more, a search that did not find an entry that --expect names",
  owed: "the entry among the results",
  decides: [expectFound],
  needs: [expectation, expectedSightings, expectedHeld, textEffect],
  async run({ client, recorder, resultOf }) {
    const { finder, lookups: all, unasked } = resultOf(expectedSightings);
    const lookups = all.filter(({ identifier }) => !resultOf(expectedHeld).includes(identifier));
    const unfound = lookups.filter(({ rank }) => !rank);
    const misses = unfound.filter((lookup) => finder.isPlainMiss(lookup));
    const named = (some: typeof lookups): string => inWords(some.map(({ identifier }) => identifier));
    if (misses.length === 0) {
      if (unfound.length > 0) throw tooLittleData(`other matches may have crowded out ${named(unfound)}`);
      if (lookups.length === 0) throw tooLittleData("no entry that the registry holds has a text to search for");
      if (unasked === 0) return recorder.ran(expectFound);
      throw new Unverifiable(`${count(unasked, "search", "searches")} did not fit the budget; raise --max-requests`);
    }
    await client.connection.waitForIndex();
    await decide(client, expectFound, async (client) => {
      const lookup = await finder.lookUp(client, misses[0]);
      if (!finder.isPlainMiss(lookup)) return undefined;
      return {
        message: `search does not find ${named(misses)} by the manifest's own texts`,
        expected: "each entry among the results",
        actual: `${lookups.length - unfound.length} of ${lookups.length} found; ${lookupInWords(lookup)}`,
        fix: "have the registry index the entry, with its representativeQueries",
        exchanges: [lookup.page.exchange],
      };
    });
  },
};
