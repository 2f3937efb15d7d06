import type { Observations } from "./result.ts";

/** The reason of a gap that stands for another target's errors. */
export const REPORTED_ELSEWHERE = "it has errors, which are reported under its own name";

/** The reason of a gap that no change to the target could close. */
export const LEFT_TO_VENDOR =
  "the plugin.json is a vendor's own manifest, whose members are left to that vendor's tools";

/**
 * Leaves the gaps that fail --strict. Errors that are reported elsewhere fail the run at their own target, unless the
 * user has accepted them there.
 */
export function withoutExcusedGaps(observations: Observations): Observations {
  const checks = observations.checks.flatMap((check) => {
    const own = check.gaps?.filter(({ reason }) => reason !== REPORTED_ELSEWHERE && reason !== LEFT_TO_VENDOR);
    return own?.length === 0 ? [] : [check];
  });
  return { ...observations, checks };
}

/**
 * Some faults keep an artifact from being checked and yet are only warnings, such as a web page in place of a card.
 * Each leaves a gap, so that what was never checked does not count as conforming.
 */
export function withGapsBehindWarnings(observations: Observations): Observations {
  const stops = observations.findings.filter(({ rule, severity, isLowered, address }) =>
    rule.core && rule.blocks && severity === "warning" && !isLowered && address !== undefined
  );
  if (stops.length === 0) return observations;
  const known = new Set(
    observations.checks.flatMap(({ rule, gaps = [] }) => rule.core ? gaps : [])
      .map(({ entry, address }) => `${entry} ${address}`),
  );
  const byRule = Map.groupBy(
    stops.filter(({ entry, address }) => !known.has(`${entry} ${address}`)),
    ({ rule }) => rule,
  );
  const checks = observations.checks.map((check) => {
    const gaps = byRule.get(check.rule)?.map(({ message, entry, address }) => ({
      reason: message,
      entry,
      address: address!,
    }));
    return gaps ? { ...check, gaps: [...check.gaps ?? [], ...gaps] } : check;
  });
  return { ...observations, checks };
}
