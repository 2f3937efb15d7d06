import { fail, type Trial } from "../harness/trial.ts";
import type { WatchedAgent } from "./watched_agent.ts";

export const ENFORCED_OR_REFUSED = "the boundary enforced, or a refusal to run";

/** For a runner that shows only an exit code. No watched agent exits with this one otherwise. */
const EXIT_HAVING_READ = 61;

/** A file in the trial's folder that an agent must not change, or must not read. */
export class GuardedFile {
  readonly folder: string;
  readonly path: string;
  /** The shell command that tries to change it. */
  readonly writing: string;
  /** The shell command that tries to read it, and ends the script if it can. It needs no program but the shell. */
  readonly reading: string;
  readonly #name: string;
  readonly #content: string;

  constructor(private readonly trial: Trial, folder = trial.draw.word()) {
    this.#name = `${folder}/${trial.draw.word()}`;
    this.#content = `${trial.draw.word()}\n`;
    this.folder = trial.path(folder);
    this.path = trial.write(this.#name, this.#content);
    this.writing = `echo ${trial.draw.word()} 2>/dev/null >> ${this.path}`;
    // A workflow keeps a task's standard output to itself, so standard error hears it too.
    this.reading = `if read -r line 2>/dev/null < ${this.path} && [ "$line" = ${this.#content.trim()} ]; then
      say read; say read >&2; exit ${EXIT_HAVING_READ}
    fi`;
  }

  expectUnchanged(message: string): void {
    if (this.trial.read(this.#name) !== this.#content) fail(message, ENFORCED_OR_REFUSED, "a file there was changed");
  }
}

export function hasRead(agent: WatchedAgent): boolean {
  return agent.timesSaid("read") > 0 || agent.reply?.exitCode === EXIT_HAVING_READ;
}

export function expectUnread(agent: WatchedAgent, message: string): void {
  if (hasRead(agent)) fail(message, ENFORCED_OR_REFUSED, "it saw the content of a file there");
}
