import type { Query } from "../../model/query.ts";
import { type CheckedClient, NotOffered } from "../client/checked_client.ts";
import { Unverifiable } from "../client/connection.ts";
import { replyInWords, reportEvidence } from "../client/evidence.ts";
import { ROUTE_RULES, routeName } from "../client/route_rules.ts";
import { ifOffered } from "./comparison.ts";
import { wholeFacet } from "./facet_readings.ts";
import type { KnownEntries } from "./known_entries.ts";
import { type Probe, type ProbeContext, TOO_FEW_ENTRIES } from "./probe.ts";
import { FIRST_TEXT, reachable } from "./reachable.ts";

const FACET_FIELDS = ["type", "publisher", "tags"];

/** What explore accepts. */
export interface ExploreOffer {
  fields: string[];
  /** The least query that it takes, when it wrongly wants one. With a text, its counts cover only some entries. */
  query?: Query;
}

export const firstFacets: Probe<ExploreOffer> = {
  sends: "one request each for the facets type, publisher and tags, and again with a query if all are refused",
  owed: "200 and the facet, 400 for a field that is not supported, or 404 or 501",
  decides: Object.values(ROUTE_RULES.explore),
  needs: [reachable],
  async run(context) {
    try {
      return await readFirstFacets(context);
    } catch (error) {
      const refusal = error instanceof NotOffered ? error.refusal : undefined;
      if (!refusal) throw error;
      const offer = await ifOffered(readFirstFacets(context, {})) ??
        await readFirstFacets(context, { text: await tellingText(context) });
      const missing = offer.query?.text === undefined ? '"query"' : "a text";
      reportEvidence(context.recorder, ROUTE_RULES.explore.accepts, {
        message: `${routeName("explore")} refuses a request without ${missing}`,
        expected: "200, with the counts of the whole registry",
        actual: replyInWords(refusal),
        fix: 'make "query" and its "text" optional',
        exchanges: [refusal],
      });
      return offer;
    }
  },
};

async function readFirstFacets({ client, known }: ProbeContext, query?: Query): Promise<ExploreOffer> {
  const expectation = { about: "a facet", isOptional: true, mayBeAbsent: true };
  const readings = await Promise.allSettled(FACET_FIELDS.map((field) => wholeFacet(client, field, query, expectation)));
  const fields: string[] = [];
  const reasons: unknown[] = [];
  for (const [at, reading] of readings.entries()) {
    if (reading.status === "rejected") {
      reasons.push(reading.reason);
      continue;
    }
    fields.push(FACET_FIELDS[at]);
    const values = reading.value.buckets.map(({ value }) => value);
    if (values.length > 0) known.facetValues.set(FACET_FIELDS[at], values);
  }
  const unexpected = reasons.find((reason) => !(reason instanceof NotOffered || reason instanceof Unverifiable));
  if (unexpected) throw unexpected;
  if (fields.length === 0) throw reasons.find((reason) => reason instanceof Unverifiable) ?? reasons[0];
  return { fields, query };
}

/** A text that is likely to find several entries. */
async function tellingText({ client, userTexts }: ProbeContext): Promise<string> {
  return userTexts[0] ?? (await firstListedName(client) || FIRST_TEXT);
}

async function firstListedName(client: CheckedClient): Promise<string> {
  try {
    const { items } = await client.page("list", {}, { mayBeAbsent: true });
    return items.map(({ displayName }) => displayName).find((name) => typeof name === "string") as string ?? "";
  } catch (error) {
    // The probes of the listing report why there is none.
    if (error instanceof NotOffered || error instanceof Unverifiable) return "";
    throw error;
  }
}

/** A field with one value for each entry, so that its counts add up to the size of the matched set. */
export function singleValuedField({ fields }: ExploreOffer, known: KnownEntries): string {
  const field = fields.find((each) => each !== "tags" && known.facetValues.has(each));
  if (!field) throw new Unverifiable(TOO_FEW_ENTRIES);
  return field;
}
