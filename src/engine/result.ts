import type { Finding } from "./finding.ts";
import type { Rule } from "./rule.ts";

export type Outcome = "passed" | "failed" | "not-offered" | "not-verified";
export type Verdict = "pass" | "fail";

export interface CheckResult {
  rule: Rule;
  outcome: Outcome;
  /** Why it was not offered or not verified. Absent when an earlier failure kept it from running. */
  reason?: string;
}

export interface ProfileResult {
  name: string;
  status: Outcome;
}

/** A place where something was looked for, and what was there. */
export interface SourceAnswer {
  source: string;
  state: string;
  answer: string;
}

/** Everything that the checks saw of one target, before any judgement. */
export interface Observations {
  target: string;
  /** How much was checked, as in "in 3 entries". */
  extent?: string;
  checks: CheckResult[];
  findings: Finding[];
  sources: SourceAnswer[];
  /** The target as it was parsed, for the JSON report. */
  tree?: Record<string, unknown>;
  /** How many repairs were made before these checks, by rule id. */
  repairs?: Record<string, number>;
}

export interface Counts {
  errors: number;
  warnings: number;
  notes: number;
  notVerified: number;
}

export interface TargetResult extends Observations {
  verdict: Verdict;
  profiles: ProfileResult[];
  counts: Counts;
}

export interface Report {
  tool: { name: string; version: string };
  command: string;
  verdict: Verdict;
  targets: TargetResult[];
}
