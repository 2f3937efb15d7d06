import type { Entity } from "../../protocol.ts";
import { evaluate, textOf, type WrittenStatement } from "./cedar.ts";

/** The first statement that cannot be evaluated for a request, in words. Cedar's own error does not show it. */
export async function failingStatement(
  statements: WrittenStatement[],
  ...request: [principal: Entity, action: Entity, resource: Entity, context: object]
): Promise<{ message: string; fix?: string } | undefined> {
  // A request that fails without any statement is itself at fault.
  if ((await evaluate([], ...request)).errors.length > 0) return undefined;
  for (const { statement, text: written } of statements) {
    const [error] = (await evaluate(written, ...request)).errors;
    if (!error) continue;
    const [, key] = /^record does not have the attribute `(\w+)`/.exec(error) ?? [];
    const text = (await textOf(statement)).replace(/;$/, "");
    const fix = key && text.includes(`context.${key}`) ? `start its condition with: context has ${key} &&` : undefined;
    return { message: `${error}, in ${text}`, fix };
  }
  return undefined;
}
