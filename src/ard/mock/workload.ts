import { number } from "../../text/phrases.ts";
import { ApiError } from "./api_error.ts";
import type { Entry } from "./entry.ts";

/** Each of these costs a pass over the entries, or room in the reply. docs/registries.md states them. */
const MOST = {
  "keys in a filter": 50,
  "clauses in a filter": 50,
  "different facet fields": 50,
  "buckets in a reply": 200_000,
};

export function refuseTooMany(what: keyof typeof MOST, amount: number): void {
  if (amount > MOST[what]) throw new ApiError(400, `the mock allows at most ${number(MOST[what])} ${what}`);
}

const ENTRIES_BETWEEN_PAUSES = 10_000;

/** Visits each entry, and lets other requests be answered on the way. */
export async function visitWithPauses(
  entries: readonly Entry[],
  visit: (entry: Entry, position: number) => void,
): Promise<void> {
  for (let position = 0; position < entries.length; position++) {
    visit(entries[position], position);
    if ((position + 1) % ENTRIES_BETWEEN_PAUSES === 0) await new Promise((resume) => setTimeout(resume));
  }
}
