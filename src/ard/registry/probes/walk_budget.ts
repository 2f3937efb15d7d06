import { LIMITS } from "../../../limits.ts";
import type { Connection, Exchange } from "../client/connection.ts";

/** About what a run sends to a registry with short pages, without long walks and --expect. */
const RESERVED_REQUESTS = 190;
const FEWEST_PAGES = 8;
/** The share of the spare requests for a walk whose end is known to be in reach. A finding needs it twice. */
export const LISTING_SHARE = 1 / 2;
/** The share for a walk that may turn out too long to finish. */
export const BLIND_SHARE = 1 / 12;
/** Replies count towards the limits of one document, and a value in them seldom takes fewer characters than this. */
const CHARACTERS_PER_VALUE = 16;

/** It goes by the whole budget, and not by what is left, since a confirmation has to ask for the same pages. */
export function spareRequests({ maxRequests }: Connection): number {
  return Math.max(maxRequests - RESERVED_REQUESTS, 0);
}

/** How many pages like `first` a walk may take. */
export function pagesWithin(connection: Connection, share: number, first: Exchange): number {
  const characters = Math.min(LIMITS.documentBytes, LIMITS.values * CHARACTERS_PER_VALUE) / 4;
  return FEWEST_PAGES + Math.floor(Math.min(spareRequests(connection) * share, characters / first.text.length));
}
