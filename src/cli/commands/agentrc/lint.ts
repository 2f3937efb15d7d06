import { SPEC_LABEL } from "../../../agentrc/profiles.ts";
import { lintFile } from "../../../agentrc/reference/lint_file.ts";
import { runChecks } from "../../checking/run_checks.ts";
import type { Invocation } from "../../usage/command.ts";

export function run(invocation: Invocation): Promise<number> {
  return runChecks(invocation, SPEC_LABEL, (path) => [[path, () => lintFile(path)]]);
}
