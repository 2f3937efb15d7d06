export type Severity = "error" | "warning" | "note";

/** Something that a reader can try: the rule reports `bad` and is silent on `good`. */
export interface RuleExample {
  /** What the two texts are, such as "manifest" or "command". */
  kind: string;
  bad: string;
  good: string;
}

/** A check's one declaration. `rules`, `explain`, every report and the reference in docs/ read it. */
export interface Rule {
  id: string;
  profile: string;
  severity: Severity;
  /** What must hold, as a sentence. */
  requirement: string;
  why: string;
  spec: string;
  /** The profile is met only if this check really ran. */
  core?: boolean;
  /** Its error means that the target could not be examined: the run fails, and the profile is not verified. */
  precondition?: boolean;
  /** Its findings always leave something unchecked, so they can be neither ignored nor baselined. */
  blocks?: boolean;
  /** Its notes tell of no unmet requirement, so they do not fail the check. */
  informs?: boolean;
  /** Its profile stands beside the target's own: it fails with any core check, and never changes the standing. */
  isAside?: boolean;
  /** A function, so that runs which explain nothing build no examples. */
  example: () => RuleExample;
}

/** For a rule whose examples are too large to show, and so are told in a sentence each. */
export function described(bad: string, good: string): Rule["example"] {
  return () => ({ kind: "description", bad, good });
}

/** Declares the rules of one profile without repeating its name. */
export function rulesOf(profile: string): (rule: Omit<Rule, "profile">) => Rule {
  return (rule) => ({ ...rule, profile });
}
