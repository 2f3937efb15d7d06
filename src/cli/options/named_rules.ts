import type { Rule } from "../../engine/rule.ts";
import { type Invocation, UsageError } from "../usage/command.ts";

/** The rules that a flag names, each on its own or with commas between. Undefined when the flag is absent. */
export async function rulesNamedBy(flag: string, invocation: Invocation): Promise<Set<Rule> | undefined> {
  if (!invocation.has(flag)) return undefined;
  const { ruleNamed } = await import("./all_rules.ts");
  return new Set(invocation.all(flag).flatMap((ids) => ids.split(",")).map((id) => ruleNamed(id.trim())));
}

export async function onlyRules(invocation: Invocation): Promise<Set<Rule> | undefined> {
  const rules = await rulesNamedBy("only", invocation);
  if (!rules) return undefined;
  const { name } = invocation.command;
  const { RULES_BY_COMMAND } = await import("./all_rules.ts");
  const foreign = [...rules].find((rule) => !RULES_BY_COMMAND[name].includes(rule));
  if (foreign) throw new UsageError(`--only: ${foreign.id} is not a rule that "${name}" checks.`);
  return rules;
}
