import { Blocked, NotOffered } from "../../client/checked_client.ts";
import { Unverifiable } from "../../client/connection.ts";
import { PAGING } from "../../client/request_rules.ts";
import { faultExample, registryRule, SECTION } from "../../client/route_rules.ts";
import { decide } from "../comparison.ts";
import { missesKnownEntries, requestFor, walkListing } from "../listing.ts";
import { listingPart } from "../listing_part.ts";
import { listPaging } from "./paging.ts";
import type { Probe } from "../probe.ts";
import { sampleSearches } from "../sample_searches.ts";

export const totalRule = registryRule("list")({
  id: "list-total",
  severity: "warning",
  requirement: "total is the number of items on all pages together.",
  why: "Portals show it, and crawlers use it to tell whether they have everything.",
  spec: `${SECTION.list} and OpenAPI`,
  example: () => faultExample("list-wrong-total"),
});

/** Engines that stop counting do so at a number such as 100, 1,000 or 10,000. */
const CAP_STEP = 100;

export const listTotal: Probe = {
  sends: "requests for every page of the listing, or of a part of a large one",
  owed: "a total that is the number of items, or none",
  decides: [totalRule],
  needs: [listingPart],
  after: [sampleSearches, listPaging],
  run({ client, recorder, known, resultOf }) {
    const part = resultOf(listingPart);
    return decide(client, totalRule, async (client) => {
      const walk = await walkListing(client, part);
      const [{ total, exchange }] = walk.pages;
      if (total === undefined) throw new NotOffered("the listing has no total");
      const seen = walk.repeats ? walk.pages[0].size : walk.pages.reduce((sum, { size }) => sum + size, 0);
      if (total === seen && walk.hasEnded) return undefined;
      if (recorder.outcomeOf(PAGING.list) === "failed") {
        throw new Blocked(PAGING.list, "the items cannot be counted, since paging fails");
      }
      // A total that counts its page is round too, but changes with pageSize.
      if (
        total < seen && total > 0 && total % CAP_STEP === 0 &&
        (await client.page("list", requestFor(part))).total === total
      ) {
        throw new Unverifiable(`total seems to stop counting at ${total}`);
      }
      if (total >= seen && !walk.hasEnded) {
        throw new Unverifiable(
          walk.repeats
            ? "the listing's later pages could not be reached"
            : "the listing is too large to walk; raise --max-requests",
        );
      }
      if (total > seen && missesKnownEntries(walk, known, part)) {
        throw new Unverifiable("the listing holds only a part of the registry");
      }
      const expected = `${walk.hasEnded ? "" : "more than "}${seen}, the number of items`;
      return { message: "total disagrees with the items", expected, actual: String(total), exchanges: [exchange] };
    });
  },
};
