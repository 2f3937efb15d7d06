import { count, quote } from "../../../../text/phrases.ts";
import type { Query } from "../../../model/query.ts";
import { DEFAULT_FACET_LIMIT, type FacetRequest, LARGEST_PAGE } from "../../../model/registry_api.ts";
import type { CheckedClient } from "../../client/checked_client.ts";
import { FACET_RULES } from "../../client/facet_checks.ts";
import { type Comparison, type Suspicion, together, tooLittleData } from "../comparison.ts";
import { type FacetReading, readFacets, sumOf, wholeFacet } from "../facet_readings.ts";
import { firstFacets } from "../first_facets.ts";
import { decideInTurn, isBudgetTight } from "../in_turn.ts";
import { type Probe, TOO_FEW_ENTRIES } from "../probe.ts";
import { facetCounts } from "./counts.ts";
import { exploreCounts } from "./labels.ts";

/** A minCount that no bucket reaches, for a registry that gives no counts. */
const OUT_OF_REACH = 2 ** 31 - 1;

export const facetOptions: Probe = {
  sends: "several facets at once, and facets with a limit of 1, no limit and a minCount, with and without a filter",
  owed: "every facet, with those buckets of the whole facet that its limit and its minCount leave",
  decides: Object.values(FACET_RULES),
  needs: [firstFacets],
  after: [facetCounts],
  ifUndecided: TOO_FEW_ENTRIES,
  async run({ client, recorder, known, resultOf }) {
    const { facetValues } = known;
    const { query } = resultOf(firstFacets);
    const fields = [...facetValues.keys()];
    if (fields.length === 0) return;
    const varied = fields.find((each) => facetValues.get(each)!.length > 1);
    const field = varied ?? fields[0];
    const narrowed = fields.filter((key) => key !== field && !isBudgetTight(client, known)).slice(-1)
      .map((key) => ({ filter: { [key]: [facetValues.get(key)![0]] }, ...query }));
    const counts = (await wholeFacet(client, field, query)).buckets.map(({ count }) => count ?? OUT_OF_REACH - 1);
    // The greatest count is a bound that keeps one bucket, and rules out the others if there are any.
    const minCount = Math.max(Math.min(...counts) + 1, ...counts);

    const several = fields.length > 1
      ? [{ about: "several facets", query, facets: fields.map((field) => ({ field })) }]
      : [];
    const cut = [query, ...narrowed].map((query) => ({ about: "a facet limit", query, facets: [{ field, limit: 1 }] }));
    const floored = [{ about: "minCount", query, facets: [{ field, limit: LARGEST_PAGE, minCount }] }];
    // Wrong counts say nothing of which buckets a minCount leaves.
    const byMinCount = recorder.outcomeOf(exploreCounts) === "failed" ? () => undefined : keptBuckets;
    if (!varied) recorder.notVerified(tooLittleData("no facet has two values"), FACET_RULES.limit);
    await Promise.all([
      decideInTurn(client, FACET_RULES.present, several.map((variant) => againstWhole(variant, anyBucket))),
      decideInTurn(
        client,
        FACET_RULES.limit,
        varied ? [...cut, ...several].map((variant) => againstWhole(variant, keptBuckets)) : [],
      ),
      decideInTurn(client, FACET_RULES.minCount, floored.map((variant) => againstWhole(variant, byMinCount))),
    ]);
    // Counts that agree with each other are not thereby right, so they cannot make the rule pass.
    if (recorder.outcomeOf(exploreCounts) !== "passed") return;
    await decideInTurn(
      client,
      exploreCounts,
      [...several, ...cut, ...floored].map((variant) => againstWhole(variant, sameCounts)),
    );
  },
};

interface Variant {
  about: string;
  query?: Query;
  facets: FacetRequest[];
}

type Relation = (
  request: FacetRequest,
  facet: FacetReading,
  whole: FacetReading,
) => Omit<Suspicion, "exchanges"> | undefined;

/** Each facet of one request against the whole of that facet, asked for alone. */
function againstWhole({ about, query, facets }: Variant, relation: Relation): Comparison {
  return async (client: CheckedClient) => {
    const wholes = await together(facets.map(({ field }) => wholeFacet(client, field, query)));
    const readings = await readFacets(client, facets, query, { about, isOptional: !!query?.filter });
    for (const [at, facet] of readings.entries()) {
      const fault = relation(facets[at], facet, wholes[at]);
      if (fault) return { ...fault, exchanges: [facet.exchange, wholes[at].exchange] };
    }
  };
}

const keptBuckets: Relation = ({ field, limit, minCount = 0 }, { buckets }, whole) => {
  const eligible = whole.buckets.filter(({ count = 1 }) => count >= minCount).length;
  // A registry may hold a facet to the default limit. Too many buckets show in the reply itself, if it has counts.
  const owed = Math.min(eligible, limit ?? Infinity, DEFAULT_FACET_LIMIT);
  const isUnderMinCount = minCount >= OUT_OF_REACH && buckets.length > 0;
  if (buckets.length >= owed && !isUnderMinCount) return undefined;
  return {
    message: isUnderMinCount ? "a bucket is under minCount" : "a facet lacks buckets that its limit and minCount allow",
    severity: limit === undefined ? "warning" : undefined,
    expected: `${count(owed, "bucket")} of ${quote(field)}`,
    actual: count(buckets.length, "bucket"),
  };
};

const anyBucket: Relation = (request, ...readings) => keptBuckets({ ...request, limit: 1 }, ...readings);

const sameCounts: Relation = ({ field, minCount }, facet, whole) => {
  for (const { value, count } of facet.buckets) {
    const owed = whole.buckets.find((bucket) => bucket.value === value)?.count ?? count;
    if (owed === count) continue;
    const message = "a count changes with the facets, the limit or the minCount that are asked for";
    return { message, expected: `${owed} for ${field} ${quote(value)}`, actual: String(count) };
  }
  const isComparable = facet.otherCount !== undefined && field !== "tags" && !minCount &&
    (whole.otherCount !== undefined || whole.buckets.length < DEFAULT_FACET_LIMIT);
  if (!isComparable || sumOf(facet) === sumOf(whole)) return undefined;
  const expected = `${sumOf(whole) - sumOf({ buckets: facet.buckets })}, the entries beyond the limit`;
  return { message: "otherCount contradicts the listing", expected, actual: String(facet.otherCount) };
};
