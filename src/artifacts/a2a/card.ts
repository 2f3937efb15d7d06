import { isObject, type JsonObject, member, type Path } from "../../document/json/value.ts";
import { KNOWN_FORMATS } from "../known_formats.ts";

export const A2A_CARD_TYPE: string = KNOWN_FORMATS.a2aCard.types[0];

export type CardVersion = "0.3" | "1.0";

/** A value in a card, and where it is. */
export interface Placed<Value = unknown> {
  value: Value;
  path: Path;
}

/** The versions whose way of naming endpoints the card uses. */
export function versionsOf(card: JsonObject): CardVersion[] {
  const versions: CardVersion[] = [];
  if (card.supportedInterfaces != null || card.supported_interfaces != null) versions.push("1.0");
  if (card.url != null) versions.push("0.3");
  return versions;
}

/** The values that a dotted pattern reaches, where `*` is each item of an array. A card may hold anything. */
export function valuesAt(card: unknown, pattern: string): Placed[] {
  const steps = pattern.split(".");
  const found: Placed[] = [];
  function descend(value: unknown, path: Path): void {
    if (value == null) return;
    const step = steps[path.length];
    if (step === undefined) found.push({ value, path });
    else if (step !== "*") descend(member(value, step), [...path, step]);
    else if (Array.isArray(value)) value.forEach((item, index) => descend(item, [...path, index]));
  }
  descend(card, []);
  return found;
}

export function stringsAt(card: unknown, pattern: string): Placed<string>[] {
  return valuesAt(card, pattern).filter((placed): placed is Placed<string> => typeof placed.value === "string");
}

export function isEmpty(value: unknown): boolean {
  if (isObject(value)) return Object.keys(value).length === 0;
  return value === "" || (Array.isArray(value) && value.length === 0);
}
