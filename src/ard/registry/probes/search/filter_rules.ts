import type { Rule } from "../../../../engine/rule.ts";
import { faultExample, registryRule } from "../../client/route_rules.ts";

function filterRule(id: string, requirement: string, fault: string): Rule {
  const why = "A client takes a filtered answer on trust. A registry that cannot apply a filter must answer 400.";
  return registryRule("search")({
    id,
    severity: "error",
    requirement,
    why,
    spec: "ARD §5.3.1 (MUST)",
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
