import { member } from "../../../document/json/value.ts";
import type { Entity } from "../../protocol.ts";
import { isWithin } from "../agentfile/declarations.ts";
import { evaluate, isTooDeep, type Statement } from "./cedar.ts";
import { covers } from "./scope.ts";
import { entity } from "./vocabulary.ts";

/** Every path below `path`, but for those in the mounts inside it. */
export interface Region {
  path: string;
  innerMounts: string[];
}

/** To how much of a region a statement applies. It is "unknown" too where the statement might fail to evaluate. */
export type Reach = "all" | "none" | "some" | "unknown";

/** What a test of the path gives throughout a region. */
type Truth = boolean | "varies";

// Each test that varies doubles the number of evaluations.
const MOST_VARYING_TESTS = 8;

/** Puts a constant in place of each test of the path, in every way that it could come out, and asks Cedar. */
export async function reachOf(statement: Statement, principal: Entity, action: Entity, region: Region): Promise<Reach> {
  const resource = entity("Path", region.path);
  if (!covers(statement.principal, principal) || !covers(statement.action, action)) return "none";
  if ((member(statement.resource, "entity_type") ?? resource.type) !== resource.type) return "none";
  const named = member(statement.resource, "entity") ?? member(member(statement.resource, "in"), "entity");
  const scope = named === undefined ? true : isAmong([pathOfEntity(named)], region);
  if (scope === false) return "none";
  if (isTooDeep(statement)) return "unknown";

  const outcomes = new Set<boolean>(scope === "varies" ? [false] : []);
  for (let choices = 0, varying = 0; choices < 2 ** varying; choices++) {
    varying = 0;
    const conditions = withoutPath(statement.conditions, region, () => (choices >> varying++ & 1) === 1);
    if (varying > MOST_VARYING_TESTS) return "unknown";
    const constant = { ...statement, effect: "permit", resource: { op: "All" }, conditions } as Statement;
    const { isAllowed, errors } = await evaluate([constant], principal, action, resource, { path: region.path });
    if (errors.length > 0) return "unknown";
    outcomes.add(isAllowed);
  }
  return outcomes.size > 1 ? "some" : outcomes.has(true) ? "all" : "none";
}

// Fails if Cedar gets as far as evaluating it.
const UNKNOWABLE = { "!": { arg: { Value: 0 } } };

function withoutPath(node: unknown, region: Region, choose: () => boolean): unknown {
  if (Array.isArray(node)) return node.map((each) => withoutPath(each, region, choose));
  if (typeof node !== "object" || node === null) return node;
  const truth = truthOf(node, region);
  if (truth !== undefined) return { Value: truth === "varies" ? choose() : truth };
  if (isContext(node) || isResource(node)) return UNKNOWABLE;
  // Which members the context has, and the resource's type, are the same for every path.
  const subject = member(member(node, "has") ?? member(node, "is"), "left");
  if ((isContext(subject) || isResource(subject)) && member(member(node, "is"), "in") === undefined) return node;
  return Object.fromEntries(Object.entries(node).map(([key, value]) => [key, withoutPath(value, region, choose)]));
}

const isContext = (node: unknown): boolean => member(node, "Var") === "context";
const isResource = (node: unknown): boolean => member(node, "Var") === "resource";
const isPath = (node: unknown): boolean =>
  isContext(member(member(node, "."), "left")) && member(member(node, "."), "attr") === "path";

/** Undefined unless the node compares the path with something that is written out. */
function truthOf(node: object, region: Region): Truth | undefined {
  const [[operator, operands] = []] = Object.entries(node);
  const [left, right] = [member(operands, "left"), member(operands, "right")];
  const equality = (): Truth | undefined => oneOf(left, [right], region) ?? oneOf(right, [left], region);
  switch (operator) {
    case "like":
      return isPath(left) ? matches(member(operands, "pattern") as unknown[], region) : undefined;
    case "==":
      return equality();
    case "!=": {
      const truth = equality();
      return typeof truth === "boolean" ? !truth : truth;
    }
    case "in": {
      const values = member(right, "Set") as unknown[] ?? [right];
      const areEntities = values.every((value) => member(member(value, "Value"), "__entity"));
      return isResource(left) && areEntities ? oneOf(left, values, region) : undefined;
    }
    case "contains":
      return oneOf(right, member(left, "Set") as unknown[] ?? [left, undefined], region);
  }
}

function oneOf(subject: unknown, nodes: unknown[], region: Region): Truth | undefined {
  const values = nodes.map((node) => member(node, "Value"));
  if (values.includes(undefined)) return undefined;
  if (isPath(subject)) return isAmong(values, region);
  return isResource(subject) ? isAmong(values.map(pathOfEntity), region) : undefined;
}

function pathOfEntity(value: unknown): unknown {
  const named = member(value, "__entity") ?? value;
  return member(named, "type") === entity("Path", "").type ? member(named, "id") : undefined;
}

function isAmong(values: unknown[], { path, innerMounts }: Region): Truth {
  const isInRegion = (value: unknown): boolean =>
    typeof value === "string" && value.startsWith(`${path}/`) && !innerMounts.some((inner) => isWithin(value, inner));
  return values.some(isInRegion) ? "varies" : false;
}

function matches(pattern: unknown[], region: Region): Truth {
  const firstWildcard = pattern.indexOf("Wildcard");
  const prefix = pattern.slice(0, firstWildcard < 0 ? undefined : firstWildcard).map((part) => member(part, "Literal"))
    .join("");
  if (firstWildcard < 0) return isAmong([prefix], region);
  if (`${region.path}/`.startsWith(prefix)) {
    return pattern.slice(firstWildcard).every((part) => part === "Wildcard") ? true : "varies";
  }
  const isInInnerMount = region.innerMounts.some((inner) => prefix.startsWith(`${inner}/`));
  return prefix.startsWith(`${region.path}/`) && !isInInnerMount ? "varies" : false;
}
