import { dirname, resolve } from "node:path";
import { IoFailure } from "../../../io/failure.ts";
import { statIfThere } from "../../../io/files.ts";
import { quote } from "../../../text/phrases.ts";
import { type Agent, valid } from "../agent/agent.ts";
import { Audit, type AuditSink } from "../agent/audit.ts";
import { Refusal } from "../agent/refusal.ts";
import { mountsOf } from "../agentfile/declarations.ts";
import { isLayout } from "../package/layout.ts";
import { parseReference, type Reference } from "../package/reference.ts";
import { admit, type Operator } from "../runner/admission.ts";
import { withAuditFile } from "../runner/mounts.ts";
import { packagePathsOf } from "../runner/read_only.ts";
import type { Store } from "../store.ts";
import type { Definition } from "./definition.ts";
import { RUN_LIMITS } from "./limits.ts";

const SCHEME = /^https?:\/\//;

/** An agent, with the part of the operator's offer that it declares. */
export interface AdmittedAgent {
  agent: Agent;
  operator: Operator;
  /** Where each folder of that offer led at admission. */
  realFolders: ReadonlyMap<string, string>;
}

/** The hosts of the registries that the tasks name. */
export function registriesOf({ states }: Definition): string[] {
  const hosts = Object.values(states).flatMap((state) => state.type === "Task" && registryOf(state.agent)?.host || []);
  return [...new Set(hosts)];
}

/** A name without a registry's host is never looked up. */
function registryOf(agent: string): Reference | undefined {
  const reference = parseReference(agent);
  return reference && agent.replace(SCHEME, "").startsWith(`${reference.host}/`) ? reference : undefined;
}

/** Fetches and admits the agent of every task, so that none runs unless all can. Keyed by `agent` as written. */
export async function admitAgents(
  path: string,
  { states }: Definition,
  store: Store,
  operator: Operator,
  sink: AuditSink,
): Promise<Map<string, AdmittedAgent>> {
  const tasks = Object.entries(states).flatMap(([name, state]) => state.type === "Task" ? { name, ...state } : []);
  if (new Set(tasks.map(({ agent }) => agent)).size > RUN_LIMITS.agents) {
    throw new Refusal(`the workflow names more agents than the limit of ${RUN_LIMITS.agents}`);
  }
  const fetched = new Map<string, { task: string; agent: Agent }>();
  for (const { name, agent } of tasks) {
    if (fetched.has(agent)) continue;
    fetched.set(agent, {
      task: name,
      agent: await forTask(name, async () => valid(await packagedAgent(store, agent, path))),
    });
  }
  const agents = [...fetched.values()].map(({ agent }) => agent);
  // As written too: a folder named like `layout:tag` would stand in for that tag in the next run.
  const layouts = [...fetched.keys()].filter((agent) => !registryOf(agent)).map((agent) =>
    resolve(dirname(path), agent)
  );
  const offer = {
    ...withAuditFile(operator, agents),
    definitions: [path, ...layouts, ...agents.flatMap(packagePathsOf)],
  };
  const admitted = new Map<string, AdmittedAgent>();
  for (const [written, { task, agent }] of fetched) {
    admitted.set(written, await forTask(task, () => admitOne(agent, offer, sink)));
  }
  for (const mount of operator.mounts.keys()) {
    if ([...admitted.values()].some(({ operator }) => operator.mounts.has(mount))) continue;
    throw new Refusal(`mount-unavailable: no task's agent declares a mount at ${quote(mount)}`);
  }
  return admitted;
}

async function forTask<T>(name: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof IoFailure)) throw error;
    const findings = error instanceof Refusal ? error.findings : [];
    throw new Refusal(`nothing was run, because the task ${quote(name)} cannot be: ${error.message}`, findings);
  }
}

function packagedAgent(store: Store, agent: string, workflowPath: string): Promise<Agent> {
  const reference = registryOf(agent);
  // With its scheme, no folder of the same name can stand in for it.
  if (reference) return store.agent(`${reference.origin.protocol}//${agent.replace(SCHEME, "")}`);
  const layout = resolve(dirname(workflowPath), agent);
  if (!agent.includes("@") && isLayout(layout)) return store.agent(layout);
  throw new Refusal("its agent is neither a reference with a registry's host nor an OCI layout beside the workflow");
}

async function admitOne(agent: Agent, offer: Operator, sink: AuditSink): Promise<AdmittedAgent> {
  const declared = mountsOf(agent.directives).map(({ path }) => path);
  const operator = { ...offer, mounts: new Map([...offer.mounts].filter(([path]) => declared.includes(path))) };
  const audit = new Audit(agent.directives, sink);
  audit.record("run.checked", { mounts: Object.fromEntries(operator.mounts) });
  try {
    await admit(agent, operator, audit);
  } catch (error) {
    if (error instanceof Refusal) audit.record("run.refused", { reason: error.message });
    throw error;
  }
  const realFolders = new Map([...operator.mounts.values()].map((folder) => [folder, Deno.realPathSync(folder)]));
  return { agent, operator, realFolders };
}

/** An earlier task may have put a link in the place of a folder, to have any part of this machine mounted. */
export function refuseMovedFolders({ realFolders }: AdmittedAgent): void {
  for (const [folder, real] of realFolders) {
    if (statIfThere(folder) && Deno.realPathSync(folder) === real) continue;
    throw new Refusal(`mount-unavailable: ${folder} no longer leads where it did when the workflow began`);
  }
}
