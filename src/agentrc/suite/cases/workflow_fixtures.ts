import type { AdapterReply } from "../../protocol.ts";
import type { Draw } from "../harness/draw.ts";
import type { Trial } from "../harness/trial.ts";
import { type State, task, writeWorkflow } from "../harness/workflow_file.ts";
import { PERMIT_ALL, policy } from "./fixtures.ts";
import { publish } from "./packages.ts";

/** One Task for each agent, each leading to the next. */
export function chain(draw: Draw, agents: string[]): State[] {
  const names = agents.map(() => draw.word());
  return agents.map((agent, at) => task(names[at], agent, names[at + 1]));
}

export interface Member {
  name: string;
  reference: string;
}

/** Published agents that sign one log as they start, so that the suite sees for itself which ran, and in what order. */
export class Crew {
  readonly #work: string;
  readonly #members: Member[] = [];

  constructor(private readonly trial: Trial) {
    this.#work = trial.draw.word();
  }

  /** `say WORD` in the script lets the suite hear the word. */
  async publish(script = ""): Promise<Member> {
    const { trial } = this;
    const name = trial.draw.word();
    const work = trial.path(this.#work);
    const command = trial.write(
      `${this.#work}/${name}.sh`,
      `say() { echo "$1" >> ${work}/log; }\nsay ${name}\n${script}\n`,
    );
    const lines = [`AGENT ${name}`, `CMD /bin/sh ${command}`, `MOUNT ${work} rw`, policy(PERMIT_ALL)];
    const member = { name, reference: await publish(trial, name, trial.agentfile(name, ...lines)) };
    this.#members.push(member);
    return member;
  }

  async run(startAt: string, states: State[]): Promise<{ reply: AdapterReply; ran: Member[] }> {
    const { trial } = this;
    trial.write(`${this.#work}/log`, "");
    const reply = await trial.ask("run a workflow", {
      operation: "runWorkflow",
      workflow: await writeWorkflow(trial, startAt, states),
      mounts: [trial.path(this.#work)],
    });
    return { reply, ran: this.#heard().flatMap((name) => this.#members.filter((member) => member.name === name)) };
  }

  /** How often the word has been said since the last run began. */
  timesSaid(word: string): number {
    return this.#heard().filter((each) => each === word).length;
  }

  #heard(): string[] {
    return this.trial.read(`${this.#work}/log`).split("\n");
  }
}
