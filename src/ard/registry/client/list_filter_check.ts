import type { Recorder } from "../../../engine/recorder.ts";
import { listed, quote } from "../../../text/phrases.ts";
import { publisherOf } from "../../model/identifier.ts";
import type { ListRequest } from "../../model/registry_api.ts";
import { reportEvidence } from "./evidence.ts";
import type { Item } from "./paged_reply.ts";
import type { Answer } from "./reply_log.ts";
import { listFilterRule } from "./request_rules.ts";

const CLAUSE = /(\w+) [=>] '([^']*)'/g;
export const DAY = 24 * 60 * 60 * 1000;

export const TEXT_READERS = {
  type: ({ type }: Item) => type,
  publisherId: ({ identifier }: Item) => publisherOf(identifier),
  displayName: ({ displayName }: Item) => displayName,
};

const READERS: Record<string, (item: Item) => unknown> = {
  ...TEXT_READERS,
  updatedAfter: ({ updatedAt }) => updatedAt,
  createdAfter: ({ createdAt }) => createdAt,
};

/** The filter has no grammar, so only what no reading allows counts: a part of a value, or another zone, may match. */
function isRuledOut(field: string, wanted: string, value: string): boolean {
  if (field.endsWith("After")) return Date.parse(value) < Date.parse(wanted) - DAY;
  return !wanted.split(",").some((each) => value.toLowerCase().includes(each.trim().toLowerCase()));
}

interface Stray extends Answer<ListRequest> {
  field: string;
  actual: string;
}

export function straysIn(answer: Answer<ListRequest>): Stray[] {
  return [...(answer.request.filter ?? "").matchAll(CLAUSE)].flatMap(([, field, wanted]) => {
    for (const item of answer.page.items) {
      const value = READERS[field]?.(item);
      if (typeof value !== "string" || !isRuledOut(field, wanted, value)) continue;
      return { ...answer, field, actual: `${item.identifier}, with ${quote(value)}` };
    }
    return [];
  });
}

/** One finding names all the fields that are not honoured. */
export function checkListFilters(answers: readonly Answer<ListRequest>[], recorder: Recorder): void {
  const strays = answers.flatMap(straysIn);
  const onFirstPages = strays.filter(({ request }) => request.pageToken === undefined);
  const fields = Object.keys(READERS).filter((field) => onFirstPages.some((stray) => stray.field === field));
  const message = fields.length > 0
    ? `a list filter on ${listed(fields)} is accepted and ignored`
    : "a list filter is honoured on the first page, but not on the next";
  for (const { request, page, actual } of fields.length > 0 ? onFirstPages : strays) {
    const expected = `only items that match ${request.filter}`;
    reportEvidence(recorder, listFilterRule, { message, expected, actual, exchanges: [page.exchange] });
  }
}
