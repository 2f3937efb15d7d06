import type { Recorder } from "../../../engine/recorder.ts";
import { quote } from "../../../text/phrases.ts";
import { publisherOf } from "../../model/identifier.ts";
import type { ListRequest } from "../../model/registry_api.ts";
import { reportEvidence } from "./evidence.ts";
import type { Item } from "./paged_reply.ts";
import type { Answer } from "./reply_log.ts";
import { listFilterRule } from "./request_rules.ts";

const CLAUSE = /(\w+) [=>] '([^']*)'/g;
const DAY = 24 * 60 * 60 * 1000;

const READERS: Record<string, (item: Item) => unknown> = {
  type: ({ type }) => type,
  displayName: ({ displayName }) => displayName,
  publisherId: ({ identifier }) => publisherOf(identifier),
  updatedAfter: ({ updatedAt }) => updatedAt,
  createdAfter: ({ createdAt }) => createdAt,
};

/** The filter has no grammar, so only what no reading allows counts: a part of a value, or another zone, may match. */
function isRuledOut(field: string, wanted: string, value: string): boolean {
  if (field.endsWith("After")) return Date.parse(value) < Date.parse(wanted) - DAY;
  return !wanted.split(",").some((each) => value.toLowerCase().includes(each.trim().toLowerCase()));
}

export function checkListFilter({ request: { filter = "" }, page }: Answer<ListRequest>, recorder: Recorder): void {
  for (const [, field, wanted] of filter.matchAll(CLAUSE)) {
    for (const item of page.items) {
      const value = READERS[field]?.(item);
      if (typeof value !== "string" || !isRuledOut(field, wanted, value)) continue;
      return reportEvidence(recorder, listFilterRule, {
        message: "a list filter is accepted, but not honoured",
        expected: `only items that match ${filter}`,
        actual: `${item.identifier}, with ${quote(value)}`,
        exchanges: [page.exchange],
      });
    }
  }
}
