import { faultExample, registryRule, SECTION } from "../../client/route_rules.ts";

const rule = registryRule("list");

export const LIST_RULES = {
  total: rule({
    id: "list-total",
    severity: "warning",
    requirement: "total is the number of items on all pages together.",
    why: "Portals show it, and crawlers use it to tell whether they have everything.",
    spec: `${SECTION.list} and OpenAPI`,
    example: () => faultExample("list-wrong-total"),
  }),
  stableOrder: rule({
    id: "list-stable-order",
    severity: "warning",
    requirement: "The same request gives the same order.",
    why: "The listing is meant to be deterministic, so that it can be cached and paged.",
    spec: SECTION.list,
    example: () => faultExample("list-unstable-order"),
  }),
  filter: rule({
    id: "list-filter",
    severity: "warning",
    requirement: "A list filter is applied, or refused with 400.",
    why: "The client takes the items for matches. It is only a warning because the filter has no formal grammar.",
    spec: `${SECTION.list} and Appendix A`,
    example: () => faultExample("list-ignore-filter"),
  }),
  orderBy: rule({
    id: "list-order-by",
    severity: "warning",
    requirement: "orderBy is applied, or refused with 400.",
    why: "The client takes the first items for the newest, or the first by name.",
    spec: SECTION.list,
    example: () => faultExample("list-ignore-order"),
  }),
};
