import type { Entity } from "../../protocol.ts";

export const NAMESPACE = "AgentRC";

/** The specification's actions, each with the type of its resource where that is defined. */
export const RESOURCE_TYPES: ReadonlyMap<string, string | undefined> = new Map([
  ["tool.invoke", "Tool"],
  ["function.invoke", "Function"],
  ["skill.invoke", "Skill"],
  ["cred.resolve", "Credential"],
  ["network.egress", "Host"],
  ["filesystem.read", "Path"],
  ["filesystem.write", "Path"],
  ["memory.read", "Memory"],
  ["memory.write", "Memory"],
  ["mcp.request", undefined],
  ["agent.delegate", undefined],
]);

export function entity(type: string, id: string): Entity {
  return { type: `${NAMESPACE}::${type}`, id };
}

export function entityText({ type, id }: Entity): string {
  return `${type}::"${id.replace(/["\\]/g, "\\$&")}"`;
}

/** Reads `Type::"id"`. A type without a namespace is one of agentrc's own. */
export function parseEntity(text: string): Entity | undefined {
  const [, type, id] = /^\s*(\w+(?:::\w+)*)::"([^"\\]*(?:\\["\\][^"\\]*)*)"\s*$/.exec(text) ?? [];
  return type
    ? { type: type.includes("::") ? type : `${NAMESPACE}::${type}`, id: id.replace(/\\(.)/g, "$1") }
    : undefined;
}

export function statementText(effect: "permit" | "forbid", action: string, resource: Entity): string {
  return `${effect}(principal, action == ${entityText(entity("Action", action))}, resource == ${
    entityText(resource)
  });`;
}

/** A permit for a mount's own path and every path below it. */
export function mountPermitText(action: string, path: string): string {
  const literal = path.replace(/["\\]/g, "\\$&");
  const test = `context.path == "${literal}" || context.path like "${literal.replaceAll("*", "\\*")}/*"`;
  return `permit(principal, action == ${entityText(entity("Action", action))}, resource) when { ${test} };`;
}
