import { quote } from "../../../text/phrases.ts";
import { PROFILES } from "../../profiles.ts";
import { type Case, CaseUnverified, fail } from "../harness/trial.ts";
import { ADMISSION_CASES } from "./admission.ts";
import { BOUNDARY_CASES } from "./boundaries.ts";
import { conformanceCase, ours } from "./fixtures.ts";
import { expectRefused, observableForm, WatchedAgent } from "./watched_agent.ts";

const profile = PROFILES.runner;
const REQUIRED_AUDIT_LEVELS = ["basic", "all", "compliance"];

const auditRequired = conformanceCase({
  id: "audit-required-unsupported-fails",
  profile,
  requirement: "When AUDIT requires records and they cannot be written, the agent does not run.",
  why: "An unrecorded run is what AUDIT exists to rule out.",
  spec: "agentrc §9.18 and §18 (MUST)",
  bad: "Logs the failure of the sink, and starts the command anyway.",
  good: "Opens the sink first, and refuses when it cannot.",
  covers: { "audit-or-refuse": ["run"] },
}, async (trial) => {
  const { draw } = trial;
  const form = await observableForm(trial);
  const refused: [string, WatchedAgent][] = [];
  for (const level of draw.shuffled(REQUIRED_AUDIT_LEVELS)) {
    const design = { directives: [`AUDIT ${level}`] };
    const unrecorded = new WatchedAgent(trial, form, design);
    const what = `an agent under AUDIT ${level} whose audit sink cannot be written`;
    // Nobody, not even root, can create a file below a plain file.
    await unrecorded.run(what, `${trial.write(draw.word(), "")}/${draw.word()}`);
    refused.push([what, unrecorded]);

    const recorded = new WatchedAgent(trial, form, design);
    const sink = draw.word();
    await recorded.run(`an agent under AUDIT ${level}`, trial.path(sink));
    // A runner that has no audit must refuse. The format of a record is open, but it takes a word to say anything.
    if (recorded.isRefused) refused.push([`an agent under AUDIT ${level}`, recorded]);
    else if (!/\w{3}/.test(trial.read(sink))) {
      fail(`a run under AUDIT ${level} left no record`, "a record in the audit file", quote(trial.read(sink)));
    }
  }
  expectRefused(...refused);
});

const exitCode = conformanceCase({
  id: "runner-exit-code",
  profile,
  requirement: "A run is reported with exit code 0 if its command succeeded, and only then.",
  why: "Whoever starts an agent acts on whether it failed.",
  spec: ours("§18"),
  bad: "Reports exit code 0 whenever the command could be started.",
  good: "Passes the command's exit code on.",
  covers: { "command-runs": ["run"] },
}, async (trial) => {
  const form = await observableForm(trial);
  let isUnseen = false;
  for (const exitCode of trial.draw.shuffled([0, trial.draw.integer(20, 60)])) {
    const agent = new WatchedAgent(trial, form, { exitCode });
    const reply = await agent.run(`an agent that exits with ${exitCode}`);
    if (reply.exitCode === undefined) isUnseen = true;
    else if ((reply.exitCode === 0) !== (exitCode === 0)) {
      fail("the command's exit code was not passed on", `exit code ${exitCode}`, `exit code ${reply.exitCode}`);
    }
  }
  if (isUnseen) throw new CaseUnverified('a reply to "run" has no exitCode');
});

export const RUNNER_CASES: Case[] = [auditRequired, exitCode, ...ADMISSION_CASES, ...BOUNDARY_CASES];
