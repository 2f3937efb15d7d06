import type { Path } from "../../../document/json/value.ts";
import { number, quote } from "../../../text/phrases.ts";
import { parsePath } from "./data.ts";
import { ERRORS } from "./errors.ts";
import { RUN_LIMITS } from "./limits.ts";

export interface Retrier {
  errorEquals: string[];
  intervalSeconds?: number;
  maxAttempts?: number;
  backoffRate?: number;
}

export interface Task {
  type: "Task";
  agent: string;
  inputPath?: string | null;
  resultPath?: string | null;
  timeoutSeconds?: number;
  retry?: Retrier[];
  catch?: { errorEquals: string[]; resultPath?: string | null; next: string }[];
  next?: string;
}

export interface Choice {
  type: "Choice";
  inputPath?: string | null;
  choices: { variable: string; stringEquals: string; next: string }[];
  default?: string;
}

export interface Definition {
  startAt: string;
  states: Record<string, Task | Choice>;
}

const DEFAULT_RETRIES = 3;
const FIELDS = {
  file: ["apiVersion", "kind", "metadata", "spec"],
  spec: ["startAt", "states"],
  Task: ["type", "agent", "inputPath", "resultPath", "timeoutSeconds", "retry", "catch", "next", "end"],
  Choice: ["type", "inputPath", "choices", "default"],
  retry: ["errorEquals", "intervalSeconds", "maxAttempts", "backoffRate"],
  catch: ["errorEquals", "resultPath", "next"],
  choices: ["variable", "stringEquals", "next"],
};

/** The seconds to wait before a retry, counted from 0. Undefined when the retrier has none left. */
export function secondsBefore(retry: number, retrier: Retrier): number | undefined {
  const { intervalSeconds = 1, maxAttempts = DEFAULT_RETRIES, backoffRate = 2 } = retrier;
  return retry < maxAttempts ? intervalSeconds * backoffRate ** retry : undefined;
}

/** The parts of a workflow, whose shape must be right, that would not be carried out. */
export function obstaclesOf(file: { spec: Definition }): { what: string; path: Path }[] {
  return [
    ...otherFields(file, "file").map((what) => ({ what, path: [] })),
    ...otherFields(file.spec, "spec").map((what) => ({ what, path: ["spec"] })),
    ...Object.entries(file.spec.states).flatMap(([name, state]) =>
      [...obstaclesIn(state)].map((what) => ({
        what: `${what} (state ${quote(name)})`,
        path: ["spec", "states", name],
      }))
    ),
  ];
}

function otherFields(value: object, kind: keyof typeof FIELDS): string[] {
  return Object.keys(value).filter((key) => key !== "comment" && !FIELDS[kind].includes(key))
    .map((key) => `the field ${quote(key)}`);
}

function badPaths(...paths: (string | null | undefined)[]): string[] {
  return paths.flatMap((path) =>
    typeof path === "string" && !parsePath(path) ? `the path ${quote(path)}, which is not of the form $.name[0]` : []
  );
}

function obstaclesIn(state: Task | Choice): Iterable<string> {
  if (state.type === "Task") return obstaclesInTask(state);
  if (state.type === "Choice") return obstaclesInChoice(state);
  return [`the state type ${(state as { type: string }).type}`];
}

function* obstaclesInChoice(state: Choice): Generator<string> {
  yield* otherFields(state, "Choice");
  yield* badPaths(state.inputPath);
  for (const choice of state.choices) {
    const others = otherFields(choice, "choices");
    yield* others;
    yield* badPaths(choice.variable);
    if (others.length === 0 && (choice.variable === undefined || typeof choice.stringEquals !== "string")) {
      yield 'a choice that lacks "variable" or a string in "stringEquals"';
    }
  }
}

function* obstaclesInTask(task: Task): Generator<string> {
  const { retry: retriers = [], catch: catchers = [], timeoutSeconds = 0 } = task;
  yield* otherFields(task, "Task");
  yield* retriers.flatMap((retrier) => otherFields(retrier, "retry"));
  yield* catchers.flatMap((catcher) => otherFields(catcher, "catch"));
  yield* badPaths(task.inputPath, task.resultPath, ...catchers.map(({ resultPath }) => resultPath));
  for (const handlers of [retriers, catchers]) {
    for (const [index, { errorEquals }] of handlers.entries()) {
      if (errorEquals.includes(ERRORS.all) && (errorEquals.length > 1 || index < handlers.length - 1)) {
        yield `a ${ERRORS.all} that is not alone and last`;
      }
    }
  }
  // The longest wait is the first or the last.
  const waits = retriers.flatMap((retrier) =>
    [0, (retrier.maxAttempts ?? DEFAULT_RETRIES) - 1].map((retry) => secondsBefore(Math.max(0, retry), retrier) ?? 0)
  );
  if (![timeoutSeconds, ...waits].every((seconds) => seconds <= RUN_LIMITS.seconds)) {
    yield `a time-out or a wait past the limit of ${number(RUN_LIMITS.seconds)} seconds`;
  }
}
