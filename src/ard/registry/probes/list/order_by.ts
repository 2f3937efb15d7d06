import { NotOffered } from "../../client/checked_client.ts";
import type { Page } from "../../client/paged_reply.ts";
import { listOrderRule } from "../../client/request_rules.ts";
import { ifOffered, tooLittleData } from "../comparison.ts";
import { listedItems } from "../first_listing.ts";
import type { Probe } from "../probe.ts";
import { largePage } from "./filter.ts";
import { stableListOrder } from "./stable_order.ts";

/** Dates tie most often, so they come first. */
const PAGED_ORDERS = ["updatedAt DESC", "displayName"];

/** Every reply is held to its order, so this only asks. Its result is the orders to page through. */
export const listOrderBy: Probe<string[]> = {
  sends: "orderBy on displayName in both directions, and on updatedAt",
  owed: "sorted items, or 400",
  decides: [listOrderRule],
  needs: [listedItems, stableListOrder],
  async run({ client, recorder }) {
    const pages: (Page | undefined)[] = [];
    for (const orderBy of [...PAGED_ORDERS, "displayName DESC"]) {
      if (recorder.outcomeOf(listOrderRule) !== "failed") pages.push(await ifOffered(largePage(client, { orderBy })));
    }
    if (pages.every((page) => !page)) throw new NotOffered("the registry answers 400 to orderBy");
    if (!recorder.outcomeOf(listOrderRule)) {
      recorder.notVerified(tooLittleData("the items show no names or dates to sort by"), listOrderRule);
    }
    return PAGED_ORDERS.filter((_, at) => pages[at]);
  },
};
