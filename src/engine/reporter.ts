import type { Recorder } from "./recorder.ts";

/** The part of a recorder that a check of one document writes to. */
export type Reporter = Pick<
  Recorder,
  "ran" | "notOffered" | "notVerified" | "notVerifiedFor" | "include" | "report" | "inputs" | "findingCount"
>;

/** For a document whose faults must not fail the target. */
export function withErrorsLowered(reporter: Reporter): Reporter {
  return {
    inputs: reporter.inputs,
    get findingCount(): number {
      return reporter.findingCount;
    },
    ran: (...rules) => reporter.ran(...rules),
    notOffered: (reason, ...rules) => reporter.notOffered(reason, ...rules),
    notVerified: (reason, ...rules) => reporter.notVerified(reason, ...rules),
    notVerifiedFor: (gap, rule) => reporter.notVerifiedFor(gap, rule),
    include: (part) => reporter.include(part),
    report: (rule, detail) =>
      reporter.report(rule, rule.severity === "error" ? { ...detail, severity: "warning" } : detail),
  };
}
