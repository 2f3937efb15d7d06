import type { Recorder } from "../../../engine/recorder.ts";
import { quote } from "../../../text/phrases.ts";
import type { ListRequest } from "../../model/registry_api.ts";
import { reportEvidence } from "./evidence.ts";
import { type Item, RESULT_RULES } from "./paged_reply.ts";
import type { Answer } from "./reply_log.ts";
import { listOrderRule } from "./request_rules.ts";

type Collation = (a: string, b: string) => number;

function byKey(keyOf: (text: string) => string | number): Collation {
  return (a, b) => Number(keyOf(a) > keyOf(b)) - Number(keyOf(a) < keyOf(b));
}

/** ARD names no collation, so any that databases commonly use will do. */
function collationsOf(field: string): Collation[] {
  const asStored = byKey((text) => text);
  if (field.endsWith("At")) return [asStored, byKey(Date.parse)];
  return [
    asStored,
    byKey((text) => text.toLowerCase()),
    byKey((text) => text.toUpperCase()),
    ...[{}, { numeric: true }, { ignorePunctuation: true }].map((options) =>
      new Intl.Collator("en", { sensitivity: "base", ...options }).compare
    ),
    byKey((text) => text.normalize("NFD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "")),
  ];
}

/** With `previous`, the step from that page to this one counts too. Only the first field of orderBy is judged. */
export function checkListOrder(
  { request: { orderBy }, page, previous }: Answer<ListRequest>,
  recorder: Recorder,
): void {
  if (!orderBy) return;
  const [field, direction] = orderBy.split(",")[0].trim().split(/\s+/);
  const sign = direction?.toUpperCase() === "DESC" ? -1 : 1;
  const valuesOf = (items: Item[]): string[] =>
    items.map((item) => item[field]).filter((value): value is string => typeof value === "string" && value !== "");
  const values = [...valuesOf(previous?.items ?? []).slice(-1), ...valuesOf(page.items)];
  const collations = collationsOf(field);
  const precedes = (a: string, b: string): boolean => collations.every((compare) => sign * compare(a, b) < 0);

  const at = values.findIndex((value, at) => at > 0 && precedes(value, values[at - 1]));
  if (at < 0) {
    if (values.length > 1 && precedes(values[0], values.at(-1)!)) recorder.ran(listOrderRule);
    return;
  }
  reportEvidence(recorder, listOrderRule, {
    message: `orderBy ${quote(orderBy)} is accepted, but ${previous ? "holds only within a page" : "not honoured"}`,
    // One finding stands for both directions. Baselines know it by these words.
    cause: `orderBy ${quote(field === "updatedAt" ? "updatedAt DESC" : field)} is accepted and ignored`,
    expected: `items sorted by ${orderBy}`,
    actual: `${quote(values[at - 1])}, then ${quote(values[at])}`,
    exchanges: [previous ?? [], page].flat().map(({ exchange }) => exchange),
  });
}

/** Each page may be ranked anew, so a score may differ by this much between requests. */
const SCORE_JITTER = 10;

export function checkScoresAcrossPages({ page, previous }: Answer, recorder: Recorder): void {
  const [last, next] = [previous?.items.at(-1)?.score, page.items[0]?.score];
  if (!previous || typeof last !== "number" || typeof next !== "number" || next <= last + SCORE_JITTER) return;
  reportEvidence(recorder, RESULT_RULES.order, {
    message: "scores rise from one page to the next",
    expected: "descending scores",
    actual: `${last}, then ${next}`,
    fix: "score and sort all results before cutting the page",
    exchanges: [previous.exchange, page.exchange],
  });
}
