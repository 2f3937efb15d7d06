import { ruleNamed } from "../options/all_rules.ts";
import { EXIT, type Invocation } from "../usage/command.ts";
import { section } from "../usage/help.ts";
import { stdout } from "../output/terminal.ts";

export function run(invocation: Invocation): number {
  const { id, severity, profile, requirement, why, spec, example } = ruleNamed(invocation.expectOperands(1)[0]);
  const { kind, bad, good } = example();
  stdout.write([
    `${stdout.paint("bold", id)} (${severity}, ${profile})\n${requirement}\n`,
    section("Why", [why]),
    section("Spec", [spec]),
    section(`Bad (${kind})`, bad.split("\n")),
    section(`Good (${kind})`, good.split("\n")),
  ].join("\n"));
  return EXIT.pass;
}
