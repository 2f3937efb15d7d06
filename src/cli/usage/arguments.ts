import type * as Util from "node:util";
import { didYouMean } from "../../text/near_miss.ts";
import { listed, quote } from "../../text/phrases.ts";
import { type Command, type Flag, Invocation, UsageError } from "./command.ts";

export const HELP: Flag = { name: "help", short: "h", help: "Show this help" };

export async function parseInvocation(command: Command, args: string[]): Promise<Invocation> {
  if (!args.some((argument) => /^-./.test(argument))) return new Invocation(command, args, new Map());
  // The same parser as in node:util, which takes longer to load than a small manifest takes to check.
  const { parseArgs } = (await import("@pkgjs/parseargs")).default as Pick<typeof Util, "parseArgs">;
  const flags = [...command.flags, HELP];
  const options = Object.fromEntries(flags.map(({ name, short, value }) => {
    return [name, { type: value ? "string" as const : "boolean" as const, multiple: true, ...short && { short } }];
  }));
  // Not strict: its errors suggest nothing, and may quote a secret.
  const parsed = parseArgs({ args, options, strict: false, allowPositionals: true });

  const values = new Map<string, string[]>();
  for (const [name, given] of Object.entries(parsed.values as Record<string, (string | true)[]>)) {
    const flag = flags.find((each) => each.name === name) ?? unknownFlag(name, command, flags);
    if (given.length > 1 && flag.value && !flag.repeatable) throw new UsageError(`--${name} is given twice.`);
    values.set(name, given.map((value) => valueOf(flag, value)));
  }
  return new Invocation(command, parsed.positionals, values);
}

function unknownFlag(name: string, command: Command, flags: Flag[]): never {
  if (name.length === 1) throw new UsageError(`${command.name} has no flag ${quote(`-${name}`)}.`);
  const guess = didYouMean(`--${name}`, flags.map((flag) => `--${flag.name}`));
  throw new UsageError(`${command.name} has no flag ${quote(`--${name.split(/\s/)[0]}`)}.${guess}`);
}

function valueOf({ name, value: expected, choices }: Flag, value: string | true): string {
  if (!expected) {
    if (value !== true) throw new UsageError(`--${name} takes no value.`);
    return "";
  }
  if (value === true || value === "" || value.startsWith("--")) {
    throw new UsageError(`--${name} needs a value: ${expected}.`);
  }
  const choice = expected.endsWith("[=FILE]") ? value.split("=")[0] : value;
  if (!choices || choices.includes(choice)) return value;
  throw new UsageError(`--${name} takes ${listed(choices, "or")}, not ${quote(choice)}.${didYouMean(choice, choices)}`);
}
