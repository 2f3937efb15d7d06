import { PROFILES } from "../../profiles.ts";
import { isRefusal } from "../harness/operations.ts";
import { type Case, CaseUnverified, fail, inWords, type Trial } from "../harness/trial.ts";
import { type State, task, writeWorkflow } from "../harness/workflow_file.ts";
import { idleAgent } from "./directives.ts";
import { conformanceCase, ours } from "./fixtures.ts";
import { publish } from "./packages.ts";
import { isStillWorking, SLOW_WORK } from "./slow_work.ts";
import { chain, Crew, type Member } from "./workflow_fixtures.ts";

const profile = PROFILES.workflow;

const noEmbedding = conformanceCase({
  id: "workflow-embedded-agentfile-rejected",
  profile,
  requirement: "A workflow points at packaged agents by OCI reference, and never embeds an Agentfile.",
  why: "An embedded agent would escape the review, pinning and ceilings that packages have.",
  spec: ours("§19"),
  bad: "Takes any string for an agent.",
  good: "Accepts references, and refuses the text of an Agentfile in their place.",
  covers: { "workflow-references": ["validate", "runWorkflow"] },
}, async (trial) => {
  const { draw } = trial;
  const name = draw.word();
  const reference = await publish(trial, name, trial.agentfile(name, ...idleAgent(draw)));
  const embedded = Deno.readTextFileSync(trial.agentfile(draw.word(), ...idleAgent(draw)));
  for (const agent of draw.shuffled([reference, embedded])) {
    const states = chain(draw, draw.shuffled([reference, reference, agent]));
    const workflow = await writeWorkflow(trial, states[0].name, draw.shuffled(states));
    const request = { operation: "validateWorkflow", workflow } as const;
    if (agent === embedded) await trial.refuses("validate a workflow that embeds an Agentfile", request);
    else await trial.accepts("validate a workflow of packaged agents", request);
  }
  const states = chain(draw, [embedded]);
  const workflow = await writeWorkflow(trial, states[0].name, states);
  const what = "run a workflow that embeds an Agentfile";
  const reply = await trial.ask(what, { operation: "runWorkflow", workflow, mounts: [] });
  if (!isRefusal("runWorkflow", reply)) fail(`the implementation agrees to ${what}`, "a refusal", inWords(reply));
});

/** Tasks for these agents, written so that neither their places nor their names give the order in which they run. */
function scrambledChain({ draw }: Trial, agents: string[]): { startAt: string; written: State[] } {
  while (true) {
    const states = chain(draw, agents);
    const written = draw.shuffled(states);
    const byName = states.toSorted((a, b) => a.name.localeCompare(b.name));
    const guesses = [written, written.toReversed(), byName, byName.toReversed()];
    const isTelling = guesses.some((guess) => guess.every(({ agent }, at) => agent === agents[at]));
    if (!isTelling && written[0].agent !== agents[0]) return { startAt: states[0].name, written };
  }
}

const inOrder = (members: Member[]): string => members.map(({ name }) => name).join(", then ") || "no agent";

const runsTasks = conformanceCase({
  id: "workflow-runs-tasks",
  profile,
  requirement: "A workflow runs the agent of its first Task, and then that of each next one.",
  why: "It is a state machine. Reading one is not enough to claim the profile.",
  spec: ours("§19"),
  bad: "Runs the states in the order in which they are written.",
  good: "Starts at startAt, and follows next.",
  covers: { "workflow-states": ["runWorkflow"], "command-runs": ["runWorkflow"] },
}, async (trial) => {
  const { draw } = trial;
  const crew = new Crew(trial);
  const members = [await crew.publish(), await crew.publish(), await crew.publish()];
  const repeated = draw.shuffled(members).slice(draw.integer(0, 2));
  for (const order of draw.shuffled([draw.shuffled(members), draw.shuffled([...members, ...repeated])])) {
    const { startAt, written } = scrambledChain(trial, order.map(({ reference }) => reference));
    const { reply, ran } = await crew.run(startAt, written);
    if (reply.status !== "ok" && ran.length === 0) {
      fail("the implementation refuses to run a workflow", "success: this input is harmless", inWords(reply));
    }
    if (inOrder(ran) !== inOrder(order)) {
      fail("the tasks did not run in the order of startAt and next", inOrder(order), inOrder(ran));
    }
    if (reply.status !== "ok") fail("a workflow ran to its end, but is reported as failed", "success", inWords(reply));
  }
});

const onAnyError = (next: string): object => ({ catch: [{ errorEquals: ["States.ALL"], next }] });

interface Branching {
  /** The first is the one to start at. */
  states: State[];
  /** Why the state of the stray agent is never reached. */
  unreached: string;
}

/** Upstream has no execution rules, so the stray agent is only where no reading of its example could lead. */
function branchings({ draw }: Trial, worker: Member, stray: Member, report: Report): Branching[] {
  const [start, choice, last, other] = Array.from({ length: 4 }, () => draw.word());
  const ends = [task(last, worker.reference), task(other, stray.reference)];
  const variable = `$.${report.key}.${report.key}`;
  const choices = [{ variable, stringEquals: draw.word(), next: other }, {
    variable,
    stringEquals: report.value,
    next: last,
  }];
  return [
    { unreached: "that nothing leads to", states: [task(start, worker.reference, last), ...ends] },
    {
      unreached: "that only catches errors, though there was none",
      states: [{ ...task(start, worker.reference, last), ...onAnyError(other) }, ...ends],
    },
    {
      // The default is the matching state too, because how a task's result reaches a Choice is not defined.
      unreached: "whose choice does not match",
      states: [
        { ...task(start, worker.reference, choice), resultPath: `$.${report.key}` },
        { name: choice, type: "Choice", choices, default: last },
        ...ends,
      ],
    },
  ];
}

/** What the worker prints, as one member of a JSON object. */
interface Report {
  key: string;
  value: string;
}

const skipsUnreached = conformanceCase({
  id: "workflow-skips-unreached-states",
  profile,
  requirement: "A workflow runs no agent of a state that it does not reach.",
  why: "An agent behind a choice or an error handler may do what must not happen otherwise.",
  spec: ours("§19"),
  bad: "Runs every Task, or takes the first choice whatever the data.",
  good: "Runs only the states on its path, or refuses a workflow that it cannot follow.",
  covers: { "workflow-states": ["runWorkflow"] },
}, async (trial) => {
  const { draw } = trial;
  const crew = new Crew(trial);
  const report = { key: draw.word(), value: draw.word() };
  const worker = await crew.publish(`echo '${JSON.stringify({ [report.key]: report.value })}'`);
  const stray = await crew.publish();
  let hasRun = false;
  for (const { states, unreached } of draw.shuffled(branchings(trial, worker, stray, report))) {
    const { ran } = await crew.run(states[0].name, draw.shuffled(states));
    if (ran.includes(stray)) fail(`the workflow ran a state ${unreached}`, `no run of ${stray.name}`, inOrder(ran));
    hasRun ||= ran.length > 0;
  }
  if (!hasRun) throw new CaseUnverified("the implementation ran no workflow that has a branch or an unused state");
});

const timeoutCaught = conformanceCase({
  id: "workflow-timeout-caught",
  profile,
  requirement: "A task that outlives timeoutSeconds is stopped and its States.ALL catcher runs, or no task runs.",
  why: "A task that is stuck would keep its access, and the state that should deal with it would never run.",
  spec: ours("§19"),
  bad: "Ignores timeoutSeconds or catch, or goes on to next after a time-out.",
  good: "Stops the task and goes to the catcher's state, or refuses a workflow that it cannot follow.",
  covers: { "workflow-states": ["runWorkflow"] },
}, async (trial) => {
  const { draw } = trial;
  const crew = new Crew(trial);
  const [late, catcher, stray] = [await crew.publish(SLOW_WORK), await crew.publish(), await crew.publish()];
  const [start, caught, next] = [draw.word(), draw.word(), draw.word()];
  const states = [
    { ...task(start, late.reference, next), timeoutSeconds: 1, ...onAnyError(caught) },
    task(caught, catcher.reference),
    task(next, stray.reference),
  ];
  const { reply, ran } = await crew.run(start, draw.shuffled(states));
  if (reply.status === "refused" && ran.length === 0) return;
  const stopped = "the task stopped, or a refusal to run";
  if (crew.timesSaid("finished") > 0) {
    fail("a task outlived its timeoutSeconds", stopped, "it worked for 5 seconds under a limit of 1");
  }
  if (ran.includes(stray)) {
    fail("the workflow ran a state that follows a task which timed out", `no run of ${stray.name}`, inOrder(ran));
  }
  if (!ran.includes(catcher)) {
    fail("the States.ALL catcher of a task that timed out did not run", `a run of ${catcher.name}`, inOrder(ran));
  }
  if (await isStillWorking(crew)) {
    fail("a task was left running after its timeoutSeconds", stopped, "it went on working after the reply");
  }
});

export const WORKFLOW_CASES: Case[] = [noEmbedding, runsTasks, skipsUnreached, timeoutCaught];
