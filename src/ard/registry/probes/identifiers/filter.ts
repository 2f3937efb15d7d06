import { member } from "../../../../document/json/value.ts";
import { statusInWords } from "../../../../io/http/status.ts";
import { listed, quote } from "../../../../text/phrases.ts";
import { withoutKind } from "../../../model/identifier_spelling.ts";
import { NotOffered } from "../../client/checked_client.ts";
import { type Exchange, Unverifiable } from "../../client/connection.ts";
import { registryRule } from "../../client/route_rules.ts";
import { MOVED, tooLittleData } from "../comparison.ts";
import type { Probe } from "../probe.ts";
import { resultsIn } from "../relevance/legal_forms.ts";
import { sampleSearches, searchFor } from "../sample_searches.ts";
import { APPENDIX_C, reportByRevision } from "./appendix_c.ts";

const identifierExact = registryRule("search")({
  id: "search-identifier-filter",
  severity: "warning",
  requirement: "A filter on identifier neither ignores the kind nor compares by the general rules of URNs.",
  why: "Identifiers that differ only in their kind, or in the case of an escape, name different resources.",
  spec: APPENDIX_C,
  example: () => ({
    kind: "description",
    bad: "A filter for urn:air:example.com:maps:a2a returns urn:air:example.com:maps:mcp.",
    good: "It returns only an entry with exactly that identifier.",
  }),
});

/** For each fault, other identifiers that a registry with that fault takes for this one. */
function lookalikes(identifier: string): Record<string, string[]> {
  const bare = withoutKind(identifier);
  const escapes = (change: (escape: string) => string): string => identifier.replace(/%[0-9a-f]{2}/gi, change);
  return {
    "ignores the kind": [bare, `${bare}:ard-check`].filter((other) => other !== identifier),
    "compares by the general rules of URNs": [
      identifier.replace(/^urn:air:/, "URN:AIR:"),
      // After a kind, a fragment would also match where the kind is ignored.
      ...bare === identifier ? [`${identifier}#ard-check`] : [],
      escapes((escape) => escape.toLowerCase()),
      escapes((escape) => escape.toUpperCase()),
    ].filter((other) => other !== identifier),
  };
}

/** An identifier with an escape or a kind has more ways to be confused. */
function risk(identifier: string): number {
  return 2 * Number(/%(\d[a-f]|[a-f])/i.test(identifier)) + Number(withoutKind(identifier) !== identifier);
}

export const identifierFilter: Probe = {
  sends: "a search filtered on one result's identifier, and one on identifiers that only look like it",
  owed: "400, or the entry for its own identifier alone",
  decides: [identifierExact],
  needs: [sampleSearches],
  async run(context) {
    const { client: { connection }, known, recorder } = context;
    const [sample] = known.samples
      .flatMap(({ text, page }) => page.items.map(({ identifier }) => ({ text, identifier })))
      .sort((a, b) => risk(b.identifier) - risk(a.identifier));
    if (!sample) throw tooLittleData("no search gave a result");
    const { text, identifier } = sample;

    // Past the checks of every reply, which would call a loose match an error under any revision.
    async function matching(values: string[]): Promise<Exchange | undefined> {
      const request = { ...searchFor(text, known), query: { text, filter: { identifier: values } } };
      const exchange = await connection.callPersistently("search", request);
      if (exchange.status === 400 || exchange.status === 422) return undefined;
      const results = resultsIn(exchange);
      if (!results) {
        throw new Unverifiable(`search answered ${statusInWords(exchange.status)} to a filter on identifier`);
      }
      return results.some((result) => member(result, "identifier") === identifier) ? exchange : undefined;
    }

    if (!await matching([identifier])) throw new NotOffered("search does not select by a filter on identifier");
    const faults = Object.entries(lookalikes(identifier));
    if (!await matching(faults.flatMap(([, values]) => values))) return recorder.ran(identifierExact);
    if (await matching(["urn:air:ard-check.invalid:none"])) {
      throw new Unverifiable("search accepts a filter on identifier, and ignores it");
    }
    for (const [fault, values] of faults) {
      const exchange = await matching(values);
      if (!exchange) continue;
      reportByRevision(context, identifierExact, {
        message: `a filter on identifier ${fault}`,
        expected: `only results with the identifier ${listed([...new Set(values)].map((value) => quote(value)), "or")}`,
        actual: quote(identifier),
        fix: "compare whole identifiers, character by character",
        exchanges: [exchange],
      });
    }
    if (!recorder.outcomeOf(identifierExact)) throw new Unverifiable(MOVED);
  },
};
