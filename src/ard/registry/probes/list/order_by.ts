import { quote } from "../../../../text/phrases.ts";
import { LARGEST_PAGE } from "../../../model/registry_api.ts";
import { NotOffered } from "../../client/checked_client.ts";
import { keyOf, type Page } from "../../client/paged_reply.ts";
import { decide, ifOffered, together, tooLittleData } from "../comparison.ts";
import { listedItems } from "../first_listing.ts";
import { LIST_RULES } from "./rules.ts";
import { stableListOrder } from "./stable_order.ts";
import type { Probe } from "../probe.ts";

/** Registries collate names differently, so this asks only that two opposite orders are not the same order. */
export const listOrderBy: Probe = {
  sends: "orderBy on displayName in both directions, and on updatedAt",
  owed: "sorted items, or 400",
  decides: [LIST_RULES.orderBy],
  needs: [listedItems, stableListOrder],
  run({ client, resultOf }) {
    const first = resultOf(listedItems);
    return decide(client, LIST_RULES.orderBy, async (client) => {
      const list = (orderBy: string): Promise<Page | undefined> =>
        ifOffered(client.page("list", { orderBy, pageSize: LARGEST_PAGE }, { about: "orderBy", isOptional: true }));
      const [byName, byNameDescending, newestFirst] = await together([
        list("displayName"),
        list("displayName DESC"),
        list("updatedAt DESC"),
      ]);
      if (!byName && !newestFirst) throw new NotOffered("the registry answers 400 to orderBy");
      const order = (page?: Page): string | undefined => page?.items.map(keyOf).join();
      const names = (byName?.items ?? []).flatMap(({ displayName }) =>
        typeof displayName === "string" ? displayName : []
      );
      const times = (newestFirst?.items ?? []).map(({ updatedAt }) => -Date.parse(String(updatedAt))).filter((time) =>
        !Number.isNaN(time)
      );
      const hasNames = new Set(names.map((name) => name.toLowerCase())).size > 1;
      if (!hasNames && new Set(times).size < 2) throw tooLittleData("the items show no names or dates to sort by");

      const isUnsorted = (keys: (string | number)[]): boolean => keys.some((key, at) => key < keys[at - 1]);
      const isNameIgnored = hasNames &&
        (byNameDescending
          ? order(byName) === order(byNameDescending)
          : order(byName) === order(first) && isUnsorted(names) && isUnsorted(names.map((name) => name.toLowerCase())));
      const isTimeIgnored = isUnsorted(times) && [order(first), order(byName)].includes(order(newestFirst));
      if (!isNameIgnored && !isTimeIgnored) return undefined;
      const orderBy = isNameIgnored ? "displayName" : "updatedAt DESC";
      const pages = isNameIgnored ? [byName, byNameDescending] : [newestFirst];
      return {
        message: `orderBy ${quote(orderBy)} is accepted and ignored`,
        expected: `items sorted by ${orderBy}`,
        actual: pages[1] ? "the same order with and without DESC" : "unsorted items",
        exchanges: pages.flatMap((page) => page?.exchange ?? []),
      };
    });
  },
};
