import { type Rule, rulesOf } from "./rule.ts";

/** The rules about a run itself, whatever it checks. */
const rule = rulesOf("ard-check/run");
const spec = "ard-check";

export const targetChecked = rule({
  id: "target-checked",
  severity: "error",
  precondition: true,
  requirement:
    "Each line of a --targets file is a target that the command can check, and each rule in --only is verified.",
  why: "A target or a rule that you asked for, and that was not checked, must not look like a pass.",
  spec,
  example: () => ({ kind: "line of --targets", bad: "ftp://example.com/ard.json", good: "examples/ard.json" }),
});

export const offlineNetwork = rule({
  id: "offline-network",
  severity: "error",
  precondition: true,
  requirement: "With --offline, no check needs the network.",
  why: "What would have been fetched is not verified, and the run must not look complete.",
  spec,
  example: () => ({
    kind: "command",
    bad: "ard-check manifest examples/ard.json --offline --follow",
    good: "ard-check manifest examples/ard.json --offline",
  }),
});

export const baselineStale = rule({
  id: "baseline-stale",
  severity: "warning",
  requirement: "Each finding in the baseline still occurs.",
  why: "While it stays there, the same fault can come back without failing the run.",
  spec,
  example: () => {
    const known = { target: "examples/ard.json", rule: "json-bom", cause: "a byte order mark", count: 1 };
    const baselineOf = (findings: object[]): string => JSON.stringify({ formatVersion: 1, findings });
    return { kind: "baseline of examples/ard.json", bad: baselineOf([known]), good: baselineOf([]) };
  },
});

export const RUN_RULES: Rule[] = [targetChecked, offlineNetwork, baselineStale];
