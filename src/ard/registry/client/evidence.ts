import type { Detail } from "../../../engine/finding.ts";
import type { Recorder } from "../../../engine/recorder.ts";
import type { Rule } from "../../../engine/rule.ts";
import { statusInWords } from "../../../io/http/status.ts";
import { shorten } from "../../../text/phrases.ts";
import type { Exchange } from "./connection.ts";

/** A finding on a live registry always says what was owed, what came, and how to see it again. */
export interface Evidence extends Pick<Detail, "message" | "cause" | "pointer" | "fix" | "severity"> {
  expected: string;
  actual: string;
  exchanges: Exchange[];
}

/** The same fault shows in many replies, so it is reported once. */
export function reportEvidence(recorder: Recorder, rule: Rule, { exchanges, ...evidence }: Evidence): void {
  recorder.reportOnce(rule, { ...evidence, reproduce: [...new Set(exchanges.map(({ curl }) => curl))] });
}

export function replyInWords({ status, text, redirectedTo }: Exchange): string {
  if (status === 0) return `no reply: ${text}`;
  const body = shorten(text.slice(0, 1000).replace(/\s+/g, " ").trim(), 160);
  return `${statusInWords(status)}${redirectedTo ? ` after a redirect to ${redirectedTo}` : ""}${body && `: ${body}`}`;
}
