import { contentWords } from "../../model/content_words.ts";
import type { ListRequest, SearchRequest } from "../../model/registry_api.ts";
import type { CheckedClient, Walk } from "../client/checked_client.ts";
import { Unverifiable } from "../client/connection.ts";
import type { PagedRoute } from "../client/paged_reply.ts";
import { PAGING } from "../client/request_rules.ts";
import { walkPages } from "../client/walk.ts";
import { decide, firstSuspicion, type Suspicion, together, tooLittleData } from "./comparison.ts";
import { byFrequency, type KnownEntries, type Sample } from "./known_entries.ts";
import { circle, loss, overlap, surplus } from "./paging_faults.ts";
import { searchFor } from "./sample_searches.ts";
import { unreadStandIn } from "./token_stand_in.ts";
import { BLIND_SHARE, pagesWithin } from "./walk_budget.ts";

// Not a divisor of 100, so that the page breaks of the two walks fall in different places.
const LARGEST_SMALL_PAGE = 83;
const FEW_ENTRIES = 5;
const SMALL_PAGES = { about: "a small pageSize" };

/** As many pages of a search as the budget allows. */
export function walkWithinBudget(client: CheckedClient, request: SearchRequest): Promise<Walk> {
  const goesOn = ({ pages }: Walk): boolean =>
    pages.length < pagesWithin(client.connection, BLIND_SHARE, pages[0].exchange);
  return walkPages(client, "search", request, goesOn);
}

/** A text whose results fit one page, or else a rare word, which is likelier than a sample to have a last page. */
export async function textToPage(client: CheckedClient, richest: Sample, known: KnownEntries): Promise<string> {
  if (richest.page.token === undefined) return richest.text;
  const distinct = new Map(known.items.map((item) => [item.identifier, item]));
  const words = [...distinct.values()].flatMap(({ description }) =>
    typeof description === "string" ? [...new Set(contentWords(description.slice(0, 2000)))] : []
  );
  const uses = Map.groupBy(words, (word) => word);
  const rare = byFrequency(words).findLast((word) => uses.get(word)!.length >= FEW_ENTRIES);
  if (!rare) return richest.text;
  const { items } = await client.page("search", searchFor(rare, known), { about: "pageSize 100" });
  return items.length >= FEW_ENTRIES ? rare : richest.text;
}

/** Small pages against large ones. `alongside` runs a further comparison, whose fault counts if these show none. */
export function comparePageSizes(
  client: CheckedClient,
  route: PagedRoute,
  request: SearchRequest | ListRequest,
  walkLarge: (client: CheckedClient) => Promise<Walk>,
  alongside?: (client: CheckedClient, pageSize: number) => Promise<Suspicion | undefined>,
): Promise<boolean> {
  return decide(client, PAGING[route], async (client) => {
    const large = await walkLarge(client);
    const size = large.items.length;
    if (size < 2) throw tooLittleData("no set of two or more entries to page through");
    const affordable = pagesWithin(client.connection, BLIND_SHARE, large.pages[0].exchange);
    const walksBoth = large.hasEnded && large.pages.length <= affordable;
    const pageSize = walksBoth ? Math.min(Math.ceil(size / 4), LARGEST_SMALL_PAGE) : FEW_ENTRIES;
    const mostPages = walksBoth ? Math.max(Math.ceil(size / pageSize), large.pages.length) + 2 : 4;
    const inSmallPages = { ...request, pageSize };
    // The page of one is for the page-size check, which every page gets.
    const [small, further] = await together([
      walkPages(client, route, inSmallPages, ({ pages }) => pages.length < mostPages, SMALL_PAGES),
      alongside?.(client, Math.min(Math.ceil(size / 2), FEW_ENTRIES)),
      client.page(route, { ...request, pageSize: 1 }, SMALL_PAGES),
    ]);

    const suspicion = await unreadStandIn(client, route, inSmallPages, small) ?? firstSuspicion(
      () => circle(small),
      () => circle(large),
      () => overlap(small, large),
      () => overlap(large, small),
      () => surplus(small, large),
      () => loss(small, large, route),
      () => large.pages.length > 1 ? loss(large, small, route) : undefined,
      () => further,
    );
    const meetsTotal = large.hasEnded && large.pages[0].total === size;
    if (!suspicion && !small.hasEnded && !meetsTotal) {
      throw new Unverifiable("the set is too large to walk; its first pages were consistent");
    }
    return suspicion;
  });
}
