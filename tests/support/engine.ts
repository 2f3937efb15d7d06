import { Recorder } from "../../src/engine/recorder.ts";

export const ruleNamed = (id, traits) => ({ id, profile: "p", severity: "error", ...traits });

export const ERROR = ruleNamed("error", { core: true });
export const WARNING = ruleNamed("warning", { severity: "warning" });
export const NOTE = ruleNamed("note", { severity: "note" });
export const BLOCKS = ruleNamed("blocks", { blocks: true });
export const PRECONDITION = ruleNamed("precondition", { precondition: true });
const RULES = [ERROR, WARNING, NOTE, BLOCKS, PRECONDITION];

/** A target on which every rule ran. A fault is a rule, or a rule and its details. */
export function observed(faults = [], { target = "a.json", unverified = [] } = {}) {
  const recorder = new Recorder(target, RULES);
  recorder.ran(...RULES);
  recorder.notVerified("it was out of reach", ...unverified);
  for (const [rule, detail] of faults.map((fault) => [fault].flat())) {
    recorder.report(rule, { message: "wrong", ...detail });
  }
  return recorder.observations();
}

export const idsOf = (findings) => [...findings].map(({ rule }) => rule.id);
