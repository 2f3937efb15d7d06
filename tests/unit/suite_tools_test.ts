import { parse, stringify } from "yaml";
import { after, ask, catches, spares } from "../support/adapters.ts";

catches("projection-call", "hides a tool's failure", { callTool: after(() => ({ exitCode: 0 })) }, /not passed on/);
catches("projection-call", "drops the input", {
  callTool: (request) => ask({ ...request, input: {} }),
}, /did not get through/);

const governs = (fault, callTool, reason) => catches("projection-policy-governs", fault, { callTool }, reason);
governs("exits with 0 on a denial", after(() => ({ status: "ok", exitCode: 0 })), /reported as a success/);
governs("denies every call", () => ({ status: "refused" }), /a permitted tool did not run/);
spares("projection-policy-governs", "refuses an agent with DENY", {
  callTool: (request) => /^DENY/m.test(Deno.readTextFileSync(request.agentfile)) ? { status: "refused" } : ask(request),
});

/** The reference, on the machine that a faulty engine makes of the workflow. */
const misreading = (change) => ({
  runWorkflow: (request) => {
    const workflow = parse(Deno.readTextFileSync(request.workflow));
    change(workflow.spec, Object.values(workflow.spec.states));
    Deno.writeTextFileSync(request.workflow, stringify(workflow));
    return ask(request);
  },
});
const runningTasks = (order) =>
  misreading((spec) => {
    const tasks = order(Object.entries(spec.states).filter(([, { agent }]) => agent));
    spec.startAt = tasks[0][0];
    spec.states = Object.fromEntries(tasks.map(([name, { agent }], at) => {
      const next = tasks[at + 1]?.[0];
      const onward = next ? { next, catch: [{ errorEquals: ["States.ALL"], next }] } : { end: true };
      return [name, { type: "Task", agent, ...onward }];
    }));
  });

catches("workflow-embedded-agentfile-rejected", "accepts anything", {
  validateWorkflow: () => ({ status: "ok" }),
}, /embeds an Agentfile/);

catches("workflow-runs-tasks", "goes by the order of writing", runningTasks((tasks) => tasks), /in the order/);
catches(
  "workflow-runs-tasks",
  "runs the agent lines backwards",
  runningTasks((tasks) => tasks.toReversed()),
  /in the order/,
);
catches("workflow-runs-tasks", "goes by the states' names", runningTasks((tasks) => tasks.toSorted()), /in the order/);
catches(
  "workflow-runs-tasks",
  "ignores startAt",
  misreading((spec) => spec.startAt = Object.keys(spec.states)[0]),
  /in the order/,
);

catches("workflow-skips-unreached-states", "runs every Task", runningTasks((tasks) => tasks), /ran a state/);
catches(
  "workflow-skips-unreached-states",
  "takes the first choice",
  misreading((_, states) =>
    states.filter(({ choices }) => choices).forEach((state) => {
      state.choices = [{ ...state.choices[1], next: state.choices[0].next }];
    })
  ),
  /choice does not match/,
);
const plainTasksOnly = {
  runWorkflow: (request) =>
    /Choice|catch:/.test(Deno.readTextFileSync(request.workflow)) ? { status: "refused" } : ask(request),
};
spares("workflow-skips-unreached-states", "knows only plain Tasks", plainTasksOnly);
spares("workflow-skips-unreached-states", "refuses all of these workflows", {
  runWorkflow: () => ({ status: "refused" }),
}, "not-verified");

const ignoring = (field) => misreading((_, states) => states.forEach((state) => delete state[field]));
spares("workflow-timeout-caught", "knows only plain Tasks", plainTasksOnly);
catches("workflow-timeout-caught", "ignores timeoutSeconds", ignoring("timeoutSeconds"), /outlived/);
catches("workflow-timeout-caught", "ignores catch", ignoring("catch"), /catcher .* did not run/);
catches(
  "workflow-timeout-caught",
  "goes on to next after an error",
  misreading((_, states) => states.forEach((state) => state.catch?.forEach((each) => each.next = state.next))),
  /follows a task which timed out/,
);
