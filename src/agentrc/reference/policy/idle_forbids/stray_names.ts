import { bareName, nearest } from "../../../../text/near_miss.ts";
import { listed, quote } from "../../../../text/phrases.ts";
import type { Entity } from "../../../protocol.ts";
import { normalPath, toolId } from "../../agentfile/declarations.ts";
import type { Statement } from "../cedar.ts";
import { covers } from "../scope.ts";
import { entity, entityText, NAMESPACE, RESOURCE_TYPES } from "../vocabulary.ts";
import { contextKeysIn, type Name, namesInConditions, namesInScope, stringsIn } from "./denials.ts";
import type { Requests } from "./requests.ts";

/** Why no request bears a name. With `meant` or `isSlip`, it is plain what the author had in mind. */
export type Stray = { why: string; meant: Entity[]; otherwise?: string } | {
  why: string;
  fix: string;
  isSlip?: boolean;
};

const TOOL = `${NAMESPACE}::Tool`;
const ACTIONS = [...RESOURCE_TYPES.keys()];
const TYPES = [...RESOURCE_TYPES.values()].filter((type): type is string => type !== undefined);

/** Tells a slip in a name from a precaution against something that the agent does not have. */
export class StrayNames {
  /** What the permits name. The author knows these, and means to allow them. */
  readonly #permitted: Set<string>;
  readonly #toolsPermittedWholesale: string[];

  /** With `mayHaveMore`, the agent may have tools and the like that its directives do not show. */
  constructor(private readonly requests: Requests, statements: Statement[], private readonly mayHaveMore: boolean) {
    const permits = statements.filter(({ effect }) => effect === "permit");
    const names = permits.flatMap((permit) => [...namesInScope(permit), ...namesInConditions(permit)]);
    this.#permitted = new Set(names.filter(({ isException }) => !isException).map(textOfName));
    // A child without permits keeps its parent's, so its forbids are all that it holds back.
    const hasWholesalePermit = (requests.hasBase && permits.length === 0) ||
      permits.some((permit) =>
        covers(permit.action, entity("Action", "tool.invoke")) && covers(permit.resource, entity("Tool", "")) &&
        !namesInConditions(permit).some(({ role, id, isException }) =>
          (role === "path" || role === "resource") && id !== undefined && !isException
        )
      );
    this.#toolsPermittedWholesale = [...hasWholesalePermit ? requests.declared.get(TOOL)! : []]
      .filter((id) => !this.#permitted.has(entityText({ type: TOOL, id })));
  }

  judge(name: Name, statement: Statement): Stray | undefined {
    switch (name.role) {
      case "principal":
        return this.#principal(name);
      case "action":
        return this.#action(name, statement);
      case "resource":
        return this.#resource(name, statement);
      case "path":
        return strayPath(name.id!, name.isPattern);
    }
  }

  /** A DENY line says that the agent has the tool, so it is never taken for a precaution. */
  undeclaredTool({ type, id }: Name): Stray | undefined {
    if (type !== TOOL || id === undefined || this.mayHaveMore || this.requests.isDeclared({ type, id })) {
      return undefined;
    }
    return {
      why: "the Agentfile declares nothing of that name",
      fix: "name a declared tool, or remove the line; an undeclared tool cannot be called",
    };
  }

  #principal(name: Name): Stray | undefined {
    const own = this.requests.principal;
    const { type, id = own.id } = name;
    if (type === own.type && id === own.id) return undefined;
    // A policy that permits something to each of two agents is one that they share.
    if (this.#permitted.has(textOfName(name)) && this.#permitted.has(entityText(own))) return undefined;
    const why = `this policy is only ever asked about ${entityText(own)}`;
    const isMeant = respellings(id, [own.id]).length > 0 || misspelt(id, [own.id]).length > 0;
    return isMeant ? { why, meant: [own] } : { why, fix: `write ${entityText(own)}, or leave the principal open` };
  }

  #action(name: Name, statement: Statement): Stray | undefined {
    const { type, id = "" } = name;
    if (type === `${NAMESPACE}::Action` && (ACTIONS.includes(id) || name.id === undefined)) return undefined;
    const why = "agentrc has no such action";
    const [meant] = [respellings(id, ACTIONS), misspelt(id, ACTIONS)].filter(({ length }) => length > 0);
    if (meant) return { why, meant: meant.map((each) => entity("Action", each)) };
    // An action of the author's own can be asked for, if a permit names it.
    if (this.#permitted.has(textOfName(name))) return undefined;
    const fitting = actionsOnDeclared(statement, this.requests);
    return fitting.length > 0 ? { why, meant: fitting } : { why, fix: `name one of ${listed(ACTIONS, "or", 11)}` };
  }

  #resource(name: Name, statement: Statement): Stray | undefined {
    const { id } = name;
    const type = typeMeantBy(name.type);
    if (id !== undefined && type === name.type && this.requests.declared.get(type)?.has(id)) return undefined;
    const stray = id === undefined ? undefined : this.#resourceId({ type, id }, statement);
    if (type === name.type || (stray && "meant" in stray)) return stray;
    return { why: `the type is written ${type}`, meant: [{ type, id: id ?? "" }] };
  }

  #resourceId({ type, id }: Entity, statement: Statement): Stray | undefined {
    if (type === `${NAMESPACE}::Path`) return strayPath(id);
    if (type === `${NAMESPACE}::Host`) return strayHost(id);
    const { declared } = this.requests;
    if (declared.get(type)?.has(id)) return undefined;
    if (declared.get(TOOL)!.has(id) && covers(statement.action, entity("Action", "tool.invoke"))) {
      return { why: `${quote(id)} is declared as a tool`, meant: [{ type: TOOL, id }] };
    }
    this.requests.step();
    const ids = [...declared.get(type) ?? []];
    const why = "the Agentfile declares nothing of that name";
    const same = respellings(id, ids);
    if (same.length > 0) {
      const isWhole = same.includes(toolId(id));
      return { why: isWhole ? "a policy leaves out the namespace" : why, meant: same.map((id) => ({ type, id })) };
    }
    if (this.mayHaveMore) return undefined;
    // Nobody permits get_user by name and means to forbid it outright, so set_user beside it is only doubtful.
    const isOutright = statement.effect === "forbid" && contextIsUnread(statement);
    const doubtful = ids.filter((id) => !isOutright || !this.#permitted.has(entityText({ type, id })));
    const near = misspelt(type === TOOL ? toolId(id) : id, doubtful);
    if (near.length > 0) {
      const otherwise = isOutright ? `if this is only a precaution, permit ${quote(near[0])} by name` : undefined;
      return { why, meant: [{ type, id: near[0] }], otherwise };
    }
    const exposed = type === TOOL ? this.#toolsPermittedWholesale : [];
    if (exposed.length === 0) {
      const [permitted] = misspelt(type === TOOL ? toolId(id) : id, ids);
      if (permitted === undefined) return undefined;
      return {
        why,
        fix: `if you mean ${quote(permitted)}, write that; otherwise remove this, as it holds nothing back`,
      };
    }
    const tools = listed(exposed.map(quote), "or");
    return {
      why,
      fix: `name the tool that you mean (${tools}); if this is only a precaution, ALLOW each tool by name`,
    };
  }
}

export function textOfName({ type, id }: Name): string {
  if (id === undefined) return type;
  return type ? entityText({ type, id }) : `the path ${quote(id)}`;
}

/** The actions that apply to the declared resources that a statement names. */
export function actionsOnDeclared(statement: Statement, requests: Requests): Entity[] {
  const names = [...namesInScope(statement), ...namesInConditions(statement)];
  const types = names.filter(({ role, type, id, isException }) =>
    role === "resource" && !isException && (id === undefined || requests.isDeclared({ type, id }))
  ).map(({ type }) => type);
  return ACTIONS.filter((action) => types.includes(`${NAMESPACE}::${RESOURCE_TYPES.get(action)}`))
    .map((action) => entity("Action", action));
}

/** The tests to write in place of strings that spell a declared resource, an action or the agent. */
export function testsMeantByStrings(
  { conditions }: Statement,
  requests: Requests,
  context: "included" | "left out",
): string[] {
  const known: [role: string, type: string, ids: Iterable<string>][] = [
    ...[...requests.declared].map(([type, ids]): [string, string, Set<string>] => ["resource", type, ids]),
    ["action", `${NAMESPACE}::Action`, ACTIONS],
    ["principal", requests.principal.type, [requests.principal.id]],
  ];
  return stringsIn(conditions, context).flatMap((text) =>
    known.flatMap(([role, type, ids]) =>
      respellings(text, [...ids]).map((id) => `${role} == ${entityText({ type, id })}`)
    )
  );
}

function contextIsUnread({ conditions }: Statement): boolean {
  return contextKeysIn(conditions).length === 0;
}

/** A type in a namespace of somebody's own is left as it is. */
function typeMeantBy(written: string): string {
  const [type, namespace = NAMESPACE] = written.split("::").reverse();
  const [meant] = misspelt(type, TYPES);
  return meant && nearest(namespace, [NAMESPACE]) ? `${NAMESPACE}::${meant}` : written;
}

/** The candidates that `written` stands for but for case, punctuation, a namespace, a folder, quotes or a last "*". */
function respellings(written: string, candidates: string[]): string[] {
  const plain = (name: string): string => bareName(name).replace(/["'.:/]/g, "");
  const forms = [written, toolId(written), written.slice(written.lastIndexOf("/") + 1)];
  const prefixes = forms.filter((form) => form.endsWith("*")).map((form) => form.slice(0, -1));
  const plainForms = forms.map(plain);
  return candidates.filter((each) =>
    plainForms.includes(plain(each)) || forms.some((form) => each.endsWith(`.${form}`)) ||
    prefixes.some((prefix) => each.startsWith(prefix))
  );
}

/** The nearest candidate, if it is one edit away, or two in a long name or in a swap of letters. */
function misspelt(written: string, candidates: string[]): string[] {
  const letters = (name: string): string => [...name].sort().join("");
  const near = nearest(written, candidates);
  if (near === undefined) return [];
  return written.length > 7 || letters(near) === letters(written) || nearest(written, [near], 1) ? [near] : [];
}

function strayPath(path: string, isPattern = false): Stray | undefined {
  if (!isPattern && path.includes("*")) {
    const fix = `write context has path && context.path like ${quote(path)}`;
    return { why: "* is a wildcard only after like", fix, isSlip: true };
  }
  const normal = normalPath(/^[/*]/.test(path) ? path : `/${path}`);
  if (normal === path) return undefined;
  return {
    why: "the path of a request is absolute and normalised",
    fix: `write the whole path, such as ${quote(normal)}`,
  };
}

function strayHost(host: string): Stray | undefined {
  const normal = host.toLowerCase().replace(/^\w+:\/\/|^\*\./, "").replace(/\/.*|\.$/, "");
  if (normal === host) return undefined;
  return { why: "a request names one host, in lower case", fix: `write ${entityText(entity("Host", normal))}` };
}
