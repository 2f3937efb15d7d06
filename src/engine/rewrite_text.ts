import type { Finding, Place } from "./finding.ts";
import type { Observations } from "./result.ts";

type Rewrite = (text: string) => string;

/** Passes every text that a target can influence through `rewrite`. Rule ids and outcomes stay as they are. */
export function rewriteText(observations: Observations, rewrite: Rewrite): Observations {
  return {
    ...observations,
    target: rewrite(observations.target),
    checks: observations.checks.map((check) => check.reason ? { ...check, reason: rewrite(check.reason) } : check),
    findings: observations.findings.map((finding) => rewriteFinding(finding, rewrite)),
    sources: observations.sources.map((source) => rewriteStrings(source, rewrite)),
    inputs: observations.inputs.map(({ name, sha256 }) => ({ name: rewrite(name), sha256 })),
    exchanges: observations.exchanges?.map((exchange) => rewriteStrings(exchange, rewrite)),
  };
}

function rewriteFinding(finding: Finding, rewrite: Rewrite): Finding {
  return {
    ...rewriteStrings(finding, rewrite),
    severity: finding.severity,
    place: finding.place && rewritePlace(finding.place, rewrite),
    reproduce: finding.reproduce?.map(rewrite),
  };
}

function rewritePlace(place: Place, rewrite: Rewrite): Place {
  const text = rewrite(place.excerpt.text);
  return { ...place, excerpt: { text, start: Math.min(place.excerpt.start, text.length) } };
}

function rewriteStrings<T extends object>(record: T, rewrite: Rewrite): T {
  const members = Object.entries(record).map((
    [key, value],
  ) => [key, typeof value === "string" ? rewrite(value) : value]);
  return Object.fromEntries(members);
}
