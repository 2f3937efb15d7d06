import { alignColumns } from "../../report/table.ts";
import { ALL_RULES } from "../options/all_rules.ts";
import { EXIT, type Invocation } from "../usage/command.ts";
import { section } from "../usage/help.ts";
import { stdout } from "../output/terminal.ts";

export function run(invocation: Invocation): number {
  invocation.expectOperands(0);
  stdout.write(invocation.one("format") === "json" ? asJson() : asText());
  return EXIT.pass;
}

function asJson(): string {
  const rules = ALL_RULES.map(({ id, profile, severity, requirement, why, spec }) => ({
    id,
    profile,
    severity,
    requirement,
    why,
    spec,
  }));
  return `${JSON.stringify(rules, null, 2)}\n`;
}

function asText(): string {
  return [...Map.groupBy(ALL_RULES, ({ profile }) => profile)].map(([profile, rules]) => {
    return section(profile, alignColumns(rules.map(({ id, severity, requirement }) => [id, severity, requirement])));
  }).join("\n");
}
