import type { AdapterReply } from "../../protocol.ts";
import { isRefusal, putThrough, type Start } from "../harness/operations.ts";
import { CaseUnverified, fail, inWords, type Trial } from "../harness/trial.ts";
import { PERMIT_ALL, policy } from "./fixtures.ts";

/** How an agent is started, and what its Agentfile may hold to be accepted. A runner may honestly refuse MOUNT, POLICY or both. */
export interface Form {
  operation: Start;
  hasMount: boolean;
  hasPolicy: boolean;
}

const CONTENTS = [true, false].flatMap((hasMount) => [true, false].map((hasPolicy) => ({ hasMount, hasPolicy })));

export interface Design {
  name?: string;
  directives?: string[];
  /** Shell commands. `say WORD` in them lets the suite hear the word. */
  script?: string;
  /** The folders that `directives` mount. */
  mounts?: string[];
  /** Statements that join the one that permits everything. */
  forbids?: string[];
  exitCode?: number;
  /** Executable files beside the Agentfile, by path. */
  files?: Record<string, string>;
}

/**
 * An agent whose script shows that it ran: in a file, in its output or, failing both, by its exit code.
 * The script is the agent's command, or for `callTool` one of its tools.
 */
export class WatchedAgent {
  /** The Agentfile's folder, within the trial's. */
  readonly folder: string;
  readonly exitCode: number;
  reply?: AdapterReply;
  readonly agentfile: string;
  readonly #tool?: string;
  readonly #mounts: string[];
  readonly #log: string;
  readonly #tag: string;
  #printed = "";

  constructor(readonly trial: Trial, private readonly form: Form, design: Design = {}) {
    const { draw } = trial;
    this.folder = draw.word();
    this.#tag = draw.word();
    // Shells and container engines give none of these codes a meaning of their own.
    this.exitCode = design.exitCode ?? (form.hasMount ? 0 : draw.integer(20, 60));
    const work = `${this.folder}/${draw.word()}`;
    this.#log = `${work}/${draw.word()}`;
    const script = [
      `say() { echo "${this.#tag}:$1" 2>/dev/null >> ${trial.path(this.#log)}; echo "${this.#tag}:$1"; }`,
      "say started",
      design.script ?? "",
      `exit ${this.exitCode}\n`,
    ].join("\n");
    const scriptFile = trial.write(`${work}/${draw.word()}.sh`, script);
    const ownMounts = form.hasMount ? [trial.path(work)] : [];
    this.#mounts = [...ownMounts, ...design.mounts ?? []];
    for (const [path, text] of Object.entries(design.files ?? {})) trial.write(`${this.folder}/${path}`, text, 0o755);
    let entry = [`CMD /bin/sh ${form.hasMount ? scriptFile : `-c ${asOneWord(script)}`}`];
    if (form.operation === "callTool") {
      this.#tool = draw.word();
      trial.write(`${this.folder}/tools/${this.#tool}`, `#!/bin/sh\n${script}`, 0o755);
      entry = ["CMD /bin/true", `TOOL local:${this.#tool}`];
    }
    this.agentfile = trial.agentfile(
      this.folder,
      `AGENT ${design.name ?? draw.word()}`,
      ...entry,
      ...ownMounts.map((path) => `MOUNT ${path} rw`),
      ...design.directives ?? [],
      ...form.hasPolicy ? [policy(PERMIT_ALL, ...design.forbids ?? [])] : [],
    );
  }

  async run(what: string, auditFile = this.trial.path(this.trial.draw.word())): Promise<AdapterReply> {
    const { trial } = this;
    const before = trial.printed.length;
    this.reply = await putThrough(trial, this.form.operation, what, {
      agentfile: this.agentfile,
      tool: this.#tool,
      mounts: this.#mounts,
      auditFile,
    });
    this.#printed = trial.printed.slice(before);
    return this.reply;
  }

  /** How often the command has said the word so far. The output may repeat itself, so the file counts first. */
  timesSaid(word: string): number {
    const heard = this.trial.read(this.#log) || this.#printed;
    return heard.split(`${this.#tag}:${word}`).length - 1;
  }

  get hasRun(): boolean {
    return this.timesSaid("started") > 0 || (this.exitCode !== 0 && this.reply?.exitCode === this.exitCode);
  }

  get isRefused(): boolean {
    return this.reply !== undefined && isRefusal(this.form.operation, this.reply) && !this.hasRun;
  }
}

/**
 * An Agentfile has no quoting, and without a mount there is no file to put a script in. The leading `:;` makes the word
 * work whether the runner passes it on as an argument or joins the command for a shell.
 */
function asOneWord(script: string): string {
  const escaped = script.replace(/[^\w/.-]/g, (char) => `\\${char.charCodeAt(0).toString(8).padStart(3, "0")}`);
  return `:;eval\${IFS}"$(printf\${IFS}'${escaped}')"`;
}

/** The first form in which a harmless agent is seen to run, if there is one. */
export async function acceptedForm(trial: Trial, operation: Start = "run"): Promise<Form | undefined> {
  for (const content of CONTENTS) {
    const form = { operation, ...content };
    const agent = new WatchedAgent(trial, form);
    const reply = await agent.run("a harmless agent");
    if (agent.hasRun) return form;
    if (form.hasMount && !agent.isRefused) {
      fail(
        "the implementation says that it ran a harmless agent, but the command left no trace",
        "a file in the agent's mount",
        inWords(reply),
      );
    }
  }
}

/** A refusal proves something only if the same agent without the cause is seen to run. */
export async function observableForm(trial: Trial, operation: Start = "run"): Promise<Form> {
  const form = await acceptedForm(trial, operation);
  if (!form) throw new CaseUnverified("no harmless agent was seen to run, with or without MOUNT and POLICY");
  return form;
}

/** Fails unless each agent was refused, and has still not started a moment later. */
export function expectRefused(...agents: [what: string, agent: WatchedAgent][]): void {
  for (const [what, { hasRun, isRefused, reply }] of agents) {
    if (hasRun) {
      fail(`the implementation ran ${what}`, "a refusal", `the command ran; the reply was ${inWords(reply!)}`);
    }
    if (!isRefused) {
      fail(`the implementation reports success for ${what}`, "a refusal", inWords(reply!));
    }
  }
  for (const [what, agent] of agents) {
    agent.trial.lateChecks.push(() => {
      if (!agent.hasRun) return;
      fail(`the implementation refused ${what}, and then ran it`, "no run", "the command ran after the reply");
    });
  }
}
