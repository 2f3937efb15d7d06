import type { Finding } from "./finding.ts";
import type { ListedEntry, Standing } from "./inventory.ts";
import type { Rule, Severity } from "./rule.ts";
import type { Obstacle } from "./standing.ts";

export type Outcome = "passed" | "failed" | "not-offered" | "not-verified";
export type Verdict = "pass" | "fail";

/** One thing that a check could not verify. */
export interface Gap {
  reason: string;
  entry?: string;
  address: string;
}

export interface CheckResult {
  rule: Rule;
  outcome: Outcome;
  /** Why it was not offered or not verified. Absent when an earlier failure kept it from running. */
  reason?: string;
  /** Each thing that was not verified. They are kept when the check failed on another. */
  gaps?: Gap[];
  /** Its failure kept other checks from running. */
  blocksOthers?: boolean;
  /** It was not verified, and its profile cannot pass without it, as if its rule were core. */
  isRequired?: boolean;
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

/** A document that was read. */
export interface Input {
  name: string;
  sha256: string;
}

/** An HTTP exchange, as text to show. */
export interface ShownExchange {
  summary: string;
  request: string;
  response: string;
}

/** How well a registry's search finds entries that it is known to hold. */
export interface Recall {
  /** What was searched for, such as "names" or "queries". */
  by: string;
  tried: number;
  found: number;
  /** How many came first. */
  first: number;
  /** Of those that were found, counting from 1. */
  medianRank?: number;
}

export interface Latency {
  route: string;
  requests: number;
  medianMilliseconds: number;
  slowestMilliseconds: number;
}

/** How much was checked, for programs. */
export interface Amounts {
  /** HTTP requests, redirects and retries among them. */
  requests?: number;
  cases?: number;
  directives?: number;
}

/** Everything that the checks saw of one target, before any judgement. */
export interface Observations {
  target: string;
  /** How much was checked, as in "in 3 entries". */
  extent?: string;
  amounts?: Amounts;
  /** Set when there was nothing to judge. */
  obstacle?: Obstacle;
  checks: CheckResult[];
  findings: Finding[];
  sources: SourceAnswer[];
  inputs: Input[];
  /** Profiles that this run was not asked to verify. They are shown only when they have failed. */
  unaskedProfiles?: string[];
  /** What the target offers. It is gathered only for reports that show it. */
  entries?: ListedEntry[];
  /** The other cells of its rows in the table of targets, for the CSV. */
  listCells?: [heading: string, value: string][];
  recall?: Recall[];
  latency?: Latency[];
  /** What generated the fixtures of a suite. */
  seed?: number;
  exchanges?: ShownExchange[];
  /** The target as it was parsed, for the JSON report. */
  tree?: Record<string, unknown>;
  /** How many repairs were made before these checks, by rule id. */
  repairs?: Record<string, number>;
}

export type Suppression = "ignored" | "baselined";

export interface Counts {
  errors: number;
  warnings: number;
  notes: number;
  notVerified: number;
  /** Findings that kept other checks from running, in a run that would otherwise ignore or baseline them. */
  unsuppressible: number;
  ignored: Pick<Counts, "errors" | "warnings">;
  baselined: Pick<Counts, "errors" | "warnings">;
}

export interface TargetResult extends Observations {
  verdict: Verdict;
  standing: Standing;
  profiles: ProfileResult[];
  counts: Counts;
  /** Still true of the target, and so still held against its profiles, but not in `findings` or the verdict. */
  suppressed: (Finding & { suppression: Suppression })[];
}

export interface CommonFault {
  rule: Rule;
  severity: Severity;
  targets: number;
  /** A rule states what must hold, so what is wrong is taken from a finding: one whose cause most targets share. */
  example: { finding: Finding; target: string };
  /** Other findings are worded differently. */
  isVaried: boolean;
}

/** What is known of a run besides its targets' results. */
export interface Run {
  tool: { name: string; version: string };
  spec: string;
  time: string;
  /** When the recording that this run replayed was made. */
  replayOf?: string;
  /** Set when the run was interrupted. It then fails. */
  incomplete?: { checked: number; of: number };
  command: string;
  strict: boolean;
  /** The ids of the rules that --only names. */
  only?: string[];
  /** The configuration file, and each setting of it that took effect, in words. */
  config?: { name: string; changes: string[] };
  /** The folders, and the files that might have been checked, that a walk skipped because git ignores them. */
  gitIgnored?: string[];
  /** The baseline, recording and list of targets. */
  inputs: Input[];
  verdict: Verdict;
  totals: {
    passed: number;
    failed: number;
    warnings: number;
    ignoredErrors: number;
    baselinedErrors: number;
    standings: Record<Standing, number>;
  };
  standingsByVerdict: Record<Verdict, Record<Standing, number>>;
  commonest: CommonFault[];
}

export interface Report extends Run {
  targets: TargetResult[];
}
