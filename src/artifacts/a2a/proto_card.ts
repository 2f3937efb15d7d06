import { isObject, type JsonObject, member, type Path } from "../../document/json/value.ts";
import type { CardVersion, Placed } from "./card.ts";
import { CARD_MESSAGE, type Field, fieldName, mapMessages, type Message, snakeCase } from "./proto_fields.ts";

/** The card as the version reads it. In 1.0 a name may be in snake_case, and an optional null is no member at all. */
export function asReadBy(version: CardVersion, card: JsonObject): JsonObject {
  return version === "1.0" ? normalised(card, CARD_MESSAGE) : card;
}

function normalised(object: JsonObject, message: Message): JsonObject {
  return Object.fromEntries(
    Object.entries(object).flatMap(([key, value]) => {
      const name = fieldName(key, message);
      if (name === undefined) return [[key, value]];
      const isShadowed = name !== key && Object.hasOwn(object, name);
      if (isShadowed || (value === null && !message[name].isRequired)) return [];
      return [[name, mapMessages(value, message[name], normalised)]];
    }),
  );
}

/** Where a path in the card as 1.0 reads it is in the card as it was written. */
export function writtenPath(card: JsonObject, path: Path): Path {
  let holder: unknown = card;
  return path.map((step) => {
    const key = typeof step === "string" && member(holder, step) === undefined ? snakeCase(step) : step;
    holder = member(holder, key);
    return key;
  });
}

export interface PlacedField extends Placed {
  /** In camelCase, however the card writes it. */
  name: string;
  field: Field;
  holder: JsonObject;
}

/** Each member that A2A 1.0 defines, at any depth. */
export function* fieldsIn(holder: unknown, message: Message = CARD_MESSAGE, start: Path = []): Generator<PlacedField> {
  if (!isObject(holder)) return;
  for (const [key, value] of Object.entries(holder)) {
    const name = fieldName(key, message);
    if (name === undefined) continue;
    const field = message[name];
    const path = [...start, key];
    yield { name, field, holder, value, path };
    if (!field.message) continue;
    if (Array.isArray(value)) {
      for (const [index, item] of value.entries()) yield* fieldsIn(item, field.message, [...path, index]);
    } else if (field.isMap && isObject(value)) {
      for (const [label, item] of Object.entries(value)) yield* fieldsIn(item, field.message, [...path, label]);
    } else yield* fieldsIn(value, field.message, path);
  }
}
