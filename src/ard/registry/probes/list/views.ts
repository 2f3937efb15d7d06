import { quote } from "../../../../text/phrases.ts";
import { DEFAULT_PAGE_SIZE, LARGEST_PAGE, type ListRequest } from "../../../model/registry_api.ts";
import type { CheckedClient, Walk } from "../../client/checked_client.ts";
import { straysIn } from "../../client/list_filter_check.ts";
import type { Item, Page } from "../../client/paged_reply.ts";
import { listFilterRule, listOrderRule, PAGING } from "../../client/request_rules.ts";
import { walkPages } from "../../client/walk.ts";
import type { Suspicion } from "../comparison.ts";
import { listedItems } from "../first_listing.ts";
import { decideInTurn } from "../in_turn.ts";
import { firstListPage } from "../listing.ts";
import { listPaging } from "./paging.ts";
import { circle, loss, overlap, surplus } from "../paging_faults.ts";
import { drawPairs } from "../pairs.ts";
import type { Probe } from "../probe.ts";
import { difference, entrySet } from "../relations.ts";
import { isWholePage, largePage, listFilter } from "./filter.ts";
import { listOrderBy } from "./order_by.ts";
import { listTotal, totalRule } from "./total.ts";

/** One way to look at the listing. */
interface View extends Pick<ListRequest, "filter" | "orderBy"> {
  pages: "small" | "default";
}

/** Other probes need more requests to walk a registry that keeps its pages short. */
const MOST_VIEWS_IN_SHORT_PAGES = 1;

export const listViews: Probe = {
  sends: "the listing in small pages and in a large one, for each pair of filter, order and page size",
  owed: "the same entries, in the same order and with the same total",
  decides: [PAGING.list, listFilterRule, listOrderRule, totalRule],
  needs: [listedItems, listPaging],
  after: [listFilter, listOrderBy, listTotal],
  async run({ client, recorder, resultOf, hasConcluded }) {
    const first = resultOf(listedItems);
    // A token under another name may not be read as pageToken.
    if (recorder.outcomeOf(PAGING.list) !== "passed" && (await client.page("list", { pageSize: 1 })).standIn) return;
    const filter = hasConcluded(listFilter) ? resultOf(listFilter) : undefined;
    const orders = hasConcluded(listOrderBy) ? resultOf(listOrderBy) : [];
    const views = drawPairs<View>({
      filter: filter ? [undefined, filter] : [undefined],
      orderBy: [...orders, undefined],
      pages: first.size > DEFAULT_PAGE_SIZE.list ? ["small", "default"] : ["small"],
    }, {
      // A cursor on the sort key is tried where it is weakest, which only a chosen page size can do.
      isPossible: ({ filter, orderBy, pages }) => pages === "small" || !!filter || !orderBy,
      isMet: ({ filter, orderBy, pages }) => !filter && !orderBy && pages === "small",
    }).slice(0, first.token && first.size < LARGEST_PAGE / 2 ? MOST_VIEWS_IN_SHORT_PAGES : undefined);

    const relations = [
      [PAGING.list, sameEntries, views],
      [listOrderRule, sameOrder, views.filter(({ orderBy }) => orderBy)],
      [totalRule, sameTotal, recorder.outcomeOf(totalRule) === "passed" ? views : []],
    ] as const;
    for (const [rule, relation, chosen] of relations) {
      if (recorder.outcomeOf(PAGING.list) === "failed") return;
      await decideInTurn(
        client,
        rule,
        chosen.map((view) => async (client) => {
          const { large, small } = await read(client, view);
          // A page that breaks its filter is reported for that, which explains the rest.
          const breaksFilter = [large, ...small.pages].some((page) => straysIn({ request: view, page }).length > 0);
          return breaksFilter ? undefined : relation(client, view);
        }),
      );
    }
  },
};

function sortKey({ displayName, updatedAt }: Item, orderBy = ""): string {
  return String(orderBy.startsWith("displayName") ? displayName : Date.parse(String(updatedAt))).toLowerCase();
}

/** About half of the page, and between two entries that tie if there are any: there a cursor loses its place. */
function pageSizeFor({ items, token }: Page, orderBy?: string): number {
  const usual = Math.ceil(items.length / (token ? 3 : 2)) || 1;
  const ties = [...items.keys()].slice(1, token ? usual : undefined)
    .filter((at) => orderBy && sortKey(items[at], orderBy) === sortKey(items[at - 1], orderBy));
  return ties.find((at) => at >= usual) ?? ties.at(-1) ?? usual;
}

async function read(client: CheckedClient, { filter, orderBy, pages }: View): Promise<{ large: Page; small: Walk }> {
  const large = await largePage(client, { filter, orderBy });
  const pageSize = pages === "small" ? pageSizeFor(large, orderBy) : undefined;
  const goesOn = ({ pages }: Walk): boolean => pages.length < 2;
  return {
    large,
    small: await walkPages(client, "list", { filter, orderBy, pageSize }, goesOn, { about: "small pages" }),
  };
}

async function sameEntries(client: CheckedClient, view: View): Promise<Suspicion | undefined> {
  const { large: page, small } = await read(client, view);
  const large = { pages: [page], items: page.items, hasEnded: page.token === undefined };
  const fault = circle(small) ?? overlap(small, large) ?? surplus(small, large) ?? loss(small, large, "list");
  const members = [view.orderBy && "orderBy", view.filter && "a filter"].filter(Boolean).join(" and ");
  return fault && { ...fault, message: `with ${members || "no pageSize"}, ${fault.message}` };
}

async function sameOrder(client: CheckedClient, view: View): Promise<Suspicion | undefined> {
  const { filter, orderBy } = view;
  const { large, small } = await read(client, view);
  const [first, unordered] = [await firstListPage(client), await largePage(client, { filter })];
  const at = small.items.slice(0, large.items.length)
    .findIndex((item, at) => sortKey(item, orderBy) !== sortKey(large.items[at], orderBy));
  if (at >= 0) {
    return {
      message: "orderBy does not hold from one page to the next",
      expected: `${quote(large.items[at].identifier)} in place ${at + 1}, as in one large page`,
      actual: quote(small.items[at].identifier),
      fix: "sort the whole listing before the page is cut, and keep the order on later pages",
      exchanges: [large, ...small.pages].map(({ exchange }) => exchange),
    };
  }
  if (!isWholePage(large, first)) return undefined;
  const [found, owed] = [large, unordered].map((page) =>
    entrySet({ items: page.items, pages: [page] }, isWholePage(page, first))
  );
  return difference("orderBy changes which entries are listed", found, owed, "the same request gives without it");
}

async function sameTotal(client: CheckedClient, view: View): Promise<Suspicion | undefined> {
  const { large, small } = await read(client, view);
  const owed = large.token === undefined ? large.size : large.total;
  const wrong = [large, small.pages[0]].find(({ total }) => total !== undefined && total !== owed);
  if (!wrong || owed === undefined) return undefined;
  return {
    message: "total disagrees with the items",
    expected: `${owed}, the number of items that the request matches`,
    actual: String(wrong.total),
    exchanges: [large.exchange, wrong.exchange],
  };
}
