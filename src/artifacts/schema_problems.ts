import type { PathProblem, Problem } from "../document/document.ts";
import type { SchemaExplainer } from "../document/json/schema.ts";
import { faultSentence, nameOfPath, type SchemaFault } from "../document/json/schema_fault.ts";
import { isObject, type JsonObject, member, toPointer } from "../document/json/value.ts";
import type { Rule } from "../engine/rule.ts";
import { bareName } from "../text/near_miss.ts";
import { quote } from "../text/phrases.ts";

/** Which breaches of a schema are only warnings, because some consumers take the file. */
export interface Leniency {
  /** Who refuses the file all the same, as the subject of "refuses": "the A2A 0.3 schema". */
  refusedBy: string;
  /** Faults that are warnings too. `null` for an optional member always is one, since SDKs write it so. */
  tolerates?: (fault: SchemaFault) => boolean;
}

/**
 * One problem for each cause for which a value breaks its schema. `whole` names the value: "the card". Without
 * `leniency`, each has the severity of the rule.
 */
export function schemaProblems(
  explainer: SchemaExplainer,
  value: unknown,
  rule: Rule,
  whole: string,
  leniency?: Leniency,
): PathProblem[] {
  const faults = explainer.faults(value);
  const needless = needlessNulls(explainer, value, faults);
  return faults.map((fault) => {
    const { path, missing, keyword, expectation } = fault;
    const cause = `${path.filter((step) => typeof step === "string").join(".")}: ${missing ?? keyword}`;
    const otherwise = needless.has(fault) ? "leave the member out, or " : "";
    const fix = missing ? `add "${missing}"` : `${otherwise}write ${expectation}`;
    const problem = { rule, cause, path, message: faultSentence(fault, whole), fix, ...renameOf(fault, whole) };
    const isTolerated = leniency && (needless.has(fault) || leniency.tolerates?.(fault));
    return isTolerated ? refusedOnlyBy(leniency.refusedBy, problem) : problem;
  });
}

/** The problem as a warning that names who refuses the file. A baseline knows it as it would without the name. */
export function refusedOnlyBy<Found extends Omit<Problem, "rule">>(who: string, problem: Found): Found {
  const { message, cause = message } = problem;
  return { ...problem, severity: "warning", cause, message: `${message}, so ${who} refuses the file` };
}

/** The faults of members that are null and could be left out. Validating without them tells which are required. */
function needlessNulls(explainer: SchemaExplainer, value: unknown, faults: SchemaFault[]): Set<SchemaFault> {
  const nulls = faults.filter((fault) => fault.value === null && fault.isNamedMember);
  if (nulls.length === 0) return new Set();
  const copy = structuredClone(value);
  for (const { path } of nulls) delete (path.slice(0, -1).reduce(member, copy) as JsonObject)[path.at(-1)!];
  const placeOf = ({ path, missing }: SchemaFault): string => toPointer(missing ? [...path, missing] : path);
  const stillAtFault = new Set(explainer.faults(copy).map(placeOf));
  return new Set(nulls.filter(({ path }) => {
    return !stillAtFault.has(toPointer(path)) && !stillAtFault.has(toPointer(path.slice(0, -1)));
  }));
}

/** The key under which the object has this member, whatever its case and separators. */
function keyFor(object: JsonObject, name: string): string | undefined {
  return Object.keys(object).find((key) => bareName(key) === bareName(name));
}

/** The fix for a missing member that is there in another spelling. */
export function renameFix(object: JsonObject, missing: string): string | undefined {
  const key = keyFor(object, missing);
  return key && key !== missing ? `rename ${quote(key)} to "${missing}"` : undefined;
}

/** Points a problem about a missing member at the key that has it in another spelling, and repairs that key. */
export function respelling(object: JsonObject, missing: string): Partial<PathProblem> | undefined {
  const fix = renameFix(object, missing);
  return fix ? { path: [keyFor(object, missing)!], atKey: true, fix, replacement: missing } : undefined;
}

/** A required member may be there under another naming convention, such as snake_case. */
function renameOf({ path, missing, value }: SchemaFault, whole: string): Partial<PathProblem> | undefined {
  const key = missing && isObject(value) && keyFor(value, missing);
  if (!key) return undefined;
  return {
    path: [...path, key],
    atKey: true,
    message: `${nameOfPath(path) || whole} has ${quote(key)} where "${missing}" is expected`,
    fix: `rename ${quote(key)} to "${missing}"`,
    replacement: missing,
  };
}
