import assert from "node:assert/strict";
import { TaskError } from "../../src/agentrc/reference/workflow_run/errors.ts";
import { runMachine } from "../../src/agentrc/reference/workflow_run/machine.ts";

/** The task A raises each of `errors` in turn, and then gives "done". */
async function run(A, input = {}, errors = []) {
  const waits = [];
  const outcome = await runMachine({ startAt: "A", states: { A, B: { type: "Task", resultPath: null } } }, input, {
    attempt: (task) =>
      task === A && errors.length > 0 ? Promise.reject(new TaskError(errors.shift(), "why")) : Promise.resolve("done"),
    wait: (seconds) => Promise.resolve(void waits.push(seconds)),
    tell() {},
  });
  return { ...outcome, waits };
}

Deno.test("each retrier counts and backs off by itself, and a spent one leads to catch", async () => {
  const retry = [{ errorEquals: ["X"], maxAttempts: 2, intervalSeconds: 3, backoffRate: 5 }, {
    errorEquals: ["States.ALL"],
  }];
  const task = { type: "Task", retry, catch: [{ errorEquals: ["X"], next: "B" }] };
  assert.deepEqual(await run(task, {}, [..."XYXYYX"]), {
    result: { Error: "X", Cause: "why" },
    waits: [3, 1, 15, 2, 4],
  });
});

Deno.test("States.TaskFailed matches all but a time-out", async () => {
  const task = { type: "Task", retry: [{ errorEquals: ["States.TaskFailed"] }] };
  const { failure, waits } = await run(task, {}, ["X", "Runner.Timeout"]);
  assert.match(failure, /Runner.Timeout/);
  assert.deepEqual(waits, [1]);
});

Deno.test("each retry is a step, so no number of attempts goes past the limit", async () => {
  const task = { type: "Task", retry: [{ errorEquals: ["X"], maxAttempts: 5000, backoffRate: 1 }] };
  assert.equal((await run(task, {}, Array(999).fill("X"))).result, "done");
  assert.match((await run(task, {}, Array(1000).fill("X"))).failure, /Runner.StepLimitExceeded/);
});

Deno.test("a result is placed under any name, and in a list", async () => {
  const { result } = await run({ type: "Task", resultPath: "$['a b'][1].__proto__.c" }, { "a b": [1, {}] });
  assert.equal(JSON.stringify(result), '{"a b":[1,{"__proto__":{"c":"done"}}]}');
});

const choice = (next) => ({ type: "Choice", choices: [{ variable: "$.a", stringEquals: "1", next }] });
for (
  const [error, state, input] of [
    ["States.NoChoiceMatched", choice("B"), { a: 1 }],
    ["States.Runtime", { ...choice("B"), default: "B" }, {}],
    ["Runner.StepLimitExceeded", choice("A"), { a: "1" }],
    ["States.ResultPathMatchFailure", { type: "Task", resultPath: "$.a.b" }, { a: null }],
    ["States.DataLimitExceeded", { type: "Task", resultPath: "$.b" }, { a: "x".repeat(2 ** 20 - 10) }],
  ]
) {
  Deno.test(`a workflow fails with ${error}`, async () => {
    assert.match((await run(state, input)).failure, new RegExp(`"A" with ${error}`));
  });
}
