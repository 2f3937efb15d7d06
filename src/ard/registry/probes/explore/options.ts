import { count } from "../../../../text/phrases.ts";
import { LARGEST_PAGE } from "../../../model/registry_api.ts";
import { FACET_RULES } from "../../client/facet_checks.ts";
import { decide, tooLittleData } from "../comparison.ts";
import { readFacet, wholeFacet } from "../facet_readings.ts";
import { firstFacets } from "../first_facets.ts";
import { type Probe, TOO_FEW_ENTRIES } from "../probe.ts";

export const facetOptions: Probe = {
  sends: "several facets at once, a limit of 1, and a minCount that rules out a bucket",
  owed: "every facet, within its limit and its minCount",
  decides: Object.values(FACET_RULES),
  needs: [firstFacets],
  ifUndecided: TOO_FEW_ENTRIES,
  async run({ client, known: { facetValues }, resultOf }) {
    const { query } = resultOf(firstFacets);
    const fields = [...facetValues.keys()];
    const field = fields.find((each) => facetValues.get(each)!.length > 1);
    await Promise.all([
      fields.length > 1 && decide(client, FACET_RULES.present, async (client) => {
        await client.explore({ query, resultType: { facets: fields.map((field) => ({ field })) } }, {
          about: "several facets",
        });
        return undefined;
      }),
      decide(client, FACET_RULES.limit, async (client) => {
        if (!field) throw tooLittleData("no facet has two values");
        await readFacet(client, { field, limit: 1 }, query, { about: "a facet limit" });
        return undefined;
      }),
      fields.length > 0 && decide(client, FACET_RULES.minCount, async (client) => {
        const whole = await wholeFacet(client, field ?? fields[0], query);
        const hasCounts = whole.buckets.every(({ count }) => count !== undefined);
        const minCount = hasCounts
          ? whole.buckets.reduce((least, { count }) => Math.min(least, count!), Infinity) + 1
          : 2 ** 31 - 1;
        const { buckets, exchange } = await readFacet(
          client,
          { field: field ?? fields[0], limit: LARGEST_PAGE, minCount },
          query,
          { about: "minCount" },
        );
        if (hasCounts || buckets.length === 0) return undefined;
        return {
          message: "a bucket is under minCount",
          expected: "no bucket",
          actual: count(buckets.length, "bucket"),
          exchanges: [exchange],
        };
      }),
    ]);
  },
};
