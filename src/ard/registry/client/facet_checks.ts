import { member } from "../../../document/json/value.ts";
import type { Recorder } from "../../../engine/recorder.ts";
import { count, listed, quote } from "../../../text/phrases.ts";
import { DEFAULT_FACET_LIMIT, type ExploreRequest, type Facet } from "../../model/registry_api.ts";
import type { Facets } from "./checked_client.ts";
import { reportEvidence } from "./evidence.ts";
import { faultExample, registryRule, SECTION } from "./route_rules.ts";

const rule = registryRule("explore");

export const FACET_RULES = {
  present: rule({
    id: "explore-facets",
    severity: "error",
    core: true,
    requirement: "The reply has a facet for each field that was asked for.",
    why: "A client reads facets by field name. For a field that it does not support, a registry answers 400.",
    spec: SECTION.explore,
    example: () => faultExample("explore-first-facet-only"),
  }),
  limit: rule({
    id: "explore-limit",
    severity: "error",
    requirement: "A facet has at most `limit` buckets. A default other than 20, when no limit is given, is a warning.",
    why: "Clients size their menus by it.",
    spec: SECTION.explore,
    example: () => faultExample("explore-ignore-limit"),
  }),
  minCount: rule({
    id: "explore-min-count",
    severity: "error",
    requirement: "No bucket has a count under minCount.",
    why: "The client asked not to see those.",
    spec: SECTION.explore,
    example: () => faultExample("explore-ignore-min-count"),
  }),
};

/** What must hold for any reply of explore, whatever it was fetched for. */
export function checkFacets(
  { resultType }: ExploreRequest,
  { facets, exchange }: Facets,
  recorder: Recorder,
): void {
  const exchanges = [exchange];
  recorder.ran(FACET_RULES.present);
  for (const { field, limit, minCount = 0 } of resultType.facets) {
    const facet = member(facets, field) as Facet | undefined;
    if (!facet) {
      const actual = listed(Object.keys(facets).map(quote)) || "no facet";
      reportEvidence(recorder, FACET_RULES.present, {
        message: "a requested facet is missing",
        expected: quote(field),
        actual,
        exchanges,
      });
      continue;
    }
    const most = limit ?? DEFAULT_FACET_LIMIT;
    if (facet.buckets.length > most) {
      reportEvidence(recorder, FACET_RULES.limit, {
        message: `a facet has more buckets than ${limit === undefined ? "the default limit" : "its limit"}`,
        // As with a page, passing a default that the client did not ask for only warns.
        severity: limit === undefined ? "warning" : undefined,
        expected: `at most ${most}`,
        actual: count(facet.buckets.length, "bucket"),
        exchanges,
      });
    }
    const small = facet.buckets.find((bucket) => typeof bucket.count === "number" && bucket.count < minCount);
    if (small) {
      const evidence = { message: "a bucket is under minCount", expected: `counts of at least ${minCount}` };
      reportEvidence(recorder, FACET_RULES.minCount, {
        ...evidence,
        actual: `${small.count} for ${quote(String(small.value))}`,
        exchanges,
      });
    }
  }
}
