import type { Recorder } from "../../../engine/recorder.ts";
import { reportEvidence } from "./evidence.ts";
import { type Item, keyOf, type Page, type PagedRoute } from "./paged_reply.ts";
import { PAGING } from "./request_rules.ts";

/** The groups of items in a page that differ in nothing but their score. */
function lookalikesIn({ items }: Page): Item[][] {
  return [...Map.groupBy(items, keyOf).values()].filter((group) => group.length > 1)
    .flatMap((group) => [...Map.groupBy(group, (item) => JSON.stringify({ ...item, score: undefined })).values()])
    .filter((group) => group.length > 1);
}

/** Without one of these, lookalikes may be the versions of one resource. */
function namesItsArtifact({ version, url, data }: Item): boolean {
  return [version, url, data].some((term) => term !== undefined && term !== null);
}

/** No page holds an entry twice. Where results are too bare to tell, the listing says whether there are versions. */
export function checkRepeats(searches: readonly Page[], listings: readonly Page[], recorder: Recorder): void {
  const listed = Map.groupBy(listings.flatMap(({ items }) => items), ({ identifier }) => identifier);
  const hasVersions = [...listed.values()].some((items) => new Set(items.map(keyOf)).size > 1) ||
    listings.some(({ items }) => new Set(items.map(({ identifier }) => identifier)).size < items.length);

  function check(route: PagedRoute, page: Page): void {
    const groups = lookalikesIn(page);
    const repeated = groups.find(([item]) => namesItsArtifact(item) || (!hasVersions && listed.has(item.identifier)));
    if (repeated) {
      reportEvidence(recorder, PAGING[route], {
        message: "a page holds the same entry more than once",
        expected: "each entry once",
        actual: `${repeated[0].identifier} ${repeated.length} times`,
        fix: "group the rows or chunks of one entry before cutting the page",
        exchanges: [page.exchange],
      });
    } else if (groups.length > 0 && !hasVersions) {
      recorder.notVerified("a page repeats an identifier, and does not show whether these are versions", PAGING[route]);
    }
  }
  for (const page of searches) check("search", page);
  for (const page of listings) check("list", page);
}
