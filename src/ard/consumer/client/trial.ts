import type { JsonObject } from "../../../document/json/value.ts";
import type { Recorder } from "../../../engine/recorder.ts";
import type { Rule } from "../../../engine/rule.ts";
import type { ShellRun } from "../../../io/shell.ts";
import type { Entry } from "../../mock/entry.ts";
import type { Revision } from "../../model/revision.ts";
import type { Call, Page, WatchedRegistry } from "./watched_registry.ts";

/** What every question about a client works with. */
export interface Trial {
  recorder: Recorder;
  revision?: Revision;
  /** Runs the client once, against a registry of its own. */
  run(pageFor: (call: Call, base: string) => Page): Promise<ShellRun & Pick<WatchedRegistry, "calls">>;
  /** Whether the client printed an ordinary result. Without that, a missing one proves nothing. */
  printsResults: boolean;
  /** Then a result on standard error does not count, since a log may name those that were dropped. */
  printsOnStdout: boolean;
  /** Whether it ended badly even on an ordinary result. */
  alwaysFails: boolean;
  /** `run` does this for its own registry. */
  judgeRequests(calls: readonly Call[]): void;
}

export interface Question {
  rule: Rule;
  ask(trial: Trial): Promise<void>;
}

export function resultOf(marker: Entry, source: string): JsonObject {
  return { ...marker, score: 100, source };
}
