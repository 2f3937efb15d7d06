import { count, listed } from "../../../../text/phrases.ts";
import { type CheckedClient, NotOffered } from "../../client/checked_client.ts";
import type { Item, Page } from "../../client/paged_reply.ts";
import { walkPages } from "../../client/walk.ts";
import { decide, ifOffered, type Suspicion, together } from "../comparison.ts";
import { listedItems } from "../first_listing.ts";
import { absentValue } from "../known_entries.ts";
import { LIST_RULES } from "./rules.ts";
import { isPlainValue } from "../listing.ts";
import { leaveToPaging } from "../paging_faults.ts";
import type { Probe } from "../probe.ts";

/** The filter has no grammar to hold a registry to, so this only looks for one that changes nothing. */
export const listFilter: Probe = {
  sends: "list filters on type, publisher, name and date, most of which match nothing",
  owed: "only matching items, or 400",
  decides: [LIST_RULES.filter],
  needs: [listedItems],
  run({ client, resultOf }) {
    const first = resultOf(listedItems);
    const type = first.items.map((item) => item.type).find(isPlainValue);
    const any = (): boolean => true;
    const strayTests: [filter: string, isStray: (item: Item) => boolean][] = [
      [
        `type = '${type ?? absentValue({ key: "type" })}'`,
        (item) => !type || (typeof item.type === "string" && !item.type.includes(type)),
      ],
      [`type = '${absentValue({ key: "type" })}'`, any],
      [`publisherId = '${absentValue({ key: "publisher" })}'`, any],
      [`displayName = '${absentValue({ key: "displayName" })}'`, any],
      ["updatedAfter > '2999-01-01'", ({ updatedAt }) => typeof updatedAt === "string" && updatedAt < "2999"],
    ];
    return decide(client, LIST_RULES.filter, async (client) => {
      const pages = await together(
        strayTests.map(([filter]) =>
          ifOffered(client.page("list", { filter }, { about: "a filter", isOptional: true }))
        ),
      );
      if (pages.every((page) => !page)) throw new NotOffered("the registry answers 400 to list filters");
      const ignored = strayTests.flatMap(([filter, isStray], at) =>
        pages[at]?.items.some(isStray) ? { filter, page: pages[at] } : []
      );
      if (ignored.length === 0) return pages[0] && forgottenOnNextPage(client, ...strayTests[0], pages[0]);
      const [{ filter, page }] = ignored;
      return {
        message: `a list filter on ${
          listed([...new Set(ignored.map((each) => each.filter.split(" ")[0]))])
        } is accepted and ignored`,
        expected: `only items that match ${filter}`,
        actual: `${count(page.size, "item")}, some of which do not`,
        exchanges: [page.exchange],
        isPlain: true,
      };
    });
  },
};

async function forgottenOnNextPage(
  client: CheckedClient,
  filter: string,
  isStray: (item: Item) => boolean,
  first: Page,
): Promise<Suspicion | undefined> {
  if (first.size < 2) return undefined;
  const request = first.token === undefined ? { filter, pageSize: first.size - 1 } : { filter };
  const walk = await walkPages(client, "list", request, ({ pages }) => pages.length < 2).catch(leaveToPaging);
  if (!walk?.items.some(isStray)) return undefined;
  return {
    message: "a list filter is honoured on the first page, but not on the next",
    expected: `only items that match ${filter}`,
    actual: "a second page with items that do not",
    exchanges: walk.pages.map(({ exchange }) => exchange),
    isPlain: true,
  };
}
