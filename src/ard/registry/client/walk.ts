import type { ListRequest, SearchRequest } from "../../model/registry_api.ts";
import { type CheckedClient, type Expectation, NotOffered, type Walk } from "./checked_client.ts";
import { type Exchange, Unverifiable } from "./connection.ts";
import { keyOf, type Page, type PagedRoute } from "./paged_reply.ts";

/** A server-side cursor moves with each request, so walks that share a page must share the one after it too. */
const pageAfter = new WeakMap<Exchange, Promise<Page>>();

/** A token may expire, so its refusal is a fault only when this many new walks meet one too. */
const RESTARTS = 2;

/** Follows tokens until the last page, a page that has come before, or `goesOn` says no. */
export async function walkPages(
  client: CheckedClient,
  route: PagedRoute,
  request: SearchRequest | ListRequest,
  goesOn: (walk: Walk) => boolean,
  expectation: Expectation = {},
  restartsLeft = RESTARTS,
): Promise<Walk> {
  const walk: Walk = { pages: [], items: [], hasEnded: false };

  async function nextPage({ token, standIn, exchange }: Page): Promise<Page | undefined> {
    // A registry that renamed the token in its reply may have renamed it in the request too.
    const isOptional = !!standIn || restartsLeft > 0;
    const ask = (client: CheckedClient): Promise<Page> =>
      client.page(route, { ...request, pageToken: token }, { about: "its own pageToken", isOptional });
    if (isTokenKept(walk.pages) && !pageAfter.has(exchange)) pageAfter.set(exchange, ask(client.fresh()));
    try {
      return await (pageAfter.get(exchange) ?? ask(client));
    } catch (error) {
      if (!(error instanceof NotOffered)) throw error;
      if (standIn || restartsLeft === 0) throw new Unverifiable("the next page could not be asked for");
      return undefined;
    }
  }

  do {
    const last = walk.pages.at(-1);
    const page = await (last ? nextPage(last) : client.page(route, request, expectation));
    if (!page) return walkPages(client.fresh(), route, request, goesOn, expectation, restartsLeft - 1);
    if (isRepeat(page, walk.pages)) walk.repeats = true;
    walk.pages.push(page);
    walk.items = walk.items.concat(page.items);
    walk.hasEnded = page.token === undefined;
  } while (!walk.hasEnded && !walk.repeats && goesOn(walk));
  return walk;
}

export function haveSameEntries(a: Page, b: Page): boolean {
  return a.items.map(keyOf).join() === b.items.map(keyOf).join();
}

/** Whether the last page's token has been sent before. */
function isTokenKept(pages: readonly Page[]): boolean {
  return pages.slice(0, -1).some(({ token }) => token === pages.at(-1)!.token);
}

/** Results that name no version may look alike, so a page of one identifier repeats only if its token does too. */
function isRepeat(page: Page, earlier: readonly Page[]): boolean {
  const twins = earlier.filter((other) => haveSameEntries(other, page));
  if (new Set(page.items.map(keyOf)).size > 1) return twins.length > 0;
  return isTokenKept(earlier) &&
    twins.some(({ token, items }) => token === page.token && JSON.stringify(items) === JSON.stringify(page.items));
}
