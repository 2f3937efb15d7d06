import { listed } from "../text/phrases.ts";
import { blockingFindings } from "./blocking.ts";
import type { Finding } from "./finding.ts";
import type { CheckResult, Observations } from "./result.ts";
import type { Rule } from "./rule.ts";
import { targetChecked } from "./run_rules.ts";

/** What was seen of the wanted rules alone. Whatever may have kept them from running stays, and no profile passes. */
export function narrowed(observations: Observations, wanted: ReadonlySet<Rule>): Observations {
  const hasGap = observations.checks.some(({ outcome, gaps }) => outcome === "not-verified" || gaps);
  const checks = [...wanted].map((rule): CheckResult => {
    const listedCheck = observations.checks.find((check) => check.rule === rule);
    if (listedCheck) return listedCheck;
    return { rule, outcome: hasGap ? "not-verified" : "not-offered", reason: "nothing that it applies to was checked" };
  });
  // Checks that were left out on purpose are no sign that an error stopped them.
  const stillRelevant = observations.checks.filter(({ rule, blocksOthers }) => wanted.has(rule) || blocksOthers);
  const blocking = blockingFindings({ findings: observations.findings, checks: stillRelevant });
  const findings = observations.findings.filter((finding) => wanted.has(finding.rule) || blocking.has(finding))
    .map((finding) => blocking.has(finding) ? { ...finding, blocks: true } : finding);
  const unverified = checks.filter(({ outcome }) => outcome === "not-verified");
  if (unverified.length > 0 && !findings.some(({ severity }) => severity === "error")) {
    findings.push(unverifiedFinding(unverified, unverified.length === checks.length));
  }
  return { ...observations, checks, findings, unaskedProfiles: [...wanted].map(({ profile }) => profile) };
}

function unverifiedFinding(checks: CheckResult[], isAll: boolean): Finding {
  const message = `${listed(checks.map(({ rule }) => rule.id))}, which --only asks for, could not be verified`;
  return { rule: targetChecked, severity: isAll ? "error" : "warning", message };
}
