import { IoFailure } from "../io/failure.ts";
import { NAME, VERSION } from "../product.ts";
import { didYouMean } from "../text/near_miss.ts";
import { quote } from "../text/phrases.ts";
import { parseInvocation } from "./usage/arguments.ts";
import { type Command, ConfigError, EXIT, type Invocation, UsageError } from "./usage/command.ts";
import { nearestConfig } from "./config/find.ts";
import { COMMANDS } from "./definitions.ts";
import { commandHelp, overview } from "./usage/help.ts";
import { withoutTypedSecrets } from "./options/secrets.ts";
import { complain, stderr, stdout } from "./output/terminal.ts";

/** Runs one command line and returns its exit code. Nothing escapes as a stack trace. */
export async function run(args: string[]): Promise<number> {
  if (args[0] === "help") args = [...args.slice(1), "--help"];
  const command = COMMANDS.find(({ name }) => name.split(" ").every((word, at) => args[at] === word));
  try {
    return command ? await runCommand(command, args.slice(command.name.split(" ").length)) : runBare(args);
  } catch (error) {
    return explainFailure(error, args, command);
  }
}

async function runCommand(command: Command, args: string[]): Promise<number> {
  const invocation = await parseInvocation(command, args);
  const { run } = await command.load();
  if (!invocation.has("help")) return await run(await configured(invocation));
  stdout.write(commandHelp(command));
  return EXIT.pass;
}

async function configured(invocation: Invocation): Promise<Invocation> {
  if (!invocation.command.flags.some(({ name }) => name === "config")) return invocation;
  const path = invocation.one("config") ?? nearestConfig();
  return path === undefined ? invocation : (await import("./config/merge.ts")).withConfig(invocation, path);
}

/** The command line names no command, or only a group of them. */
function runBare(args: string[]): number {
  const inGroup = COMMANDS.filter(({ name }) => name.startsWith(`${args[0]} `));
  const [commands, level] = inGroup.length > 0 ? [inGroup, 1] : [COMMANDS, 0];
  const word = args[level];
  if (word === undefined) {
    stderr.write(overview(commands));
    return EXIT.usage;
  }
  if (word === "--help" || word === "-h") stdout.write(overview(commands));
  else if (word === "--version" || word === "-V") stdout.write(`${NAME} ${VERSION}\n`);
  else if (word.startsWith("-")) {
    const flag = word.split("=")[0];
    throw new UsageError(`a command must come before ${quote(flag)}.${didYouMean(flag, ["--help", "--version"])}`);
  } else {
    const meant = commands.find(({ name }) => name.endsWith(` ${word}`))?.name ??
      (word.endsWith(".json") && "manifest");
    const guess = meant
      ? ` Did you mean "${meant}"?`
      : didYouMean(word, commands.map(({ name }) => name.split(" ")[level]));
    throw new UsageError(`there is no command ${quote(args.slice(0, level + 1).join(" "))}.${guess}`);
  }
  return EXIT.pass;
}

function explainFailure(error: unknown, args: string[], command?: Command): number {
  if (error instanceof ConfigError) {
    for (const mistake of error.mistakes) complain(withoutTypedSecrets(mistake, args));
    return EXIT.usage;
  }
  const isExpected = error instanceof UsageError || error instanceof IoFailure;
  const message = isExpected ? error.message : `internal fault, not a verdict on the target: ${error}`;
  complain(withoutTypedSecrets(message, args));
  if (error instanceof UsageError) stderr.write(`See "${NAME} ${command ? `${command.name} ` : ""}--help".\n`);
  return error instanceof IoFailure && error.kind !== "unwritable" ? EXIT.fail : EXIT.usage;
}
