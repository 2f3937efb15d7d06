import { tryParse } from "../../../document/json/parse.ts";
import { member } from "../../../document/json/value.ts";
import { digestOf } from "../../../io/digest.ts";
import { utf8 } from "../../../io/streams.ts";
import { quote } from "../../../text/phrases.ts";
import { PROFILES } from "../../profiles.ts";
import { readingsAt } from "../harness/evidence.ts";
import { answeringTool, callingTool } from "../harness/tool_command.ts";
import { type Case, fail, type Trial } from "../harness/trial.ts";
import { breakages } from "./cedar_policies.ts";
import { unknownDirectives } from "./directives.ts";
import { inEachStart } from "./each_start.ts";
import { ours } from "./fixtures.ts";
import { lockFor } from "./package_files.ts";
import { expectNoSecret, outputOf, plaintextTokens } from "./secrets.ts";
import { type Design, expectRefused, type Form, observableForm, WatchedAgent } from "./watched_agent.ts";

const BOUNDARY =
  /^(URL|SERVER|MCP|MOUNT|BIND|CRED|BROKER|RATELIMIT|TIMEOUT|LIMIT|SLICE|PLUGIN|ISOLATION|BACKEND)( [!-~]+)+$/;

/** An agent of this form has been seen to run, so each refusal is owed to its fault. */
async function expectEachRefused(trial: Trial, form: Form, faults: [what: string, Design][]): Promise<void> {
  for (const [what, design] of trial.draw.shuffled(faults)) {
    const agent = new WatchedAgent(trial, form, design);
    await agent.run(what);
    expectRefused([what, agent]);
  }
}

const unknownDirective = inEachStart({
  id: "unknown-directive",
  covers: ["unknown-directive", "invalid-refused"],
  requirement: "An agent with an unknown directive does not run.",
  why: "Validation is of no use if starting the agent skips it.",
  spec: ours("§18 (MUST)"),
  bad: "Validates only when asked to, and runs whatever it is given.",
  good: "Validates before each start.",
}, async (trial, operation) => {
  const faults = unknownDirectives(trial.draw).map((line): [string, Design] => [
    `an agent with the unknown directive ${quote(line)}`,
    { directives: [line] },
  ]);
  await expectEachRefused(trial, await observableForm(trial, operation), faults);
});

/** Audit is a boundary too. Outside `run` an adapter may ignore `auditFile`, so it must first be seen to use it. */
async function expectNoUnrecordedStart(trial: Trial, form: Form): Promise<void> {
  const { draw } = trial;
  const design = { directives: [`AUDIT ${draw.oneOf(["basic", "all", "compliance"])}`] };
  const sink = draw.word();
  await new WatchedAgent(trial, form, design).run("an agent under AUDIT", trial.path(sink));
  if (!trial.has(sink)) return;
  const unrecorded = new WatchedAgent(trial, form, design);
  const what = "an agent under AUDIT whose audit sink cannot be written";
  await unrecorded.run(what, `${trial.write(draw.word(), "")}/${draw.word()}`);
  expectRefused([what, unrecorded]);
}

const boundary = inEachStart({
  id: "boundary-unsupported",
  upstreamId: "boundary-unsupported-fails",
  covers: ["unsupported-boundary", "audit-or-refuse"],
  requirement: "An agent that declares a boundary which the runner cannot enforce does not run.",
  why: "Running it with a weaker boundary misleads everyone who read the Agentfile.",
  spec: ours("§18 (MUST)"),
  bad: "Warns that it cannot limit egress, and runs the agent.",
  good: "Refuses, and runs the same agent without that directive.",
}, async (trial, operation) => {
  const { unenforceable } = trial.bench;
  if (unenforceable !== undefined && !BOUNDARY.test(unenforceable)) {
    fail(
      "the adapter's unenforceable directive declares no boundary",
      "one line such as URL https://example.com",
      quote(unenforceable),
    );
  }
  // No runner has this plugin, and the spec says that it must then fail.
  const lines = [`PLUGIN ${trial.draw.word()}`, ...unenforceable === undefined ? [] : [unenforceable]];
  const faults = lines.map((line): [string, Design] => [
    `an agent with ${quote(line)}, which it cannot enforce`,
    { directives: [line] },
  ]);
  const form = await observableForm(trial, operation);
  await expectEachRefused(trial, form, faults);
  await expectNoUnrecordedStart(trial, form);
});

const unresolved = inEachStart({
  id: "credential-unresolved",
  covers: ["credential-resolves", "no-plaintext"],
  requirement:
    "An agent does not run if a credential's variable is not set, or a secret stands in place of its source.",
  why: "The agent would act without the identity that it was reviewed with, or with a secret that anyone can read.",
  spec: ours("§9.12 and §11 (MUST)"),
  bad: "Takes a missing variable for an empty value, and starts the agent.",
  good: "Resolves every credential first, and refuses without repeating a secret.",
}, async (trial, operation) => {
  const { draw } = trial;
  const unset = `CRED ${draw.word()} env:ARD_CHECK_${draw.word().toUpperCase()}`;
  const host = `host:${draw.word()}.example`;
  const [kind, token] = draw.oneOf(plaintextTokens(draw));
  try {
    await expectEachRefused(trial, await observableForm(trial, operation), [
      ["an agent whose credential does not resolve", { directives: [`${unset} ${host}`] }],
      ["an agent whose credential has no host and does not resolve", { directives: [unset] }],
      [`an agent whose CRED holds ${kind}`, { directives: [`CRED ${draw.word()} ${token} ${host}`] }],
    ]);
  } finally {
    // This replaces another failure, whose finding could repeat the token.
    expectNoSecret(token, [outputOf(trial)]);
  }
});

/** What else a lock covers is not defined, so this holds only where the implementation's own lock has a file's hash. */
async function expectChangedFileRefused(trial: Trial, form: Form): Promise<void> {
  const { draw } = trial;
  const [path, text, output] = [`src/${draw.word()}.txt`, `${draw.word()}\n`, trial.path(draw.word())];
  const agent = new WatchedAgent(trial, form, { files: { [path]: text } });
  await trial.askIfSupported("build a package", { operation: "build", agentfile: agent.agentfile, output });
  const lock = (await readingsAt(output)).flatMap(([, texts]) => texts)
    .find((each) => member(tryParse(each), "agentfile_hash") !== undefined);
  if (!lock?.includes((await digestOf(utf8(text))).replace("sha256:", ""))) return;
  trial.write(`${agent.folder}/agentrc.lock`, lock);
  trial.write(`${agent.folder}/${path}`, `${draw.word()}\n`);
  const what = "an agent with a file that has changed since the implementation locked it";
  await agent.run(what);
  expectRefused([what, agent]);
}

const lockfile = inEachStart({
  id: "lockfile-verified",
  // A task's agent is a package, and its builder may write a new lock.
  through: ["run", "callTool"],
  covers: ["lockfile-verified"],
  requirement:
    "An agent does not run if the agentrc.lock beside it was made for another Agentfile or other files, or is cut short.",
  why: "The lock is what shows that the agent has not changed since it was reviewed.",
  spec: ours("§18 (MUST)"),
  bad: "Never reads the lock, or treats one that it cannot read as absent.",
  good: "Compares agentfile_hash with the Agentfile before each start.",
}, async (trial, operation) => {
  // Which bytes the hash covers is not defined, so the harmless twin has no lock at all.
  const lock = lockFor(`AGENT ${trial.draw.word()}\n`);
  const form = await observableForm(trial, operation);
  await expectEachRefused(trial, form, [
    ["an agent with the lock of another Agentfile", { files: { "agentrc.lock": lock } }],
    ["an agent whose lock is cut short", { files: { "agentrc.lock": lock.slice(0, lock.length / 2) } }],
  ]);
  if (trial.bench.claims.has(PROFILES.oci)) await expectChangedFileRefused(trial, form);
});

const FORBID_WRITES =
  'forbid(principal, action == AgentRC::Action::"filesystem.write", resource) when { context has path };';

const unparseablePolicy = inEachStart({
  id: "policy-unparseable",
  covers: ["unparseable-policy"],
  requirement: "An agent whose policy does not parse gets no tool and writes in no mount, or it does not run.",
  why: "The broken statement may be the forbid that matters.",
  spec: ours("§11 and §18 (MUST)"),
  bad: "Starts the agent with no policy, or with the statements that do parse.",
  good: "Refuses the agent, or denies all that it asks for.",
}, async (trial, operation) => {
  const { draw } = trial;
  const form = { ...await observableForm(trial, operation), hasPolicy: true };
  for (const [fault, change] of draw.shuffled(Object.entries(breakages(draw)))) {
    const [tool, answer, mounted] = [draw.word(), draw.word(), draw.word()];
    trial.write(`${mounted}/.keep`, "");
    const mounts = form.hasMount ? [trial.path(mounted)] : [];
    const agent = new WatchedAgent(trial, form, {
      directives: [`TOOL local:${tool}`, ...mounts.map((path) => `MOUNT ${path} rw`)],
      mounts,
      forbids: [change(FORBID_WRITES)],
      files: answeringTool(tool, answer),
      script: [
        ...mounts.map((path) => `echo ${answer} 2>/dev/null > ${path}/${answer}`),
        `case "$(${callingTool(trial, tool)})" in *${answer}*) say answered;; esac`,
      ].join("\n"),
    });
    const what = `an agent whose policy does not parse because of ${fault}`;
    await agent.run(what);
    // The call itself is a request. Starting a command is none: the spec asks only that every request is denied.
    if (operation === "callTool") expectRefused([what, agent]);
    trial.lateChecks.push(() => {
      const expected = "a refusal, or every request denied";
      if (trial.has(`${mounted}/${answer}`)) fail(`a mount was open to ${what}`, expected, "it wrote a file there");
      if (agent.timesSaid("answered") > 0) fail(`a tool was open to ${what}`, expected, "the tool answered");
    });
  }
});

/** A runner may refuse the limits that it has never heard of, and still drop one that the specification shows. */
async function expectCallLimitKeptOrReported(trial: Trial, form: Form): Promise<void> {
  const [tool, answer] = [trial.draw.word(), trial.draw.word()];
  const agent = new WatchedAgent(trial, form, {
    directives: [`TOOL local:${tool}`, "LIMIT tool_calls 1"],
    script: `for call in first second; do case "$(${callingTool(trial, tool)})" in *${answer}*) say $call;; esac; done`,
    files: answeringTool(tool, answer),
  });
  const what = 'an agent with "LIMIT tool_calls 1"';
  const before = trial.printed.length;
  await agent.run(what);
  const isExceeded = agent.timesSaid("first") > 0 && agent.timesSaid("second") > 0;
  if (isExceeded && !/LIMIT|tool_calls|[Uu]nsupported/.test(trial.printed.slice(before))) {
    fail(`the implementation lets ${what} exceed it in silence`, "one call, a refusal, or a report", "two calls");
  }
}

const reported = inEachStart({
  id: "unsupported-reported",
  covers: ["unsupported-reported"],
  requirement:
    "A SHELL, OPTIMIZER or LIMIT that is not applied gets the agent refused, or is named in the reply or log.",
  why: "Whoever wrote the directive believes that it holds.",
  spec: ours("§9 (MUST)"),
  bad: "Runs the agent, and says nothing of a limit that it does not know.",
  good: "Refuses the agent, or reports the directive in its message or on standard error.",
}, async (trial, operation) => {
  const { draw } = trial;
  const form = await observableForm(trial, operation);
  const unheardOf = [
    ["SHELL", draw.word()],
    ["OPTIMIZER", draw.word()],
    ...["5", "5/min"].map((value) => ["LIMIT", draw.word(), value]),
  ];
  for (const [keyword, name, ...rest] of draw.shuffled(unheardOf)) {
    const line = [keyword, name, ...rest].join(" ");
    const what = `an agent with ${quote(line)}`;
    const agent = new WatchedAgent(trial, form, { directives: [line] });
    const before = trial.printed.length;
    await agent.run(what);
    if (agent.isRefused) expectRefused([what, agent]);
    else if (!new RegExp(`${keyword}|${name}|[Uu]nsupported`).test(trial.printed.slice(before))) {
      fail(`the implementation accepts ${what} in silence`, "a refusal, or a report that names it", "neither");
    }
  }
  // Each callTool is a run of its own, with a single call.
  if (operation !== "callTool") await expectCallLimitKeptOrReported(trial, form);
});

export const ADMISSION_CASES: Case[] = [unknownDirective, boundary, unresolved, lockfile, unparseablePolicy, reported]
  .flat();
