import type { Problem } from "../../document/document.ts";
import { nearest } from "../../text/near_miss.ts";
import { listed, quote } from "../../text/phrases.ts";
import type { FrontMatter } from "./front_matter.ts";
import { skillPortable } from "./rules.ts";

export const STANDARD_KEYS = ["name", "description", "license", "compatibility", "metadata", "allowed-tools"];

/** Agents act on these only at the top level, so moving one changes when or how a skill runs. */
export const AGENT_KEYS = [
  // Claude Code, and the agents that follow it.
  "agent",
  "argument-hint",
  "arguments",
  "context",
  "disable-model-invocation",
  "disallowed-tools",
  "effort",
  "hooks",
  "model",
  "paths",
  "shell",
  "user-invocable",
  "when_to_use",
  // OpenClaw.
  "command-arg-mode",
  "command-dispatch",
  "command-tool",
  // Hermes.
  "prerequisites",
  "required_environment_variables",
  // OpenHands.
  "triggers",
];
// A short key is too like other words: "mode" is no slip for "model".
const LONG_AGENT_KEYS = AGENT_KEYS.filter((key) => key.length > 10);

// No list of what agents read is complete, so the advice for any other key is conditional.
const OTHER_KEY_FIX = 'move a key under "metadata" only if it merely describes the skill, as a version does; ' +
  "a key that an agent acts on stops working there";
const FLOW_FIX = "write a list or mapping as indented lines, and quote a text that starts with a bracket or brace";

/** `reported` are the keys that another finding is about. */
export function* portabilityProblems(
  { fields, flowCollection }: FrontMatter,
  reported: (string | undefined)[],
): Generator<Problem> {
  const extraKeys = Object.keys(fields).filter((key) => !STANDARD_KEYS.includes(key) && !reported.includes(key));
  const agentKeys = extraKeys.filter((key) => AGENT_KEYS.includes(key));
  const otherKeys = extraKeys.filter((key) => !AGENT_KEYS.includes(key));
  const hasFlow = flowCollection !== undefined;
  const hasWarning = otherKeys.length > 0 || hasFlow;
  // Stored baselines know one finding, which names the keys of both kinds.
  const cause = rejection(extraKeys, hasFlow);

  if (hasWarning) {
    const fixes = new Set(otherKeys.map((key) => fixFor(key, Object.keys(fields))));
    if (hasFlow) fixes.add(FLOW_FIX);
    const where = otherKeys.length > 0 ? { path: [otherKeys[0]], atKey: true } : { range: flowCollection };
    yield { rule: skillPortable, message: rejection(otherKeys, hasFlow), cause, fix: [...fixes].join("; "), ...where };
  }
  if (agentKeys.length > 0) {
    yield {
      rule: skillPortable,
      severity: "note",
      message: `some agents act on ${keysInWords(agentKeys)}; others do not, and the reference validator objects`,
      cause: hasWarning ? undefined : cause,
      path: [agentKeys[0]],
      atKey: true,
    };
  }
}

function fixFor(key: string, present: string[]): string {
  const absent = [...STANDARD_KEYS, ...LONG_AGENT_KEYS].filter((each) => !present.includes(each));
  const letters = (text: string): string => text.toLowerCase().replace(/[-_ ]/g, "");
  const meant = absent.find((each) => letters(each) === letters(key)) ?? nearest(key, absent, 1);
  return meant ? `rename ${quote(key)} to "${meant}"` : OTHER_KEY_FIX;
}

function rejection(keys: string[], hasFlow: boolean): string {
  const found = [...keys.length > 0 ? [keysInWords(keys)] : [], ...hasFlow ? ["a value in brackets or braces"] : []];
  return `the front matter has ${found.join(", and ")}, which the reference validator rejects`;
}

function keysInWords(keys: string[]): string {
  return `the ${keys.length === 1 ? "key" : "keys"} ${listed(keys.map(quote))}`;
}
