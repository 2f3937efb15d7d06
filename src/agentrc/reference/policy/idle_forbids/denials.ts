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
    return pathsIn(operands).map((id) => ({ role, type: "", id, isException: isBelowException }));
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
