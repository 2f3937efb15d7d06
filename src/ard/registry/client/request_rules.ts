import type { Rule } from "../../../engine/rule.ts";
import type { PagedRoute } from "./paged_reply.ts";
import { faultExample, registryRule, routeName, SECTION } from "./route_rules.ts";

/** The rules that one reply can break, and that comparisons of replies can break too. */

function filterRule(id: string, requirement: string, fault: string): Rule {
  const why = "A client takes a filtered answer on trust. A registry that cannot apply a filter must answer 400.";
  return registryRule("search")({
    id,
    severity: "error",
    requirement,
    why,
    spec: "ARD §5.3.1",
    example: () => faultExample(fault),
  });
}

export const FILTER_RULES = {
  term: filterRule(
    "search-filter",
    "A filter keeps exactly the results that match it; an array matches when any element does.",
    "ignore-filter",
  ),
  publisher: filterRule(
    "search-filter-publisher",
    'The filter key "publisher" matches the publisher segment of the identifier.',
    "ignore-publisher-filter",
  ),
  path: filterRule(
    "search-filter-path",
    "A dotted filter key walks into trustManifest, metadata or data, through arrays.",
    "ignore-dotted-filter",
  ),
  prefix: filterRule(
    "search-filter-prefix",
    "A prefixed filter key matches by IRI, whichever prefix the entry uses.",
    "literal-prefixes",
  ),
  or: filterRule("search-filter-or", "The values of one filter key combine with OR.", "first-value-only"),
  and: filterRule(
    "search-filter-and",
    "The keys of a filter combine with AND, with each other and with the text.",
    "first-key-only",
  ),
  bareString: filterRule(
    "search-filter-string",
    "A bare string in a filter counts as an array of that one string.",
    "ignore-string-filter",
  ),
};

function pagingRule(route: PagedRoute): Rule {
  return registryRule(route)({
    id: `${route}-paging`,
    severity: "error",
    requirement: `Following pageToken on ${routeName(route)} gives each entry once, and comes to an end.`,
    why: "A client that pages would otherwise miss entries, count them twice, or never stop.",
    spec: SECTION[route],
    example: () => faultExample(`${route}-lose-entries`),
  });
}

export const PAGING = { search: pagingRule("search"), list: pagingRule("list") };

export const listFilterRule = registryRule("list")({
  id: "list-filter",
  severity: "warning",
  requirement: "A list filter is applied, or refused with 400.",
  why: "The client takes the items for matches. It is only a warning because the filter has no formal grammar.",
  spec: `${SECTION.list} and Appendix A`,
  example: () => faultExample("list-ignore-filter"),
});

export const listOrderRule = registryRule("list")({
  id: "list-order-by",
  severity: "warning",
  requirement: "orderBy is applied, or refused with 400.",
  why: "The client takes the first items for the newest, or the first by name.",
  spec: SECTION.list,
  example: () => faultExample("list-ignore-order"),
});
