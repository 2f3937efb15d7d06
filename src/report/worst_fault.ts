import type { Finding } from "../engine/finding.ts";
import type { TargetResult } from "../engine/result.ts";
import type { Rule, Severity } from "../engine/rule.ts";
import { entryNamer } from "./html/entry_names.ts";
import { faultInWords, inFixingOrder } from "./html/faults.ts";
import { gravityOf } from "./html/plain_names.ts";

/** Why a target stands as it does, for its row in a page or a spreadsheet. */
export interface Reason {
  words: string;
  rule: Rule;
  /** Absent where no fault was found, but too little was verified. */
  severity?: Severity;
}

function worstFault(result: TargetResult, severity: Severity): Reason | undefined {
  // A standing goes by what was set aside too.
  const setAside = Map.groupBy(result.suppressed, ({ suppression }) => ` (${suppression})`);
  for (const [remark, findings] of new Map<string, Finding[]>([["", result.findings], ...setAside])) {
    const [group] = inFixingOrder(findings.filter((finding) => gravityOf(finding) === severity));
    if (group) return { words: faultInWords(group[0], entryNamer(result)) + remark, rule: group[0].rule, severity };
  }
}

function firstGap({ checks }: TargetResult): Reason | undefined {
  const essential = checks.filter(({ rule, isRequired }) => rule.core || isRequired);
  const gaps = [...essential, ...checks].flatMap(({ rule, outcome, reason, gaps }) => {
    const words = gaps?.[0]?.reason ?? (outcome === "not-verified" ? reason : undefined);
    return words ? [{ words: `not verified: ${words}`, rule }] : [];
  });
  return gaps[0];
}

/** The error to fix first; failing that, what kept the target from conforming; failing that, the first warning. */
export function reasonOf(result: TargetResult): Reason | undefined {
  return worstFault(result, "error") ?? (result.standing === "conforming" ? undefined : firstGap(result)) ??
    worstFault(result, "warning");
}
