import type { JsonObject } from "../../../document/json/value.ts";
import type { Recorder } from "../../../engine/recorder.ts";
import type { Rule } from "../../../engine/rule.ts";
import type { Revision } from "../../model/revision.ts";
import type { CheckedClient } from "../client/checked_client.ts";
import { tooLittleData } from "./comparison.ts";
import type { KnownEntries } from "./known_entries.ts";

/** One case of the suite: what is sent, what is owed, and what has to happen first. */
export interface Probe<Result = unknown> {
  sends: string;
  owed: string;
  /** The rules that it gives an outcome. Every reply is also held to its route's rules, whichever probe asked. */
  decides: readonly Rule[];
  /** When one of these cannot conclude, this probe is not run, and its rules get that one's reason. */
  needs: readonly Probe[];
  /** It waits for these and uses what they learned, but runs however they ended. */
  after?: readonly Probe[];
  /** It runs when the others have ended, and fits its requests to what they left of the budget. */
  usesLeftovers?: boolean;
  /** For rules that only some replies can show: the reason to give when no such reply came. */
  ifUndecided?: string;
  /** Throws `NotOffered` or `Unverifiable` when it cannot conclude. The result is for the probes that need it. */
  run(context: ProbeContext): Result | Promise<Result>;
}

export interface ProbeContext {
  client: CheckedClient;
  recorder: Recorder;
  known: KnownEntries;
  /** Texts that the user knows to find entries. */
  userTexts: readonly string[];
  /** The entries that --expect names. */
  expected?: readonly JsonObject[];
  /** The revision that --spec names. */
  revision?: Revision;
  /** The result of a probe in `needs`. */
  resultOf<Result>(probe: Probe<Result>): Result;
  /** Whether a probe in `after` came to a result. */
  hasConcluded(probe: Probe): boolean;
}

/** The registry is down or closed to us. A finding says so, and the other rules need no reason of their own. */
export class RegistryClosed extends Error {}

export const TOO_FEW_ENTRIES = tooLittleData("too few entries").message;
