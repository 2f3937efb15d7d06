import { PAGE_RULES } from "../../client/paged_reply.ts";
import { PAGING } from "../../client/request_rules.ts";
import { requestFor, walkListing } from "../listing.ts";
import { listingPart } from "../listing_part.ts";
import { comparePageSizes } from "../paging.ts";
import type { Probe } from "../probe.ts";
import { stableListOrder } from "./stable_order.ts";

export const listPaging: Probe = {
  sends: "requests for the listing in large pages and in small ones",
  owed: "each entry once, in pages no larger than was asked for, and an end",
  decides: [...Object.values(PAGE_RULES.list), PAGING.list],
  needs: [stableListOrder, listingPart],
  run({ client, resultOf }) {
    const part = resultOf(listingPart);
    return comparePageSizes(client, "list", requestFor(part), (client) => walkListing(client, part));
  },
};
