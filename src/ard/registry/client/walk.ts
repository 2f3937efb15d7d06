import type { ListRequest, SearchRequest } from "../../model/registry_api.ts";
import { type CheckedClient, type Expectation, NotOffered, type Walk } from "./checked_client.ts";
import { type Exchange, Unverifiable } from "./connection.ts";
import { keyOf, type Page, type PagedRoute } from "./paged_reply.ts";

/** A server-side cursor moves with each request, so walks that share a page must share the one after it too. */
const pageAfter = new WeakMap<Exchange, Promise<Page>>();

/** Walks that share a refused token wait for the first of them to start again, and then share its pages. */
const restartAfter = new WeakMap<Exchange, Promise<Walk>>();

/** A token that was held back for longer than this may have expired for that reason. */
const PROMPT_MILLISECONDS = 500;

/** Paging was never seen to work, so its profile cannot pass. Unlike after `CutShort`, other checks use what they have. */
class SlowedDown extends Unverifiable {
  readonly isCutShort = true;
}

/**
 * Follows tokens until the last page, a page that has come before, or `goesOn` says no. Time or our own other requests
 * may end a cursor, so a refused token is a fault only if two more walks meet one while nothing else is sent.
 */
export async function walkPages(
  client: CheckedClient,
  route: PagedRoute,
  request: SearchRequest | ListRequest,
  goesOn: (walk: Walk) => boolean,
  expectation: Expectation = {},
): Promise<Walk> {
  async function walkOnce(client: CheckedClient, mayExpire: boolean): Promise<Walk | NotOffered> {
    const walk: Walk = { pages: [], items: [], hasEnded: false };
    do {
      const page = walk.pages.length > 0
        ? await nextPage(client, walk.pages, mayExpire)
        : await client.page(route, request, expectation);
      if (page instanceof NotOffered) return page;
      if (isRepeat(page, walk.pages)) walk.repeats = true;
      walk.pages.push(page);
      walk.items = walk.items.concat(page.items);
      walk.hasEnded = page.token === undefined;
    } while (!walk.hasEnded && !walk.repeats && goesOn(walk));
    return walk;
  }

  async function nextPage(client: CheckedClient, pages: Page[], mayExpire: boolean): Promise<Page | NotOffered> {
    const { token, standIn, exchange } = pages.at(-1)!;
    // A registry that renamed the token in its reply may have renamed it in the request too.
    const isOptional = !!standIn || mayExpire;
    const ask = (client: CheckedClient): Promise<Page> =>
      client.page(route, { ...request, pageToken: token }, { about: "its own pageToken", isOptional });
    if (isTokenKept(pages) && !pageAfter.has(exchange)) pageAfter.set(exchange, ask(client.fresh()));
    try {
      return await (pageAfter.get(exchange) ?? ask(client));
    } catch (error) {
      if (!(error instanceof NotOffered)) throw error;
      if (standIn) throw new Unverifiable("the next page could not be asked for");
      return error;
    }
  }

  async function walkAlone(client: CheckedClient): Promise<Walk> {
    const pacedBefore = client.connection.millisecondsPaced;
    const walk = await walkOnce(client, true);
    if (!(walk instanceof NotOffered)) return walk;
    if (client.connection.millisecondsPaced - pacedBefore > PROMPT_MILLISECONDS) {
      throw new SlowedDown("a pageToken was refused, and may have expired while requests were slowed down");
    }
    return await walkOnce(client.fresh(), false) as Walk;
  }

  let walk = await walkOnce(client, true);
  if (walk instanceof NotOffered && restartAfter.has(walk.refusal!)) {
    await restartAfter.get(walk.refusal!);
    walk = await walkOnce(client, true);
  }
  if (!(walk instanceof NotOffered)) return walk;
  const restart = client.alone(walkAlone);
  restartAfter.set(walk.refusal!, restart);
  return restart;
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
