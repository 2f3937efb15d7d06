import { member } from "../../../../document/json/value.ts";
import type { Entity } from "../../../protocol.ts";
import type { Statement } from "../cedar.ts";

/** Something that a statement compares a part of the request with. */
export interface Name {
  role: "principal" | "action" | "resource" | "path";
  /** Empty for a path in the context. */
  type: string;
  /** Absent in a test of the type alone. */
  id?: string;
  /** The id is the pattern of a `like`. */
  isPattern?: boolean;
  /** A request that bears this name is spared, so a slip in it denies too much and not too little. */
  isException: boolean;
}

/** A forbid itself, or each clause of a permit as a forbid of what that clause holds back. */
export function denialsIn(statement: Statement): Statement[] {
  if (statement.effect === "forbid") return [statement];
  return statement.conditions.map(({ kind, body }) => ({
    ...statement,
    conditions: [{ kind: kind === "when" ? "unless" : "when", body }],
  }));
}

/** For each alternative of an `||`, that alternative and the statement as it would be without the other ones. */
export function* branchesOf(statement: Statement): Generator<{ branch: Statement; narrowed: Statement }> {
  for (const clause of statement.conditions.filter(({ kind }) => kind === "when")) {
    const when = (body: unknown): typeof clause => ({ kind: "when", body: body as typeof clause.body });
    for (const [branch, body] of alternativesIn(clause.body)) {
      const conditions = statement.conditions.map((each) => each === clause ? when(body) : each);
      yield { branch: { ...statement, conditions: [when(branch)] }, narrowed: { ...statement, conditions } };
    }
  }
}

function* alternativesIn(node: unknown): Generator<[branch: unknown, narrowed: unknown]> {
  const [either, both] = [member(node, "||"), member(node, "&&")];
  for (const side of ["left", "right"]) {
    const operand = member(either ?? both, side);
    if (operand === undefined) return;
    if (either && !member(operand, "||")) yield [operand, operand];
    for (const [branch, narrowed] of alternativesIn(operand)) {
      yield [branch, either ? narrowed : { "&&": { ...both as object, [side]: narrowed } }];
    }
  }
}

/** The strings that are compared with something, leaving out comparisons with the context if asked to. */
export function stringsIn(node: unknown, context: "included" | "left out"): string[] {
  return childrenOf(node).flatMap(([key, child]) => {
    if (key === "Value" && typeof child === "string") return child;
    const isLeftOut = context === "left out" && ["==", "!=", "contains"].includes(key) &&
      contextKeysIn(child).length > 0;
    return isLeftOut ? [] : stringsIn(child, context);
  });
}

export function namesInScope(statement: Statement): Name[] {
  return (["principal", "action", "resource"] as const).flatMap((role) => namesBelow(statement[role], role, false));
}

export function namesInConditions({ conditions }: Statement): Name[] {
  return conditions.flatMap(({ kind, body }) => namesInExpression(body, kind === "unless"));
}

function namesInExpression(node: unknown, isException: boolean): Name[] {
  return childrenOf(node).flatMap(([operator, operands]) => {
    const isBelowException = isException !== (operator === "!" || operator === "!=");
    const role = roleOf(member(operands, "left")) ?? roleOf(member(operands, "right"));
    if (!role || !["==", "!=", "in", "is", "like", "contains"].includes(operator)) {
      return namesInExpression(operands, isBelowException);
    }
    if (role !== "path") return namesBelow(operands, role, isBelowException);
    return pathsIn(operands).map((id) => ({
      role,
      type: "",
      id,
      isPattern: operator === "like",
      isException: isBelowException,
    }));
  });
}

function roleOf(node: unknown): Name["role"] | undefined {
  if (contextKeyOf(member(node, ".")) === "path") return "path";
  const variable = member(node, "Var");
  return variable === "principal" || variable === "action" || variable === "resource" ? variable : undefined;
}

function namesBelow(node: unknown, role: Name["role"], isException: boolean): Name[] {
  if (typeof member(node, "type") === "string" && typeof member(node, "id") === "string") {
    return [{ role, ...node as Entity, isException }];
  }
  return childrenOf(node).flatMap(([key, child]) =>
    key === "entity_type" ? { role, type: child as string, isException } : namesBelow(child, role, isException)
  );
}

function pathsIn(operands: unknown): string[] {
  const pattern = member(operands, "pattern") as unknown[] | undefined;
  if (pattern) return [pattern.map((part) => member(part, "Literal") ?? "*").join("")];
  return childrenOf(operands).flatMap(([, side]) => member(side, "Set") ?? side)
    .map((each) => member(each, "Value")).filter((value): value is string => typeof value === "string");
}

/** The members of the context that a statement reads or asks for. */
export function contextKeysIn(node: unknown): string[] {
  return childrenOf(node).flatMap(([, child]) => contextKeyOf(child) ?? contextKeysIn(child));
}

function contextKeyOf(operands: unknown): string | undefined {
  if (member(member(operands, "left"), "Var") !== "context") return undefined;
  return [member(operands, "attr")].flat()[0] as string | undefined;
}

function childrenOf(node: unknown): [string, unknown][] {
  return typeof node === "object" && node !== null ? Object.entries(node) : [];
}
