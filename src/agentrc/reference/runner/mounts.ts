import { join, resolve } from "node:path";
import { statIfThere } from "../../../io/files.ts";
import { quote } from "../../../text/phrases.ts";
import type { Agent } from "../agent/agent.ts";
import { Refusal } from "../agent/refusal.ts";
import { auditLevel, isWithin, type Mount, mountsOf } from "../agentfile/declarations.ts";
import { TOOLS_FOLDER } from "./projection.ts";
import { PROJECTION_ROOT } from "./tool_scripts.ts";

/** What the operator, and not the Agentfile, decides. */
export interface Operator {
  /** The folder of this machine behind each mounted path. */
  mounts: ReadonlyMap<string, string>;
  env(name: string): string | undefined;
  /** Where the records go. */
  auditFile?: string;
  /** What defines the run besides the agent itself: a workflow, and the packages of its tasks. */
  definitions?: readonly string[];
}

/** Without a file of their own, the records go to standard error, which the shell may have sent to one. */
export function withAuditFile(operator: Operator, agents: readonly Agent[]): Operator {
  const hasRecords = agents.some(({ directives }) => auditLevel(directives) !== "off");
  return hasRecords ? { ...operator, auditFile: operator.auditFile ?? "/dev/stderr" } : operator;
}

const unavailable = (why: string): Refusal => new Refusal(`mount-unavailable: ${why}`);

/** The real path of each tools/ folder that the agent's tools were read from. */
export function toolFoldersOf({ generations }: Agent): string[] {
  return generations.flatMap(({ source: { folder } }) => folder === undefined ? [] : join(folder, TOOLS_FOLDER))
    .filter((path) => statIfThere(path)?.isDirectory).map((path) => Deno.realPathSync(path));
}

/** The operator's choice comes first. An Agentfile picks only from its own folder, and a package never picks. */
export function backedMounts(agent: Agent, operator: Operator): Mount[] {
  const { directives, generations: [{ source: { folder } }] } = agent;
  const declared = mountsOf(directives);
  const undeclared = [...operator.mounts.keys()].find((path) => !declared.some((mount) => mount.path === path));
  if (undeclared) throw unavailable(`the Agentfile declares no mount at ${quote(undeclared)}`);
  const home = folder === undefined ? undefined : Deno.realPathSync(folder);
  return declared.map((mount) => {
    const { path } = mount;
    if (path === "/" || isWithin(path, PROJECTION_ROOT)) throw unavailable(`nothing can be mounted at ${quote(path)}`);
    const chosen = operator.mounts.get(path);
    const source = chosen === undefined ? ownSource(mount, home) : existing(chosen);
    if (source === undefined) return mount;
    if (toolFoldersOf(agent).some((tools) => isWithin(source, tools))) {
      throw unavailable(`${quote(path)} would show tools/, and tools are reached only at ${PROJECTION_ROOT}/tools`);
    }
    return { ...mount, source };
  });
}

function existing(path: string): string {
  if (!statIfThere(path)) throw unavailable(`${path} does not exist`);
  return Deno.realPathSync(path);
}

function ownSource({ path, source }: Mount, home: string | undefined): string | undefined {
  if (source === undefined) {
    return home && statIfThere(path) && isWithin(existing(path), home) ? existing(path) : undefined;
  }
  const advice = `name one with --mount ${path}=FOLDER`;
  if (!home) throw unavailable(`a package cannot BIND a folder of this machine; ${advice}`);
  const real = existing(resolve(home, source));
  if (isWithin(real, home)) return real;
  throw unavailable(`BIND ${quote(source)} leads to a folder outside the Agentfile's own; ${advice}`);
}
