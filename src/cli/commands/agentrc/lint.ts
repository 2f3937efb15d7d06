import { lintFile } from "../../../agentrc/reference/lint_file.ts";
import { runChecks } from "../../checking.ts";
import type { Invocation } from "../../command.ts";

export function run(invocation: Invocation): Promise<number> {
  return runChecks(invocation, (path) => [() => lintFile(path)]);
}
