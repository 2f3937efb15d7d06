import { isObject } from "../../../../document/json/value.ts";
import type { Recorder } from "../../../../engine/recorder.ts";
import type { Rule } from "../../../../engine/rule.ts";
import { statusInWords } from "../../../../io/http/status.ts";
import { listed } from "../../../../text/phrases.ts";
import { type Exchange, Unverifiable } from "../../client/connection.ts";
import { replyInWords, reportEvidence } from "../../client/evidence.ts";

/** One legal way to ask, and the reply to it. */
export interface Attempt {
  form: string;
  exchange: Exchange;
}

/** Undefined unless the search succeeded. */
export function resultsIn({ status, json }: Exchange): unknown[] | undefined {
  return status >= 200 && status < 300 && isObject(json) && Array.isArray(json.results) ? json.results : undefined;
}

/** One finding for all the forms that failed, since one parser is usually behind them. Returns whether none did. */
export function judgeForms(
  recorder: Recorder,
  rule: Rule,
  failed: readonly Attempt[],
  { expected, fix }: { expected: string; fix: string },
): boolean {
  const faults = failed.filter(({ exchange }) => exchange.status !== 401 && exchange.status !== 403);
  if (failed.length === 0) {
    recorder.ran(rule);
    return true;
  }
  if (faults.length === 0) {
    throw new Unverifiable(`search answered ${statusInWords(failed[0].exchange.status)} to ${failed[0].form}`);
  }
  reportEvidence(recorder, rule, {
    message: `search fails on ${listed(faults.map(({ form }) => form))}`,
    cause: "legal form",
    expected,
    actual: replyInWords(faults[0].exchange),
    fix,
    exchanges: faults.map(({ exchange }) => exchange),
  });
  return false;
}
