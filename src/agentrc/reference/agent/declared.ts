import type { Directive } from "../agentfile/parse.ts";
import {
  argumentsOf,
  credentialsOf,
  egressHosts,
  matchesHost,
  mountAt,
  mountsOf,
  namesOf,
  toolIds,
  valuesOf,
} from "../agentfile/declarations.ts";
import type { AccessRequest } from "./authorize.ts";
import { NAMESPACE, RESOURCE_TYPES } from "../policy/vocabulary.ts";

type IsDeclared = (directives: readonly Directive[], id: string, context: AccessRequest["context"]) => boolean;

function among(...keywords: Parameters<typeof valuesOf>[1][]): IsDeclared {
  return (directives, id) => valuesOf(directives, ...keywords).flatMap(namesOf).includes(id);
}

const canRead: IsDeclared = (directives, path) => mountAt(mountsOf(directives), path) !== undefined;
const canWrite: IsDeclared = (directives, path) => mountAt(mountsOf(directives), path)?.isWritable === true;

const ACTIONS = new Map<string, [declaredBy: string, IsDeclared]>([
  ["tool.invoke", ["TOOL", (directives, id) => toolIds(directives).includes(id)]],
  ["function.invoke", ["FUNCTION", among("FUNCTION")]],
  ["skill.invoke", ["SKILL", among("SKILL")]],
  ["mcp.request", ["MCP or SERVER", among("MCP", "SERVER")]],
  ["network.egress", ["URL", (directives, host) => egressHosts(directives).some((each) => matchesHost(each, host))]],
  ["filesystem.read", ["MOUNT", canRead]],
  ["filesystem.write", ["writable MOUNT", canWrite]],
  ["memory.read", ["MEMORY", among("MEMORY")]],
  ["memory.write", ["MEMORY with mode:rw", (directives, id) => {
    return argumentsOf(directives, "MEMORY").some((args) => args[0] === id && args.includes("mode:rw"));
  }]],
  ["cred.resolve", ["CRED for that host", (directives, id, { host }) => {
    const isForHost = (hosts: string[]): boolean =>
      host === undefined || hosts.some((each) => matchesHost(each, String(host)));
    return credentialsOf(directives).some(({ name, hosts }) => name === id && isForHost(hosts));
  }]],
]);

/** Why the Agentfile does not declare what is asked for. An action that no directive declares is the policy's alone. */
export function whyUndeclared(
  directives: readonly Directive[],
  { action, resource, context }: AccessRequest,
): string | undefined {
  const type = RESOURCE_TYPES.get(action);
  const [declaredBy, isDeclared] = ACTIONS.get(action) ?? [];
  if (type && resource.type !== `${NAMESPACE}::${type}`) return `${action} applies to ${NAMESPACE}::${type}`;
  return isDeclared && !isDeclared(directives, resource.id, context) ? `no ${declaredBy} declares it` : undefined;
}
