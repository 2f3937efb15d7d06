import { listed } from "../../../../text/phrases.ts";
import { Blocked } from "../../client/checked_client.ts";
import { Unverifiable } from "../../client/connection.ts";
import type { Page } from "../../client/paged_reply.ts";
import { faultExample, registryRule, SECTION } from "../../client/route_rules.ts";
import { decide, MOVED, tooLittleData } from "../comparison.ts";
import { listedItems } from "../first_listing.ts";
import { firstListPage } from "../listing.ts";
import type { Probe } from "../probe.ts";

export const stableOrderRule = registryRule("list")({
  id: "list-stable-order",
  severity: "warning",
  requirement: "The same request gives the same order.",
  why: "The listing is meant to be deterministic, so that it can be cached and paged.",
  spec: SECTION.list,
  example: () => faultExample("list-unstable-order"),
});

export const stableListOrder: Probe = {
  sends: "the same request for the listing, twice more",
  owed: "the same order each time",
  decides: [stableOrderRule],
  needs: [listedItems],
  async run({ client, recorder, resultOf }) {
    const first = resultOf(listedItems);
    await decide(client, stableOrderRule, async (client) => {
      if (first.items.length < 2) throw tooLittleData("the listing has one entry");
      // Three readings in a row: a registry that alternates between two orders shows in any two of them.
      const second = await firstListPage(client.fresh());
      const third = await firstListPage(client.fresh());
      const changes = [isReordered(first, second), isReordered(second, third)].filter(Boolean).length;
      if (changes === 0) return undefined;
      if (changes === 1 && !isReordered(third, await firstListPage(client.fresh()))) {
        throw new Unverifiable(MOVED);
      }
      const [expected, actual] = [second, third].map(({ items }) =>
        listed(items.map(({ identifier }) => identifier), "and", 2)
      );
      return {
        message: "the listing changes its order between calls",
        expected,
        actual,
        exchanges: [first.exchange],
        isPlain: true,
      };
    });
    if (recorder.outcomeOf(stableOrderRule) === "failed") {
      throw new Blocked(stableOrderRule, "the listing changes its order between calls");
    }
  },
};

/** Only unchanged entries that are on both pages are compared, so moving data is not mistaken for disorder. */
function isReordered(a: Page, b: Page): boolean {
  const [inA, inB] = [a, b].map(({ items }) => items.map((item) => JSON.stringify(item)));
  return inA.filter((item) => inB.includes(item)).join() !== inB.filter((item) => inA.includes(item)).join();
}
