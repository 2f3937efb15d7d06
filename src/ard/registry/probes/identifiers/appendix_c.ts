import type { Rule } from "../../../../engine/rule.ts";
import { type Evidence, reportEvidence } from "../../client/evidence.ts";
import type { ProbeContext } from "../probe.ts";

export const APPENDIX_C = "ARD Appendix C (from revision 2026-11; an error with --spec 2026-11)";

/** Only the later revision makes these demands. */
export function reportByRevision(
  { recorder, revision }: Pick<ProbeContext, "recorder" | "revision">,
  rule: Rule,
  evidence: Evidence,
): void {
  reportEvidence(recorder, rule, { ...evidence, severity: revision === "2026-11" ? "error" : undefined });
}
