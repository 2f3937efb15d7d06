import type { Input } from "../../engine/result.ts";
import type { Severities } from "../../engine/severities.ts";

export interface Flag {
  name: string;
  short?: string;
  /** How help names the value. A flag without one is a switch. */
  value?: string;
  repeatable?: boolean;
  choices?: readonly string[];
  help: string;
}

export interface Command {
  /** One word, or two for a command in a group. */
  name: string;
  /** The operands, as usage shows them. */
  operands: string;
  /** What it takes when it is given neither an operand nor --targets. */
  defaultOperand?: string;
  /** The words that its operand can be, for completion. */
  choices?: readonly string[];
  summary: string;
  details?: string;
  flags: Flag[];
  examples: string[];
  /** Commands load only when they run, so that each pays for its own start-up alone. */
  load(): Promise<{ run(invocation: Invocation): number | Promise<number> }>;
}

export const EXIT = { pass: 0, fail: 1, usage: 2 } as const;

/** The command line is wrong. The message says how, and ends the run with exit code 2. */
export class UsageError extends Error {}

/** The configuration file is wrong, in each of these ways. It ends the run with exit code 2. */
export class ConfigError extends Error {
  constructor(readonly mistakes: string[]) {
    super(mistakes.join("\n"));
  }
}

/** What a configuration file adds to a run, besides the values of flags. */
export interface Configuration {
  input: Input;
  /** The flags that took a value from it. */
  flags: ReadonlySet<string>;
  severities: Severities;
  /** As the file has it, even where a flag overrides it. */
  baseUrl?: string;
  exclude: string[];
  /** Each setting that applies to this run, in words. */
  changes: string[];
}

/** A file or folder that a walk left out, and the .gitignore or configuration file that says so. */
export interface Skipped {
  path: string;
  by: string;
}

/** A parsed command line. */
export class Invocation {
  /** By the folder that was walked. */
  readonly skipped = new Map<string, Skipped[]>();

  constructor(
    readonly command: Command,
    readonly operands: string[],
    private readonly values: ReadonlyMap<string, string[]>,
    readonly config?: Configuration,
  ) {
    const { defaultOperand } = command;
    if (defaultOperand && operands.length === 0 && !values.has("targets")) this.operands = [defaultOperand];
  }

  configured(values: ReadonlyMap<string, string[]>, config: Configuration): Invocation {
    return new Invocation(this.command, this.operands, new Map([...this.values, ...values]), config);
  }

  has(flag: string): boolean {
    return this.values.has(flag);
  }

  one(flag: string): string | undefined {
    return this.values.get(flag)?.[0];
  }

  all(flag: string): string[] {
    return this.values.get(flag) ?? [];
  }

  integer(flag: string, least: number, most: number): number | undefined {
    const text = this.one(flag);
    if (text === undefined) return undefined;
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new UsageError(`--${flag} takes a whole number from ${least} to ${most}.`);
  }

  /** The operands, if there are from `least` to `most` of them. */
  expectOperands(least: number, most: number = least): string[] {
    const { name, operands } = this.command;
    if (this.operands.length < least) throw new UsageError(`${name} needs ${operands.replace(/\.{3}$/, "")}.`);
    if (this.operands.length > most) {
      throw new UsageError(`${name} takes ${operands ? `only ${operands}` : "no operands"}.`);
    }
    return this.operands;
  }
}
