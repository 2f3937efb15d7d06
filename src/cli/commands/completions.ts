import { listed, quote } from "../../text/phrases.ts";
import { EXIT, type Invocation, UsageError } from "../usage/command.ts";
import { completionScript } from "../usage/completions.ts";
import { COMMANDS } from "../definitions.ts";
import { stdout } from "../output/terminal.ts";

export function run(invocation: Invocation): number {
  const [shell] = invocation.expectOperands(1);
  const { choices = [] } = invocation.command;
  if (!choices.includes(shell)) {
    throw new UsageError(`there are completions for ${listed(choices)}, not for ${quote(shell)}.`);
  }
  stdout.write(completionScript(shell, COMMANDS));
  return EXIT.pass;
}
