import { LARGEST_PAGE } from "../../../model/registry_api.ts";
import type { CheckedClient } from "../../client/checked_client.ts";
import type { Page } from "../../client/paged_reply.ts";
import { orRecorded, together } from "../comparison.ts";
import { firstListing } from "../first_listing.ts";
import { firstListPage, walkListing } from "../listing.ts";
import { listingPart } from "../listing_part.ts";
import type { Probe } from "../probe.ts";

/** Pages that showed entries, and the way to ask for them again. */
export interface Source {
  pages: Page[];
  read(client: CheckedClient): Promise<Page[]>;
}

async function lastByName(client: CheckedClient): Promise<Page[]> {
  const request = { orderBy: "displayName DESC", pageSize: LARGEST_PAGE };
  return [await client.page("list", request, { about: "an orderBy", isOptional: true })];
}

/** An index that stopped being filled lacks the later entries, so the first page is no fair sample. */
export const listedPages: Probe<Source[]> = {
  sends: "a request for the listing in reverse order, when it is too large to walk",
  owed: "nothing of its own: the entries to search for are picked from all that was listed",
  decides: [],
  needs: [firstListing],
  after: [listingPart],
  async run({ client, recorder, resultOf, hasConcluded }) {
    const source = async (read: Source["read"]): Promise<Source> => {
      return { read, pages: await orRecorded(recorder, [], () => read(client)) ?? [] };
    };
    const [first, whole] = await together([
      source(async (client) => [await firstListPage(client)]),
      source(async (client) => (await walkListing(client)).pages),
    ]);
    if (whole.pages.at(-1)?.token === undefined) return [first, whole];
    const part = hasConcluded(listingPart) ? resultOf(listingPart) : undefined;
    const ofPart = part ? [await source(async (client) => (await walkListing(client, part)).pages)] : [];
    return [first, whole, ...ofPart, await source(lastByName)];
  },
};
