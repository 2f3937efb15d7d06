import type { Entity } from "../../protocol.ts";
import type { Agent, Generation } from "./agent.ts";
import type { Audit } from "./audit.ts";
import { agentName, normalPath } from "../agentfile/declarations.ts";
import { evaluate } from "../policy/cedar.ts";
import { failingStatement } from "../policy/failing_statement.ts";
import type { Policy } from "../policy/policy.ts";
import { whyUndeclared } from "./declared.ts";
import { entity, entityText, NAMESPACE } from "../policy/vocabulary.ts";

export interface AccessRequest {
  action: string;
  resource: Entity;
  context: Record<string, unknown>;
}

export interface Decision {
  decision: "allow" | "deny";
  reason: string;
}

/** Decides and records. It throws, and so allows nothing, when a required record cannot be written. */
export async function authorize(agent: Agent, asked: AccessRequest, audit: Audit): Promise<Decision> {
  const request = normalised(asked);
  const denial = await whyDenied(agent, request);
  const decision: Decision = denial
    ? { decision: "deny", reason: denial }
    : { decision: "allow", reason: "it is declared and permitted" };
  // The context stays out of the record: callers put URLs and arguments there, and those may hold secrets.
  audit.record("policy.decision", { action: request.action, resource: entityText(request.resource), ...decision });
  return decision;
}

/** Otherwise `like "/workspace/*"` would match "/workspace/../etc". */
function normalised({ action, resource, context }: AccessRequest): AccessRequest {
  const normalHost = (host: string): string => host.toLowerCase().replace(/\.$/, "");
  const normalise = { [`${NAMESPACE}::Path`]: normalPath, [`${NAMESPACE}::Host`]: normalHost }[resource.type];
  const { path, host } = context;
  return {
    action,
    resource: { type: resource.type, id: normalise?.(resource.id) ?? resource.id },
    context: {
      ...context,
      ...typeof path === "string" && { path: normalPath(path) },
      ...typeof host === "string" && { host: normalHost(host) },
    },
  };
}

async function whyDenied(
  { generations, directives, errors }: Agent,
  request: AccessRequest,
): Promise<string | undefined> {
  if (errors.length > 0) {
    return `every request is denied, because of an error at ${errors[0].document}:${errors[0].place?.line}: ${
      errors[0].message
    }`;
  }
  for (const [index, generation] of generations.entries()) {
    const denial = await policyDenial(generation, request, index < generations.length - 1);
    if (denial) return index === 0 ? denial : `in the parent ${agentName(generation.directives)}, ${denial}`;
  }
  return whyUndeclared(directives, request);
}

async function policyDenial(
  { directives, policy }: Generation,
  request: AccessRequest,
  hasParent: boolean,
): Promise<string | undefined> {
  const principal = entity("Agent", agentName(directives));
  const action = entity("Action", request.action);
  const { isAllowed, isForbidden, errors } = await evaluate(
    policy.text,
    principal,
    action,
    request.resource,
    request.context,
  );
  // Cedar itself would skip the policy that failed, and might then allow.
  if (errors.length > 0) {
    const failing = await failingStatement(
      await policy.written(),
      principal,
      action,
      request.resource,
      request.context,
    );
    return `a policy could not be evaluated: ${failing?.message ?? errors[0]}${failing?.fix ? `; ${failing.fix}` : ""}`;
  }
  if (isForbidden) return "a forbid applies";
  return isAllowed || await keepsParentsPermits(policy, hasParent) ? undefined : "no permit applies";
}

/** A child that only forbids keeps its parent's permits. */
export async function keepsParentsPermits(policy: Policy, hasParent: boolean): Promise<boolean> {
  return hasParent && (await policy.statements()).every(({ effect }) => effect === "forbid");
}
