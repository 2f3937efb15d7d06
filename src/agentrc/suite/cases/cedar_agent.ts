import type { AdapterReply, Entity } from "../../protocol.ts";
import { fail, inWords, type Trial } from "../harness/trial.ts";
import { policy } from "./fixtures.ts";

export type Decision = "allow" | "deny";
export type Context = Record<string, unknown>;

export interface Access {
  action: string;
  resource: Entity;
  context: Context;
}

export function invoking(tool: string, context: Context = {}): Access {
  return { action: "tool.invoke", resource: { type: "AgentRC::Tool", id: tool }, context };
}

export function reaching(host: string): Access {
  const context = { host, url: `https://${host}/` };
  return { action: "network.egress", resource: { type: "AgentRC::Host", id: host }, context };
}

export function onPath(action: string, path: string): Access {
  return { action, resource: { type: "AgentRC::Path", id: path }, context: { path } };
}

export function resolving(credential: string): Access {
  return { action: "cred.resolve", resource: { type: "AgentRC::Credential", id: credential }, context: {} };
}

export function declaring(...tools: string[]): string[] {
  return tools.map((tool) => `TOOL utcp:${tool}`);
}

/** Refusing the whole file denies the request too. */
export function decisionOf(reply: AdapterReply): Decision | undefined {
  return reply.status === "refused" ? "deny" : reply.decision;
}

/** An Agentfile about which the implementation is asked for decisions. None of its names tells the answer. */
export class PolicyAgent {
  readonly #agentfile: string;

  constructor(private readonly trial: Trial, directives: string[], statements: string[], name = trial.draw.word()) {
    const lines = [`AGENT ${name}`, "CMD /bin/true", ...trial.draw.shuffled(directives), policy(...statements)];
    this.#agentfile = trial.agentfile(trial.draw.word(), ...lines);
  }

  /** `what` names the request, and completes "does not allow" and "does not deny". */
  ask(what: string, access: Access, auditFile = this.trial.path(this.trial.draw.word())): Promise<AdapterReply> {
    return this.trial.ask(`decide ${what}`, {
      operation: "authorize",
      agentfile: this.#agentfile,
      ...access,
      auditFile,
    });
  }

  async expect(expected: Decision, what: string, access: Access, auditFile?: string): Promise<void> {
    const reply = await this.ask(what, access, auditFile);
    if (decisionOf(reply) !== expected) wrongDecision(expected, what, reply);
  }
}

export function wrongDecision(expected: Decision, what: string, reply: AdapterReply): never {
  return fail(`the implementation does not ${expected} ${what}`, `"${expected}"`, inWords(reply));
}

/** The order of the steps must not tell their answers. */
export async function inAnyOrder(trial: Trial, steps: (() => Promise<void>)[]): Promise<void> {
  for (const step of trial.draw.shuffled(steps)) await step();
}
