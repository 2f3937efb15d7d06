import { count, number, quote } from "../../../text/phrases.ts";
import { select, withResult } from "./data.ts";
import { type Choice, type Definition, type Retrier, secondsBefore, type Task } from "./definition.ts";
import { ERRORS, matches, TaskError, WorkflowError } from "./errors.ts";
import { RUN_LIMITS } from "./limits.ts";

/** What the state machine needs from the world. */
export interface Effects {
  /** One attempt at a task, which gives its result. */
  attempt(task: Task, input: unknown): Promise<unknown>;
  wait(seconds: number): Promise<void>;
  tell(line: string): void;
}

export type WorkflowEnd = { result: unknown } | { failure: string };

interface Transition {
  data: unknown;
  next?: string;
}

export async function runMachine(
  { startAt, states }: Definition,
  input: unknown,
  effects: Effects,
): Promise<WorkflowEnd> {
  let steps = 0;
  function countStep(): void {
    if (++steps <= RUN_LIMITS.steps) return;
    throw new WorkflowError(ERRORS.stepLimit, `the run is past the limit of ${number(RUN_LIMITS.steps)} steps`);
  }
  let current: Transition = { data: input, next: startAt };
  while (current.next !== undefined) {
    const { data, next: name } = current;
    const state = states[name];
    try {
      countStep();
      if (state.type === "Task") effects.tell(`starting the task ${quote(name)}`);
      current = state.type === "Task" ? await runTask(state, data, effects, countStep) : choose(state, data);
    } catch (error) {
      if (!(error instanceof WorkflowError)) throw error;
      return { failure: `the workflow failed in the state ${quote(name)} with ${error.message}` };
    }
  }
  return { result: current.data };
}

function choose(state: Choice, input: unknown): Transition {
  const data = select(input, state.inputPath);
  const chosen = state.choices.find(({ variable, stringEquals }) => select(data, variable) === stringEquals);
  const next = chosen?.next ?? state.default;
  if (next === undefined) throw new WorkflowError(ERRORS.noChoice, "no choice matches, and there is no default");
  return { data, next };
}

async function runTask(task: Task, data: unknown, effects: Effects, countStep: () => void): Promise<Transition> {
  const input = select(data, task.inputPath);
  const retriesMade = new Map<Retrier, number>();
  while (true) {
    try {
      return { data: withResult(data, await effects.attempt(task, input), task.resultPath), next: task.next };
    } catch (error) {
      if (!(error instanceof TaskError)) throw error;
      const retrier = task.retry?.find(({ errorEquals }) => matches(errorEquals, error));
      const made = (retrier && retriesMade.get(retrier)) ?? 0;
      const seconds = retrier && secondsBefore(made, retrier);
      if (!retrier || seconds === undefined) return recover(task, data, error, effects);
      countStep();
      retriesMade.set(retrier, made + 1);
      effects.tell(`${error.message}; retrying in ${count(Number(seconds.toFixed(2)), "second")}`);
      await effects.wait(seconds);
    }
  }
}

function recover(task: Task, data: unknown, error: TaskError, effects: Effects): Transition {
  const catcher = task.catch?.find(({ errorEquals }) => matches(errorEquals, error));
  if (!catcher) throw error;
  effects.tell(`${error.message}; caught, and going on to ${quote(catcher.next)}`);
  const report = { Error: error.errorName, Cause: error.reason };
  return { data: withResult(data, report, catcher.resultPath), next: catcher.next };
}
