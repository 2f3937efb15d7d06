import { listed, quote } from "../../../../text/phrases.ts";
import { publisherOf } from "../../../model/identifier.ts";
import { originalFinder } from "../../../model/identifier_spelling.ts";
import { isCatalogType } from "../../../model/media_type.ts";
import { Unverifiable } from "../../client/connection.ts";
import { reportEvidence } from "../../client/evidence.ts";
import type { Item } from "../../client/paged_reply.ts";
import { registryRule, SECTION } from "../../client/route_rules.ts";
import { ifOffered, together, tooLittleData } from "../comparison.ts";
import { isPlainValue, isWholeListing, walkListing } from "../listing.ts";
import type { Probe } from "../probe.ts";
import { expectation, expectedSightings, outlastsLag } from "./expected_sightings.ts";

const expectCurrent = registryRule("search")({
  id: "expect-current",
  severity: "warning",
  requirement: "The registry holds no entry of the manifest's publishers that the manifest of --expect lacks.",
  why: "Agents go on finding an entry that its publisher has withdrawn or renamed.",
  spec: SECTION.search,
  example: () => ({
    kind: "description",
    bad: "The registry lists an entry that was taken out of the manifest.",
    good: "It lists only the entries that the manifest has.",
  }),
});

const MOST_PUBLISHERS = 3;

export const expectedLeftovers: Probe = {
  sends: "the listing of each of the manifest's publishers, if the whole listing is too large to walk",
  owed: "only the manifest's entries",
  decides: [expectCurrent],
  needs: [expectation, expectedSightings],
  async run(context) {
    const { client, known, recorder, resultOf, expected = [] } = context;
    const { copies, listing } = resultOf(expectedSightings);
    const identifiers = new Set(expected.map(({ identifier }) => String(identifier)));
    const publishers = new Set(resultOf(expectation).flatMap(({ identifier }) => publisherOf(identifier) ?? []));
    // An entry that the registry has only respelled has a rule of its own.
    const originalOf = originalFinder([...identifiers].filter((identifier) => !copies.has(identifier)));
    const isLeftover = ({ identifier }: Item): boolean =>
      publishers.has(publisherOf(identifier) ?? "") && !identifiers.has(identifier) && !originalOf(identifier);

    const whole = listing && await walkListing(client);
    const parts = whole?.hasEnded === false ? [...publishers].filter(isPlainValue).slice(0, MOST_PUBLISHERS) : [];
    const ofParts = await together(parts.map(async (value) => {
      const part = { field: "publisher", value } as const;
      const walk = await ifOffered(walkListing(client, part));
      return { pages: walk?.pages ?? [], isWhole: walk !== undefined && isWholeListing(walk, known, part) };
    }));
    const pages = [whole, listing, ...ofParts].flatMap((walk) => walk?.pages ?? []);
    let leftovers = pages.flatMap(({ items, exchange }) =>
      items.filter(isLeftover).map((item) => ({ item, exchange }))
    );
    if (leftovers.length === 0) {
      const searched = [...copies.values()].flat().filter(({ item }) => isLeftover(item));
      if (searched.length > 0 && await outlastsLag(context, searched[0], isLeftover)) leftovers = searched;
    }

    if (leftovers.length === 0) {
      const wholeParts = ofParts.filter(({ isWhole }) => isWhole).length;
      const hasSeenAll = (whole && isWholeListing(whole, known)) || (wholeParts > 0 && wholeParts === publishers.size);
      if (!hasSeenAll) throw tooLittleData("only a whole listing shows all of a publisher's entries");
      return recorder.ran(expectCurrent);
    }
    const names = listed([...new Set(leftovers.map(({ item }) => quote(item.identifier)))], "and", 5);
    if (expected.some(({ type, url }) => isCatalogType(type) && url !== undefined)) {
      throw new Unverifiable(`${names} may come from a catalog that the manifest links to`);
    }
    reportEvidence(recorder, expectCurrent, {
      message: `the registry holds ${names}, which the manifest does not have`,
      expected: "only the manifest's entries under its publishers",
      actual: names,
      fix: "have the registry drop what a manifest no longer lists, unless these entries are published elsewhere",
      exchanges: [leftovers[0].exchange],
    });
  },
};
