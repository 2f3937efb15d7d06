import type { Finding } from "./finding.ts";
import type { CheckResult, Gap, Input, SourceAnswer } from "./result.ts";
import type { Rule } from "./rule.ts";
import type { Locator, Unplaced } from "./stable_order.ts";

/** What all the scopes of one recorder share. Only the recorder writes to it. */
export class Records {
  readonly checks = new Map<Rule, CheckResult>();
  readonly findings: Finding[] = [];
  readonly gaps = new Map<Rule, Gap[]>();
  readonly blockers = new Set<Rule>();
  readonly required = new Set<Rule>();
  readonly sources: SourceAnswer[] = [];
  readonly inputs: Input[] = [];
  readonly unaskedProfiles: string[] = [];
  /** These four wait for `settle`. */
  readonly byDocument = new Map<Locator, Unplaced[]>();
  readonly byCause = new Map<string, Finding>();
  readonly unsortedGaps: [Rule, Gap][] = [];
  leftOut?: Unplaced;
  /** A draft's findings, which wait for their document. */
  readonly held: Unplaced[] = [];
  hasError = false;

  /** `count` includes the findings that are past the limit. */
  constructor(public count = 0) {}
}
