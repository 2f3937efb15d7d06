import { parse } from "@babel/parser";

/** A source file's text, which may differ from the one on disk. */
export interface Variant {
  /** From the project's root. */
  file: string;
  source: string;
  /** Where it differs. */
  line?: number;
}

export interface Mutant extends Variant {
  line: number;
  before: string;
  after: string;
}

// deno-lint-ignore no-explicit-any
type Node = { type: string; start: number; end: number; [member: string]: any };
type Change = [node: Node, replacement: string];

const OTHER_OPERATORS: Record<string, string[]> = {
  "<": ["<=", ">="],
  "<=": ["<", ">"],
  ">": [">=", "<="],
  ">=": [">", "<"],
  "===": ["!=="],
  "!==": ["==="],
  "+": ["-"],
  "-": ["+"],
  "*": ["/"],
  "/": ["*"],
  "&&": ["||"],
  "||": ["&&"],
};
const OPPOSITE_METHODS = new Map(
  [["some", "every"], ["min", "max"], ["startsWith", "endsWith"]].flatMap(([a, b]) => [[a, b], [b, a]] as const),
);
/** They return the kind of value that they are called on, so the code still runs without them. */
const OPTIONAL_METHODS = new Set(["filter", "slice", "sort", "toSorted", "trim", "toLowerCase", "replace", "flat"]);

/** Every text that one small slip makes of a TypeScript file, in the order of its lines. */
export function mutantsOf({ file, source }: Variant): Mutant[] {
  const textOf = (node: Node): string => source.slice(node.start, node.end);
  const bySource = new Map<string, Mutant>();
  for (const [node, after] of nodesOf(source).flatMap((node) => changesTo(node, textOf))) {
    const changed = source.slice(0, node.start) + after + source.slice(node.end);
    bySource.set(changed, { file, source: changed, line: node.loc.start.line, before: textOf(node), after });
  }
  return [...bySource.values()].sort((a, b) => a.line - b.line);
}

export function nodesOf(source: string): Node[] {
  return nodesIn(parse(source, { sourceType: "module", plugins: ["typescript"] }).program as unknown as Node);
}

function nodesIn(node: Node): Node[] {
  const children = Object.values(node).flat().filter((child) => typeof child?.type === "string");
  return [node, ...children.flatMap(nodesIn)];
}

function changesTo(node: Node, textOf: (node: Node) => string): Change[] {
  const to = (...replacements: string[]): Change[] => replacements.map((replacement) => [node, replacement]);
  const operand = (side: Node): string => side.extra?.parenthesized ? `(${textOf(side)})` : textOf(side);
  const otherOperators = (): string[] =>
    (OTHER_OPERATORS[node.operator] ?? []).map((other) => `(${operand(node.left)} ${other} ${operand(node.right)})`);
  switch (node.type) {
    case "IfStatement":
    case "ConditionalExpression":
      return ["true", "false", `!(${textOf(node.test)})`].map((test) => [node.test, test]);
    case "BinaryExpression":
      return to(...otherOperators());
    case "LogicalExpression":
      return to(...otherOperators(), operand(node.left), operand(node.right));
    case "UnaryExpression":
      return ["!", "-"].includes(node.operator) ? to(operand(node.argument)) : [];
    case "NumericLiteral":
      return to(`${node.value + 1}`, node.value === 0 ? "(-1)" : `${node.value - 1}`);
    case "BooleanLiteral":
      return to(`${!node.value}`);
    case "ExpressionStatement":
      return to(";");
    case "ObjectExpression":
      return node.properties.map((property: Node) => [property, "...{}"]);
    case "ArrayExpression":
      return node.elements.filter(Boolean).map((element: Node) => [element, "...[]"]);
    case "CallExpression":
      return changesToCall(node, operand);
    default:
      return [];
  }
}

function changesToCall(call: Node, operand: (node: Node) => string): Change[] {
  // A call that loses its only argument mostly crashes, which any check notices.
  const changes: Change[] = call.arguments.length > 1 ? call.arguments.map((given: Node) => [given, "undefined"]) : [];
  const { object, property } = call.callee;
  const opposite = OPPOSITE_METHODS.get(property?.name);
  if (opposite) changes.push([property, opposite]);
  if (OPTIONAL_METHODS.has(property?.name)) changes.push([call, operand(object)]);
  return changes;
}
