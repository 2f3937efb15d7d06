import type { Standing } from "./inventory.ts";
import type { Observations, ProfileResult, Verdict } from "./result.ts";

/** The standing that a reader takes each verdict to mean. Reports point out any other. */
export const USUAL_STANDING: Record<Verdict, Standing> = { pass: "conforming", fail: "broken" };

/** The standing of a target that gave the checks nothing to judge. */
export type Obstacle = Exclude<Standing, "conforming" | "broken">;

/** `kind` says how a file or an address could not be read. */
export function obstacleOfFailure(kind: string): Obstacle {
  if (kind === "missing") return "publishes-nothing";
  return kind === "unreachable" || kind === "redirect" ? "unreachable" : "not-verified";
}

/** Goes by everything that was seen, so that nothing ignored or baselined changes it. */
export function standingOf({ obstacle, findings, checks }: Observations, profiles: readonly ProfileResult[]): Standing {
  if (obstacle) return obstacle;
  const aside = new Set(checks.filter(({ rule }) => rule.isAside).map(({ rule }) => rule.profile));
  const statuses = profiles.filter(({ name }) => !aside.has(name)).map(({ status }) => status);
  if (statuses.includes("failed")) return "broken";
  const wasStopped = findings.some(({ rule, severity }) => rule.precondition && severity === "error");
  // Under --only, no profile passes.
  return !wasStopped && statuses.includes("passed") && !statuses.includes("not-verified")
    ? "conforming"
    : "not-verified";
}
