import type { CheckedClient } from "../../client/checked_client.ts";
import type { Exchange } from "../../client/connection.ts";
import type { Item } from "../../client/paged_reply.ts";
import type { Suspicion } from "../comparison.ts";

const RECENT_MILLISECONDS = 10 * 60_000;

/** Whether the entry changed shortly before `reply`, by the registry's own clock. */
export function isRecent({ updatedAt, createdAt }: Item, { date = NaN }: Exchange): boolean {
  return [updatedAt, createdAt].some((time) => Math.abs(date - Date.parse(String(time))) < RECENT_MILLISECONDS);
}

/** ARD lets search and explore lag the listing, so a difference between them is confirmed only after a wait. */
export async function afterLag({ connection }: CheckedClient, suspicion: Suspicion): Promise<Suspicion> {
  await connection.waitForIndex();
  return suspicion;
}
