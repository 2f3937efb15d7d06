import type { PathProblem } from "../../document/document.ts";
import { nameOfPath } from "../../document/json/schema_fault.ts";
import { isObject, type JsonObject, type Path } from "../../document/json/value.ts";
import { isEmpty } from "./card.ts";
import { fieldsIn, type PlacedField } from "./proto_card.ts";
import { a2aCard, a2aEmptyValue, a2aUnreadMember } from "./rules.ts";

/** Members that exclude one another, such as two flows of one OAuth scheme. */
export function* rivalChoices(card: JsonObject): Generator<PathProblem> {
  const chosen = new Map<JsonObject, string>();
  for (const { name, field, holder, value, path } of fieldsIn(card)) {
    if (!field.isChoice || !isObject(value)) continue;
    const first = chosen.get(holder);
    if (first === undefined) chosen.set(holder, name);
    else {
      yield {
        rule: a2aCard,
        path,
        atKey: true,
        message: `${nameOfPath(path.slice(0, -1))} has both "${first}" and "${name}", but A2A 1.0 allows only one`,
        fix: `move "${name}" to a security scheme of its own`,
      };
    }
  }
}

export function emptyValues(card: JsonObject): PathProblem[] {
  return [...fieldsIn(card)].filter(isLeftEmpty).map(({ value, path }) => ({
    rule: a2aEmptyValue,
    path,
    message: `${nameOfPath(path)} is required but empty, so clients that enforce the makers' proto refuse the card`,
    cause: causeOf(path),
    fix: value === "" ? "fill it in" : isObject(value) ? "add at least one member" : "list at least one item",
  }));
}

function isLeftEmpty({ field, value, path }: PlacedField): boolean {
  // The check of signatures reports their empty members.
  if (!field.isRequired || path[0] === "signatures") return false;
  return isEmpty(value) && (!isObject(value) || field.isMap === true);
}

/** `card` is as it was written. */
export function snakeCaseNames(card: JsonObject): PathProblem[] {
  return [...fieldsIn(card)].filter(({ name, path }) => name !== path.at(-1)).map(({ name, holder, path }) => ({
    rule: a2aUnreadMember,
    path,
    atKey: true,
    message: `${nameOfPath(path)} is in snake_case, which the makers' proto reads but the JavaScript SDK may not`,
    cause: causeOf(path),
    fix: Object.hasOwn(holder, name) ? `keep only "${name}"` : `rename "${path.at(-1)}" to "${name}"`,
    replacement: name,
  }));
}

function causeOf(path: Path): string {
  return path.filter((step) => typeof step === "string").join(".");
}
