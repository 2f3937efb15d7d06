import { encodePointer, format, type OutputUnit, type Schema, Validator } from "@cfworker/json-schema";
import { kindOf, listed, quote } from "../../text/phrases.ts";
import { FORMATS } from "./formats.ts";
import { Census } from "./parse.ts";
import { type SchemaFault, TOO_LARGE } from "./schema_fault.ts";
import { type JsonObject, member } from "./value.ts";

// These only say that something below them failed.
const WRAPPERS = new Set(["$ref", "allOf", "if", "properties", "additionalProperties", "items", "propertyNames"]);
const MOST_VALUES_EXPLAINED = 100_000;
const INSIDE_A_BRANCH = /\/(anyOf|oneOf)\/\d+(\/|$)/;

/** Validates against JSON Schema 2020-12, and words each failure from the `title` of the schema that it breaks. */
export class SchemaExplainer {
  readonly #thorough: Validator;
  #hasty?: Validator;

  /** `schema` is self-contained: every `$ref` is a pointer from its root. */
  constructor(private readonly schema: JsonObject) {
    this.#thorough = new Validator(schema as Schema, "2020-12", false);
  }

  faults(value: unknown): SchemaFault[] {
    return this.examine(value).faults;
  }

  /** The library needs memory and stack for each error, so where there could be too many it stops at the first. */
  examine(value: unknown): { faults: SchemaFault[]; isComplete: boolean } {
    const census = new Census();
    census.add(value);
    const all = census.values <= MOST_VALUES_EXPLAINED ? errorsUnlessOverflowing(this.#thorough, value) : undefined;
    const errors = all ??
      errorsUnlessOverflowing(this.#hasty ??= new Validator(this.schema as Schema, "2020-12", true), value);
    if (errors) return { faults: this.#causesOf(errors, value), isComplete: errors === all || errors.length === 0 };
    const complaint = "has too many faults, or too long a value, to be validated";
    const fault = { keyword: TOO_LARGE, path: [], value, complaint, expectation: expectation(this.schema) };
    return { faults: [fault], isComplete: false };
  }

  #causesOf(errors: OutputUnit[], value: unknown): SchemaFault[] {
    const faults = new Map<string, SchemaFault>();
    for (const unit of errors) {
      if (WRAPPERS.has(unit.keyword) || INSIDE_A_BRANCH.test(unit.keywordLocation)) continue;
      // One value may break several keywords. The first stands, unless it only says that no branch fits.
      const cause = unit.keyword === "required" ? unit.instanceLocation + unit.error : unit.instanceLocation;
      if (!faults.has(cause) || faults.get(cause)!.keyword === "anyOf") faults.set(cause, this.#explain(unit, value));
    }
    return [...faults.values()];
  }

  #explain({ keyword, instanceLocation, keywordLocation, error }: OutputUnit, value: unknown): SchemaFault {
    const path = stepsOf(instanceLocation).map((encoded) => {
      const step = Array.isArray(value) ? Number(encoded) : keyOf(value as JsonObject, encoded);
      value = member(value, step);
      return step;
    });
    const steps = stepsOf(keywordLocation).slice(0, -1);
    const schema = steps.reduce((at, step) => this.#enter(at, step), this.schema);
    const fault = { keyword, path, value, isNamedMember: leadsToNamedMember(steps), expectation: expectation(schema) };
    if (keyword !== "required") return { ...fault, complaint: complaintAbout(value, keyword, schema) };
    const missing = (schema.required as string[]).find((name) => error.includes(`"${name}"`));
    return { ...fault, missing, complaint: `has no "${missing}"` };
  }

  #enter(schema: JsonObject, step: string): JsonObject {
    if (step !== "$ref") return schema[keyOf(schema, step)] as JsonObject;
    return stepsOf(schema.$ref as string).reduce((at, key) => at[key] as JsonObject, this.schema);
  }
}

function errorsUnlessOverflowing(validator: Validator, value: unknown): OutputUnit[] | undefined {
  try {
    return errorsWithOurFormats(validator, value);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
}

/** The library takes formats only from one shared table. Validation is synchronous, so no other user sees ours. */
function errorsWithOurFormats(validator: Validator, value: unknown): OutputUnit[] {
  const libraryFormats = { ...format };
  Object.assign(format, FORMATS);
  try {
    return validator.validate(value).errors;
  } finally {
    Object.assign(format, libraryFormats);
  }
}

function stepsOf(fragment: string): string[] {
  return fragment.split("/").slice(1);
}

function leadsToNamedMember(schemaSteps: string[]): boolean {
  let isNamed = false;
  for (let at = 0; at < schemaSteps.length; at++) {
    const step = schemaSteps[at];
    if (["properties", "patternProperties", "additionalProperties", "items"].includes(step)) {
      isNamed = step === "properties";
    }
    // The next step is then a name, which may look like a keyword.
    if (step === "properties") at++;
  }
  return isNamed;
}

function keyOf(object: JsonObject, encoded: string): string {
  try {
    return decodeURIComponent(encoded).replaceAll("~1", "/").replaceAll("~0", "~");
  } catch {
    // A key with a lone surrogate can be encoded but not decoded.
    return Object.keys(object).find((key) => encodePointer(key) === encoded)!;
  }
}

function complaintAbout(value: unknown, keyword: string, schema: JsonObject): string {
  if (["minLength", "minItems", "minProperties"].includes(keyword) && Object.keys(value as object).length === 0) {
    return "is empty";
  }
  const isFraction = typeof value === "number" && schema.type === "integer";
  const shown = typeof value === "string" ? quote(value) : typeof value === "number" ? String(value) : kindOf(value);
  return `is ${keyword === "type" && !isFraction ? kindOf(value) : shown}, but must be ${expectation(schema)}`;
}

function expectation(schema: JsonObject): string {
  if (typeof schema.title === "string") return schema.title;
  const choices = "const" in schema ? [schema.const] : schema.enum as unknown[] | undefined;
  if (choices) return listed(choices.map((choice) => JSON.stringify(choice)), "or");
  const types = [schema.type ?? "object"].flat() as string[];
  return listed(types.map((type) => type === "null" ? type : `${/^[aio]/.test(type) ? "an" : "a"} ${type}`), "or");
}
