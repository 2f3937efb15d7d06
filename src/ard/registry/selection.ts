import type { Rule } from "../../engine/rule.ts";
import { ERROR_BODY } from "./client/error_body.ts";
import { FACET_RULES } from "./client/facet_checks.ts";
import { PAGE_RULES, RESULT_RULES } from "./client/paged_reply.ts";
import { ITEM_RULES, ROUTE_RULES, searchReferral, searchScore } from "./client/route_rules.ts";
import { FILTER_RULES, listFilterRule, listOrderRule } from "./client/request_rules.ts";
import type { Probe } from "./probes/probe.ts";

const GROUPS: Record<string, Rule>[] = [
  ...Object.values(ROUTE_RULES),
  ...Object.values(ITEM_RULES),
  ...Object.values(PAGE_RULES),
  RESULT_RULES,
  FACET_RULES,
  ERROR_BODY,
  { listFilterRule, listOrderRule },
  { searchScore, searchReferral },
];
/** Any reply on their route can break these, whichever probe asked. */
const RULES_OF_EVERY_REPLY = GROUPS.flatMap((group) => Object.values(group));

/** The probes that can decide or break one of the rules in `ids`. The schedule adds those that they wait for. */
export function probesFor(probes: readonly Probe[], ids: ReadonlySet<string>): Probe[] {
  const wholeProfiles = RULES_OF_EVERY_REPLY.filter(({ id }) => ids.has(id)).map(({ profile }) => profile);
  return probes.filter(({ decides }) =>
    decides.some(({ id, profile }) => ids.has(id) || wholeProfiles.includes(profile))
  );
}

export function errorRules({ decides }: Probe): number {
  return decides.filter(({ severity }) => severity === "error").length;
}

/** What a profile cannot pass without comes first, then what decides the most requirements. */
export function mostTellingFirst(probes: readonly Probe[]): Probe[] {
  const isEssential = ({ decides }: Probe): boolean => decides.some((rule) => rule.core || rule === FILTER_RULES.term);
  const others = probes.filter((probe) => !isEssential(probe)).sort((a, b) => errorRules(b) - errorRules(a));
  return [...probes.filter(isEssential), ...others];
}
