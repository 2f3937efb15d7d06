import { rulesOf } from "../../../../engine/rule.ts";
import { quote } from "../../../../text/phrases.ts";
import { PROFILES } from "../../../profiles.ts";
import { agentName, toolId } from "../../agentfile/declarations.ts";
import type { AgentfileProblem } from "../../agentfile/problem.ts";
import { adding } from "../../agentfile/rule_examples.ts";
import { evaluate } from "../../policy/cedar.ts";
import { covers, namedIn } from "../../policy/scope.ts";
import { entity } from "../../policy/vocabulary.ts";
import { supportFor, TOOL_CALL_CONTEXT, uncountedRates } from "../../runner_support.ts";
import { type Agentfile, type AgentfileCheck, problemAt, withKeyword } from "./check.ts";

const MOST_EVALUATIONS = 2000;

const rule = rulesOf(PROFILES.core)({
  id: "agent-not-runnable",
  severity: "note",
  requirement: 'The agent needs only what "ard-check agentrc run" provides.',
  why: "The file may be valid and run on another runner, but this one refuses it or denies every call of a tool.",
  spec: "agentrc §18",
  example: () => adding("ISOLATION microvm", "TIMEOUT 30"),
});

export const referenceRuns: AgentfileCheck = {
  rule,
  needsPolicy: true,
  run: async (agentfile) => [...refusals(agentfile), ...await toolsThatNeedContext(agentfile)],
};

function refusals({ directives }: Agentfile): AgentfileProblem[] {
  const unsupported = directives.flatMap((directive) => {
    const support = supportFor(directive);
    return support && "refusal" in support ? { directive, ...support } : [];
  });
  // A parent may declare the tool.
  const hasParent = withKeyword(directives, "FROM").some(({ arguments: [reference] }) => reference.includes("/"));
  return [...unsupported, ...hasParent ? [] : uncountedRates(directives)].map(({ directive, refusal }) =>
    problemAt(directive, rule, `"agentrc run" refuses this agent with ${refusal}`)
  );
}

/** The tools whose only permits read a context, and do not hold with the one that the runner gives. */
async function toolsThatNeedContext({ directives, policy }: Agentfile): Promise<AgentfileProblem[]> {
  const tools = withKeyword(directives, "TOOL");
  if (tools.length === 0 || policy.foreignBlock || (await policy.errors()).length > 0) return [];
  const principal = entity("Agent", agentName(directives));
  const action = entity("Action", "tool.invoke");
  const permits = (await policy.statements()).filter((statement) =>
    statement.effect === "permit" && covers(statement.principal, principal) && covers(statement.action, action)
  );
  const problems: AgentfileProblem[] = [];
  for (const directive of tools.slice(0, Math.ceil(MOST_EVALUATIONS / permits.length))) {
    const resource = entity("Tool", toolId(directive.arguments[0]));
    const conditional = permits.filter((permit) =>
      covers(permit.resource, resource) && JSON.stringify(permit.conditions).includes('{"Var":"context"}')
    );
    if (conditional.length === 0) continue;
    const { isAllowed, isForbidden, errors } = await evaluate(
      policy.text,
      principal,
      action,
      resource,
      TOOL_CALL_CONTEXT,
    );
    if (isForbidden || (isAllowed && errors.length === 0)) continue;
    // tool-not-permitted warns of a failing statement that names no tool.
    if (errors.length > 0 && !conditional.some((permit) => namedIn(permit.resource))) continue;
    const message = `"agentrc run" denies every call of ${quote(resource.id)}, because it gives a tool call no context`;
    problems.push(
      problemAt(directive, rule, message, "permit the tool without a condition, and limit its files with MOUNT", 0),
    );
  }
  return problems;
}
