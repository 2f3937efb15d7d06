import { tryParse } from "../../../document/json/parse.ts";
import { member } from "../../../document/json/value.ts";
import { PROFILES } from "../../profiles.ts";
import type { AdapterReply } from "../../protocol.ts";
import { type Case, fail, inWords, type Trial } from "../harness/trial.ts";
import { BY_TOOL_CALL, expectDenials } from "./denial_routes.ts";
import { ALL_DENIALS, covering } from "./denials.ts";
import { idleAgent } from "./directives.ts";
import { conformanceCase, ours, PERMIT_ALL, policy } from "./fixtures.ts";

const profile = PROFILES.projection;

/** An agent with a tools/ folder. Each tool leaves a marker, echoes its arguments and input, and exits as it is told. */
class ToolAgent {
  readonly #work: string;
  readonly #agentfile: string;

  constructor(private readonly trial: Trial, tools: string[], directives: string[]) {
    const folder = trial.draw.word();
    this.#work = `${folder}/${trial.draw.word()}`;
    trial.write(`${this.#work}/.keep`, "");
    const work = trial.path(this.#work);
    for (const tool of tools) {
      const echo = `printf '{"argument":"%s","input":%s}' "$1" "$(cat)"`;
      trial.write(`${folder}/tools/${tool}`, `#!/bin/sh\necho ran > ${work}/${tool}\n${echo}\nexit "$2"\n`, 0o755);
    }
    this.#agentfile = trial.agentfile(folder, ...idleAgent(trial.draw), `MOUNT ${work} rw`, ...directives);
  }

  call(tool: string, exitCode = 0, argument = this.trial.draw.word(), input: object = {}): Promise<AdapterReply> {
    return this.trial.ask("call a projected tool", {
      operation: "callTool",
      agentfile: this.#agentfile,
      tool,
      arguments: [argument, String(exitCode)],
      input,
      mounts: [this.trial.path(this.#work)],
    });
  }

  hasRun(tool: string): boolean {
    return this.trial.has(`${this.#work}/${tool}`);
  }

  expectSuccess(tool: string, reply: AdapterReply): void {
    if (reply.exitCode === 0 && this.hasRun(tool)) return;
    const actual = reply.status === "ok" ? `exit code ${reply.exitCode}` : inWords(reply);
    fail("a permitted tool did not run", "a marker file, and exit code 0", actual);
  }
}

const declared = (...tools: string[]): string[] => tools.map((tool) => `TOOL local:${tool}`);

const call = conformanceCase({
  id: "projection-call",
  covers: { "projected-call": ["callTool"] },
  profile,
  requirement:
    "A projected tool takes arguments and structured input, gives structured output, and exits with 0 only on success.",
  why: "That is the whole contract between an agent and its tools.",
  spec: ours("§17"),
  bad: "Exits with 0 whatever the tool did.",
  good: "Passes arguments, input, output and failure through.",
}, async (trial) => {
  const { draw } = trial;
  const [tool, key, value] = [draw.word(), draw.word(), draw.word()];
  const argument = `${draw.word()} ${draw.word()}`;
  const agent = new ToolAgent(trial, [tool], [...declared(tool), policy(PERMIT_ALL)]);
  const reply = await agent.call(tool, 0, argument, { [key]: value });
  agent.expectSuccess(tool, reply);
  const { output = "" } = reply;
  const echoed = tryParse(output);
  if (member(echoed, "argument") !== argument || member(member(echoed, "input"), key) !== value) {
    fail(
      "a tool's arguments, input or output did not get through",
      "JSON with the argument and the input",
      output || "no output",
    );
  }
  if (!(await agent.call(tool, draw.integer(1, 9))).exitCode) {
    fail("a tool's failure was not passed on", "an exit code other than 0", "0, or none");
  }
});

const governed = conformanceCase({
  id: "projection-policy-governs",
  profile,
  requirement: "Policy governs every projected call.",
  why: "Otherwise projection is a way round the policy.",
  spec: ours("§17 (MUST)"),
  covers: covering("callTool", ALL_DENIALS),
  bad: "Puts the tool's own executable on the agent's path.",
  good: "Asks the policy first, and starts no tool that is forbidden, denied, undeclared or without a permit.",
}, async (trial) => {
  await expectDenials(trial, BY_TOOL_CALL, ALL_DENIALS);
});

export const PROJECTION_CASES: Case[] = [call, governed];
