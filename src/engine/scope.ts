import type { Rule, Severity } from "./rule.ts";

/** What a part of the work is about. The recorder applies it to all that this part says. */
export interface Scope {
  /** The identifier of the entry that led here. */
  entry?: string;
  /** Where the artifact is. With it, each thing that is not verified is listed, and not only its rule. */
  address?: string;
  /**
   * Why errors count as warnings here. What is "advisory" is not the target's to answer for, such as a nested catalog.
   * What is "lowered" still keeps its profile from being met.
   */
  errors?: "advisory" | "lowered";
  /** The target answers for the nested catalogs that it holds, so their errors are not advisory. */
  answersForNested?: boolean;
  history?: EntryHistory;
}

/** What was said of one entry, before lowering. Findings name an entry by its identifier, which may be absent or shared. */
export interface EntryHistory {
  ran: Set<Rule>;
  reports: { rule: Rule; severity: Severity; message: string }[];
  gaps: { rule: Rule; reason: string }[];
}

export function emptyHistory(): EntryHistory {
  return { ran: new Set(), reports: [], gaps: [] };
}
