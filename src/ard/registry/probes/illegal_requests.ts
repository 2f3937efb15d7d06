import type { Rule } from "../../../engine/rule.ts";
import { listed } from "../../../text/phrases.ts";
import type { Route } from "../../model/registry_api.ts";
import { Unverifiable } from "../client/connection.ts";
import { checkErrorBody, ERROR_BODY } from "../client/error_body.ts";
import { replyInWords } from "../client/evidence.ts";
import { faultExample, registryRule, routeName } from "../client/route_rules.ts";
import { decide } from "./comparison.ts";
import { firstFacets } from "./first_facets.ts";
import { firstListing } from "./first_listing.ts";
import { firstSearch } from "./first_search.ts";
import { FIRST_TEXT } from "./reachable.ts";
import type { Probe } from "./probe.ts";

function rejectsRule(route: Route): Rule {
  return registryRule(route)({
    id: `${route}-rejects`,
    severity: "warning",
    requirement: `${routeName(route)} answers an illegal request with 400.`,
    why: "A client's mistake should show as its own, and not as an answer or a server fault.",
    spec: "ARD Appendix B",
    example: () => faultExample("wrong-error-status"),
  });
}

export const REJECTS = { search: rejectsRule("search"), list: rejectsRule("list"), explore: rejectsRule("explore") };

const query = { text: FIRST_TEXT };
const pageToken = "ard-check!not-a-token";
const ILLEGAL: Record<Route, Record<string, object | string>> = {
  search: {
    "no text": { query: {} },
    "broken JSON": '{"query":',
    "an unknown federation mode": { query, federation: "ard-check" },
    "a pageToken that it never issued": { query, pageToken },
    "a pageSize that is no integer": { query, pageSize: 1.5 },
  },
  list: { "a pageToken that it never issued": { pageToken } },
  explore: {
    "broken JSON": '{"resultType":',
    "no resultType": {},
    "a facet that names no field": { resultType: { facets: [{}] } },
  },
};

/** ARD has no grammar for these, so a registry may serve them or not offer them. It may not break down. */
const DOUBTFUL: Partial<typeof ILLEGAL> = {
  list: { "a filter that is no comparison": { filter: "ard-check" }, "an unknown orderBy": { orderBy: "ardCheck" } },
};

const FIRST_REQUEST: Record<Route, Probe> = { search: firstSearch, list: firstListing, explore: firstFacets };

export function illegalRequests(route: Route): Probe {
  const requests = { ...ILLEGAL[route], ...DOUBTFUL[route] };
  return {
    sends: `${routeName(route)} with ${listed(Object.keys(requests))}`,
    owed: "400 with errorCode and message",
    decides: [REJECTS[route], ERROR_BODY[route]],
    needs: [FIRST_REQUEST[route]],
    async run({ client, recorder }) {
      recorder.notOffered("no request was answered with 400", ERROR_BODY[route]);
      await Promise.all(
        Object.entries(requests).map(([flaw, payload]) =>
          decide(client, REJECTS[route], async () => {
            const exchange = await client.connection.callPersistently(route, payload);
            const { status } = exchange;
            if (status === 401 || status === 403) throw new Unverifiable(`${routeName(route)} answered ${status}`);
            if (status === 400) return void checkErrorBody(route, exchange, recorder);
            const hasBrokenDown = status === 0 || (status >= 500 && status !== 501);
            if (!(flaw in ILLEGAL[route]) && !hasBrokenDown) return;
            const verb = status >= 200 && status < 300 ? "accepts" : "does not answer 400 to";
            const message = `${routeName(route)} ${verb} a request with ${flaw}`;
            return {
              message,
              expected: "400 Bad Request",
              actual: replyInWords(exchange),
              exchanges: [exchange],
              isPlain: true,
            };
          })
        ),
      );
    },
  };
}
