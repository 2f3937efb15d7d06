import { rulesOf } from "../../../../engine/rule.ts";
import { quote } from "../../../../text/phrases.ts";
import { PROFILES } from "../../../profiles.ts";
import { agentName, toolId, valuesOf } from "../../agentfile/declarations.ts";
import type { Directive } from "../../agentfile/parse.ts";
import type { AgentfileProblem } from "../../agentfile/problem.ts";
import { adding, policyBlock } from "../../agentfile/rule_examples.ts";
import { failingStatement } from "../../policy/failing_statement.ts";
import type { Policy } from "../../policy/policy.ts";
import { covers, namedIn } from "../../policy/scope.ts";
import { entity, entityText, statementText } from "../../policy/vocabulary.ts";
import { type AgentfileCheck, problemAt, withKeyword } from "./check.ts";

const rule = rulesOf(PROFILES.security)({
  id: "tool-not-permitted",
  severity: "warning",
  requirement: "Some policy permits each TOOL.",
  why: "Everything is denied by default, so the agent could never call it.",
  spec: "agentrc §10 (SHOULD)",
  example: () =>
    adding("TOOL utcp:file_read", `TOOL utcp:file_read\n${policyBlock('resource == AgentRC::Tool::"file_read"')}`),
});

export const toolNotPermitted: AgentfileCheck = {
  rule,
  needsPolicy: true,
  async run({ directives, policy }) {
    const tools = withKeyword(directives, "TOOL");
    if (tools.length === 0) return { notOffered: "there is no TOOL" };
    if (policy.foreignBlock || (await policy.errors()).length > 0) return { notVerified: "the policy does not parse" };
    const failure = await failingCall(policy, tools, agentName(directives));
    if (failure) return [failure];
    const problems = await unpermittedTools(policy, tools, agentName(directives));
    const hasParent = valuesOf(directives, "FROM").some((reference) => reference.includes("/"));
    return problems.length > 0 && hasParent ? { notVerified: "a parent package may hold the permits" } : problems;
  },
};

const MOST_EVALUATIONS = 2000;

/** A statement that names its tool is left alone: it was written for the context that some runner gives that tool. */
async function failingCall(policy: Policy, tools: Directive[], name: string): Promise<AgentfileProblem | undefined> {
  const general = (await policy.written()).filter(({ statement: { resource, conditions } }) =>
    conditions.length > 0 && !namedIn(resource)
  );
  if (general.length === 0) return undefined;
  for (const directive of tools.slice(0, Math.ceil(MOST_EVALUATIONS / general.length))) {
    const tool = entity("Tool", toolId(directive.arguments[0]));
    const failing = await failingStatement(general, entity("Agent", name), entity("Action", "tool.invoke"), tool, {});
    if (!failing) continue;
    const message = `a call of ${
      quote(tool.id)
    } with no context is denied, because the policy fails: ${failing.message}`;
    return problemAt(directive, rule, message, failing.fix, 0);
  }
  return undefined;
}

/** Conditions are not evaluated: a permit that may apply is enough. */
async function unpermittedTools(policy: Policy, tools: Directive[], name: string): Promise<AgentfileProblem[]> {
  const permits = (await policy.statements()).filter(({ effect, principal, action }) => {
    return effect === "permit" && covers(principal, entity("Agent", name)) &&
      covers(action, entity("Action", "tool.invoke"));
  });
  const named = new Set(permits.flatMap(({ resource }) => namedIn(resource) ?? []));
  const isAnyPermitted = permits.some(({ resource }) => !namedIn(resource) && covers(resource, entity("Tool", "")));
  return isAnyPermitted ? [] : tools.flatMap((directive) => {
    const tool = entity("Tool", toolId(directive.arguments[0]));
    if (named.has(entityText(tool))) return [];
    const fix = `add to POLICY: ${statementText("permit", "tool.invoke", tool)}`;
    return {
      ...problemAt(directive, rule, `no policy permits ${quote(tool.id)}`, fix, 0),
      cause: "unpermitted",
    };
  });
}
