import type { Entity } from "../../../protocol.ts";
import { agentName, credentialsOf, mountsOf, namesOf, toolIds, valuesOf } from "../../agentfile/declarations.ts";
import type { Directive } from "../../agentfile/parse.ts";
import { mayApply, type Statement } from "../cedar.ts";
import { covers } from "../scope.ts";
import { entity, NAMESPACE, RESOURCE_TYPES } from "../vocabulary.ts";
import { contextKeysIn, namesInConditions, namesInScope } from "./denials.ts";

export interface Request {
  principal: Entity;
  action: Entity;
  resource: Entity;
}

/** What the runner puts in the context. It gives the other actions none, though whoever else asks may. */
export const RUNNER_CONTEXT: ReadonlyMap<string, string[]> = new Map([
  ["tool.invoke", []],
  ["filesystem.read", ["path"]],
  ["filesystem.write", ["path"]],
]);

const DEFINED_TYPES = new Set([...RESOURCE_TYPES.values()].map((type) => `${NAMESPACE}::${type}`));
const ANY_OTHER = "\0";

export const MOST_STEPS = 5000;

export class TooManySteps extends Error {}

/** The requests that one agent can make. */
export class Requests {
  readonly principal: Entity;
  /** The ids that the agent declares, by type. Hosts and paths have no such list. */
  readonly declared: ReadonlyMap<string, Set<string>>;
  /** FROM may name a parent. */
  readonly hasBase: boolean;
  readonly #hasMounts: boolean;
  #steps = 0;

  constructor(directives: readonly Directive[]) {
    this.principal = entity("Agent", agentName(directives));
    this.hasBase = valuesOf(directives, "FROM").some((reference) => reference.includes("/"));
    this.#hasMounts = mountsOf(directives).length > 0;
    const declared = {
      Tool: toolIds(directives),
      Function: valuesOf(directives, "FUNCTION").flatMap(namesOf),
      Skill: valuesOf(directives, "SKILL").flatMap(namesOf),
      Memory: valuesOf(directives, "MEMORY").flatMap(namesOf),
      Credential: credentialsOf(directives).map(({ name }) => name),
    };
    this.declared = new Map(Object.entries(declared).map(([type, ids]) => [`${NAMESPACE}::${type}`, new Set(ids)]));
  }

  isDeclared({ type, id }: Entity): boolean {
    return type === `${NAMESPACE}::Path` ? this.#hasMounts : this.declared.get(type)?.has(id) === true;
  }

  /** Counts one piece of costly work. */
  step(): void {
    if (++this.#steps > MOST_STEPS) throw new TooManySteps();
  }

  /** Requests that the statement may apply to, with the runner's context or with any. They need not be declared. */
  async *matching(statement: Statement, context: "runner's" | "any"): AsyncGenerator<Request> {
    const keys = contextKeysIn(statement.conditions);
    for (const request of this.#inScope(statement)) {
      const given = context === "runner's" ? RUNNER_CONTEXT.get(request.action.id) ?? [] : undefined;
      for (const each of given ? [given] : subsetsOf(keys)) {
        if (statement.conditions.length > 0) {
          this.step();
          if (!await mayApply(statement, request, each)) continue;
        }
        yield request;
        break;
      }
    }
  }

  /** Entities have no attributes, so one that the statement does not name stands for all the others of its type. */
  *#inScope(statement: Statement): Generator<Request> {
    const names = [...namesInScope(statement), ...namesInConditions(statement)];
    const named = (role: string): Entity[] =>
      names.filter((name) => name.role === role).map(({ type, id = ANY_OTHER }) => ({ type, id }));
    const [actions, resources] = [named("action"), named("resource")];
    const namedIds = new Set(resources.map(({ id }) => id));
    // Sparing the agent by name is a precaution against every other agent.
    const isAnySpared = names.some(({ role, isException }) => role === "principal" && isException);
    const strangers = isAnySpared ? [entity("Agent", ANY_OTHER)] : [];
    const principals = [this.principal, ...named("principal"), ...strangers].filter((each) =>
      covers(statement.principal, each)
    );
    for (const action of [...[...RESOURCE_TYPES.keys()].map((id) => entity("Action", id)), ...actions]) {
      if (!covers(statement.action, action)) continue;
      const type = RESOURCE_TYPES.get(action.id);
      const fullType = `${NAMESPACE}::${type ?? "Other"}`;
      const other = [...this.declared.get(fullType) ?? []].find((id) => !namedIds.has(id)) ?? ANY_OTHER;
      const fitting = resources.filter((each) =>
        type ? each.type === fullType : actions.some(({ id }) => id === action.id) || !DEFINED_TYPES.has(each.type)
      );
      for (const resource of [...fitting, { type: fullType, id: other }]) {
        if (!covers(statement.resource, resource)) continue;
        for (const principal of principals) yield { principal, action, resource };
      }
    }
  }
}

/** Every choice of the keys, all of them first. */
function* subsetsOf(keys: string[]): Generator<string[]> {
  const [first, ...rest] = new Set(keys);
  if (first === undefined) return yield [];
  for (const subset of subsetsOf(rest)) yield* [[first, ...subset], subset];
}
