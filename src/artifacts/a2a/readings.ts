import { isObject, type JsonObject, member, type Path } from "../../document/json/value.ts";
import { isEmpty } from "./card.ts";
import { CARD_MESSAGE, type Field, mapMessages, type Message, snakeCase } from "./proto_fields.ts";

/** One answer to the disputed question of what a card's signature covers. */
export interface Reading {
  /** Who reads it so. */
  readers: string;
  signed: unknown;
  /** What the card holds, but the signature does not cover. */
  unsigned: Path[];
}

/** The readings, from the one that covers the most to that of the SDKs. */
export function readingsOf(card: JsonObject): Reading[] {
  const { signatures: _, ...content } = card;
  const reading = (readers: string, signed: unknown): Reading => ({
    readers,
    signed,
    unsigned: [...pathsLeftOut(content, signed, [])],
  });
  return [
    reading("clients that take the card as it is served", content),
    reading("clients that follow the specification's text", withoutDefaults(content, CARD_MESSAGE)),
    reading("the JavaScript and Python SDKs", withoutEmpty(knownFields(content, CARD_MESSAGE)) ?? {}),
  ];
}

function isDefault(value: unknown): boolean {
  return !value || isEmpty(value);
}

function withoutDefaults(object: JsonObject, message: Message): JsonObject {
  return Object.fromEntries(
    Object.entries(object).flatMap(([key, value]) => {
      const field = member(message, key) as Field | undefined ?? {};
      if (value === null || (isDefault(value) && !field.keepsDefault)) return [];
      return [[key, mapMessages(value, field, withoutDefaults)]];
    }),
  );
}

/** What is left when an SDK parses the object into its message and writes that out again. */
function knownFields(object: JsonObject, message: Message): JsonObject {
  const known: JsonObject = {};
  for (const [key, field] of Object.entries(message)) {
    const value = object[key] ?? object[snakeCase(key)];
    if (value == null || (isDefault(value) && !field.keepsDefault)) continue;
    known[key] = mapMessages(value, field, knownFields);
    if (field.isChoice) break;
  }
  return known;
}

function withoutEmpty(value: unknown): unknown {
  let rest = value;
  if (Array.isArray(value)) rest = value.map(withoutEmpty).filter((item) => item !== undefined);
  if (isObject(value)) {
    const entries = Object.entries(value).map(([key, item]) => [key, withoutEmpty(item)]);
    rest = Object.fromEntries(entries.filter(([, item]) => item !== undefined));
  }
  return rest === null || isEmpty(rest) ? undefined : rest;
}

function* pathsLeftOut(whole: unknown, part: unknown, path: Path): Generator<Path> {
  if (whole === part) return;
  if (Array.isArray(whole) && Array.isArray(part) && whole.length === part.length) {
    for (const [index, item] of whole.entries()) yield* pathsLeftOut(item, part[index], [...path, index]);
  } else if (isObject(whole) && isObject(part)) {
    for (const [key, item] of Object.entries(whole)) {
      const camelCase = key.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase());
      const signedKey = Object.hasOwn(part, key) || member(whole, camelCase) != null ? key : camelCase;
      yield* pathsLeftOut(item, member(part, signedKey), [...path, key]);
    }
  } else yield path;
}
