import type { Rule } from "../../../engine/rule.ts";
import { LARGEST_PAGE } from "../../model/registry_api.ts";
import type { CheckedClient } from "../client/checked_client.ts";
import { MOST_REQUESTS } from "../client/connection.ts";
import { type Comparison, decide } from "./comparison.ts";
import type { KnownEntries } from "./known_entries.ts";

/**
 * Whether each comparison passed. Their requests go out together, but none is judged once the rule has failed: one
 * fault shows in many of them, and confirming each would use up the budget.
 */
export async function decideInTurn(client: CheckedClient, rule: Rule, comparisons: Comparison[]): Promise<boolean[]> {
  const isOpen = (): boolean => client.recorder.outcomeOf(rule) !== "failed";
  if (isOpen()) await Promise.allSettled(comparisons.map((compare) => compare(client.fork())));
  const passes: boolean[] = [];
  for (const compare of comparisons) passes.push(isOpen() && await decide(client, rule, compare));
  return passes;
}

/** Walking a search that keeps its pages short takes most of the budget, so lesser comparisons are left out. */
export function isBudgetTight({ connection }: CheckedClient, { samples }: KnownEntries): boolean {
  return connection.maxRequests <= MOST_REQUESTS &&
    samples.some(({ page }) => page.token !== undefined && page.size < LARGEST_PAGE / 5);
}
