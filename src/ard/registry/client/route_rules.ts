import { type Rule, type RuleExample, rulesOf } from "../../../engine/rule.ts";
import { type Route, ROUTES } from "../../model/registry_api.ts";
import { served, siteExample } from "../../model/site_example.ts";

/** The rules that every route has, each under its own profile. */

export const SECTION: Record<Route, string> = { search: "ARD §5.3.2", explore: "ARD §5.3.3", list: "ARD §5.3.4" };

export function registryRule(route: Route): ReturnType<typeof rulesOf> {
  return rulesOf(`ard/registry-${route}`);
}

export function routeName(route: Route): string {
  return `${ROUTES[route].method} ${ROUTES[route].path}`;
}

const EMPTY_REPLY: Record<Route, object> = {
  search: { results: [] },
  list: { items: [] },
  explore: { resultType: "facets", facets: { type: { buckets: [] } } },
};

/** An example of two replies on one route. Search is always there, since the suite starts with it. */
function replyExample(
  route: Route,
  bad: string,
  good = served(routeName(route), EMPTY_REPLY[route]),
): RuleExample {
  const search = route === "search" ? [] : [served(routeName("search"), EMPTY_REPLY.search)];
  return { ...siteExample([bad, ...search], [good, ...search]), kind: "registry" };
}

function rulesOfRoute(route: Route) {
  const rule = registryRule(route);
  const name = routeName(route);
  return {
    accepts: rule({
      id: `${route}-accepts`,
      severity: "error",
      core: true,
      requirement: `${name} answers a legal request with 200.`,
      why: route === "search"
        ? "Search is the one route that every registry must offer, and clients may send any legal request."
        : "The route is optional, and 404 or 501 says so. Any other refusal breaks a client that follows the spec.",
      spec: route === "search" ? "ARD §5.3 (MUST) and §5.3.2" : SECTION[route],
      example: () => replyExample(route, served(name, { errorCode: "INTERNAL_ERROR", message: "no index" }, 500)),
    }),
    shape: rule({
      id: `${route}-shape`,
      severity: "error",
      core: true,
      requirement: `The reply to ${name} is JSON of the shape in "ard-check schema ${route}-response".`,
      why: "Clients read these members by name and type.",
      spec: `${SECTION[route]} and OpenAPI`,
      example: () => replyExample(route, served(name, { data: [] })),
    }),
    labelled: rule({
      id: `${route}-content-type`,
      severity: "warning",
      requirement: `The reply to ${name} is labelled as JSON.`,
      why: "Generated clients choose their parser by Content-Type.",
      spec: "ARD OpenAPI",
      example: () => replyExample(route, served(name, EMPTY_REPLY[route], 200, { "Content-Type": "text/plain" })),
    }),
    nulls: rule({
      id: `${route}-null-member`,
      severity: "warning",
      requirement: `The reply to ${name} leaves out an optional member instead of setting it to null.`,
      why: "The OpenAPI types do not allow null, so strict clients fail on it.",
      spec: "ARD OpenAPI",
      example: () => {
        const facets = { type: { buckets: [], otherCount: null } };
        return replyExample(
          route,
          served(name, { ...EMPTY_REPLY[route], ...route === "explore" ? { facets } : { pageToken: null } }),
        );
      },
    }),
  } satisfies Record<string, Rule>;
}

export const ROUTE_RULES = {
  search: rulesOfRoute("search"),
  list: rulesOfRoute("list"),
  explore: rulesOfRoute("explore"),
};

export const registryReachable = registryRule("search")({
  id: "registry-reachable",
  severity: "error",
  core: true,
  precondition: true,
  requirement: "The registry can be reached, and lets us search.",
  why: "Nothing can be said for a registry that did not answer.",
  spec: "ARD §5.3 (MUST)",
  example: () =>
    replyExample("search", served("POST /search", { errorCode: "UNAUTHENTICATED", message: "no token" }, 401)),
});

const ITEM = { identifier: "urn:air:example.com:tools:tides" };

function itemRules(route: "search" | "list", noun: string, member: string) {
  const rule = registryRule(route);
  const reply = (item: object): string => served(routeName(route), { [member]: [item] });
  return {
    identifier: rule({
      id: `${route}-identifier`,
      severity: "error",
      core: true,
      requirement: `Each ${noun} has a valid identifier.`,
      why: "It is the one term that a client can count on.",
      spec: route === "search" ? `${SECTION.search} (MUST)` : `${SECTION.list} and §4.2 (MUST)`,
      example: () => replyExample(route, reply({ id: "42" }), reply(ITEM)),
    }),
    termType: rule({
      id: `${route}-term-type`,
      severity: "error",
      requirement: `Each term of a ${noun} has the type that ARD gives it.`,
      why: "Clients read results as entries.",
      spec: `${SECTION[route]} and §4.2`,
      example: () => replyExample(route, reply({ ...ITEM, tags: "marine" }), reply({ ...ITEM, tags: ["marine"] })),
    }),
    termValue: rule({
      id: `${route}-term-value`,
      severity: "warning",
      requirement: `The terms of a ${noun} would be valid in a manifest, and its trust identity is its publisher's.`,
      why:
        "A relative URL or an unreadable date is of no use to a client, and an identity of another domain may be forged.",
      spec: "ARD §4.2 and §4.5.1",
      example: () =>
        replyExample(route, reply({ ...ITEM, url: "/tides" }), reply({ ...ITEM, url: "https://example.com/tides" })),
    }),
  } satisfies Record<string, Rule>;
}

export const ITEM_RULES = {
  search: itemRules("search", "result", "results"),
  list: itemRules("list", "listed item", "items"),
};

export const searchScore = registryRule("search")({
  id: "search-score",
  severity: "error",
  requirement: "A score is an integer from 0 to 100.",
  why: "Clients merge and cut results from several registries on that one scale.",
  spec: `${SECTION.search} and OpenAPI`,
  example: () => {
    const [bad, good] = [0.87, 87].map((score) => served("POST /search", { results: [{ ...ITEM, score }] }));
    return replyExample("search", bad, good);
  },
});

export const searchReferral = registryRule("search")({
  id: "search-referral",
  severity: "error",
  requirement: "A referral has an identifier, a displayName, a registry media type and the url of a search endpoint.",
  why: "A client follows it to continue the search elsewhere.",
  spec: "ARD §5.4 and OpenAPI",
  example: () =>
    replyExample("search", served("POST /search", { results: [], referrals: ["https://example.org/search"] })),
});

export function faultExample(fault: string): RuleExample {
  return { kind: "mock", bad: `ard-check serve-mock --fault ${fault}`, good: "ard-check serve-mock" };
}
