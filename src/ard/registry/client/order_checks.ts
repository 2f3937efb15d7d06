import type { Recorder } from "../../../engine/recorder.ts";
import { quote } from "../../../text/phrases.ts";
import type { ListRequest } from "../../model/registry_api.ts";
import { reportEvidence } from "./evidence.ts";
import type { Item } from "./paged_reply.ts";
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

/** Entries added during a walk push earlier ones onto the next page, so pages that overlap are not compared. */
export function checkOrderAcrossPages(answers: readonly Answer<ListRequest>[], recorder: Recorder): void {
  for (const { request, page, previous } of answers) {
    if (!previous) continue;
    const seen = new Set(previous.items.map(({ identifier }) => identifier));
    if (page.items.some(({ identifier }) => seen.has(identifier))) continue;
    checkListOrder({ request, page, previous }, recorder);
  }
}
