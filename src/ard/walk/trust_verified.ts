import { digestMatch, signatureValid, TRUST_RULES } from "../../artifacts/trust/rules.ts";
import type { Recorder } from "../../engine/recorder.ts";

/** Whether signatures and digests were checked, and none failed or was left unverified. */
export function isTrustVerified(recorder: Recorder): boolean {
  return [signatureValid, digestMatch].every((rule) => recorder.outcomeOf(rule) === "passed") &&
    TRUST_RULES.filter(({ severity }) => severity !== "note").every((rule) => {
      const outcome = recorder.outcomeOf(rule);
      return outcome !== "failed" && outcome !== "not-verified";
    });
}
