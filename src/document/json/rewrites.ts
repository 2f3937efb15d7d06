/** Edits to the structure of a JSON text. Values are copied as they are written, so that no digit or escape is lost. */
import type { TextEdit } from "../../engine/finding.ts";
import type { ValueRange } from "./locate.ts";
import { skipString, skipValue, SPACE, stringAt, visitChildren } from "./scan.ts";

/** Gives the edit, or the edits in order, for the value that is written at `range`. */
export type Rewrite = (text: string, range: ValueRange) => TextEdit | TextEdit[];

// Each flat key repeats those above it, so long ones would multiply the size of the text.
export const LONGEST_FLAT_KEY = 256;
// So would a short key, or deep indentation, repeated for each of very many small values.
const MOST_GROWTH = 20;

/** Turns a value into a string that holds its JSON. */
export const asString: Rewrite = (text, { start, end }) => {
  const compact = text.slice(start, end).split(/[\r\n]/).map((line) => line.trim()).join("");
  return { start, end, text: JSON.stringify(compact) };
};

export const inArray: Rewrite = (text, { start, end }) => ({ start, end, text: `[${text.slice(start, end)}]` });

export function withValue(value: string): Rewrite {
  return (_, { start, end }) => ({ start, end, text: JSON.stringify(value) });
}

/** Turns a member into one for each value inside it, such as "a.b" and "a.0", or into a string if two keys would clash. */
export const flattened: Rewrite = (text, range) => {
  const leaves = new Map<string, string>();
  const { comma, colon } = punctuationOf(text, range);
  let room = MOST_GROWTH * (range.end - range.keyStart);
  let isPossible = true;
  function collect(key: string, start: number): number {
    if (key.length > LONGEST_FLAT_KEY) isPossible = false;
    if (!isPossible) return text.length;
    let isLeaf = true;
    const end = visitChildren(text, start, (step, _, valueStart) => {
      isLeaf = false;
      return collect(`${key}.${step}`, valueStart);
    });
    if (!isLeaf) return end;
    room -= key.length + comma.length;
    if (room < 0 || leaves.has(key)) isPossible = false;
    const isEmptyContainer = text[start] === "{" || text[start] === "[";
    leaves.set(key, isEmptyContainer ? `"${text[start]}${text[end - 1]}"` : text.slice(start, end));
    return end;
  }
  collect(stringAt(text, range.keyStart, skipString(text, range.keyStart)), range.start);
  if (!isPossible) return asString(text, range);
  const members = [...leaves].map(([key, value]) => JSON.stringify(key) + colon + value);
  return { start: range.keyStart, end: range.end, text: members.join(comma) };
};

/** Adds a member to an object that has some: after the member `after`, or else after the first. */
export function withMember(key: string, value: string, after: string): Rewrite {
  return (text, object) => {
    let neighbour: ValueRange | undefined;
    visitChildren(text, object.start, (step, keyStart, start) => {
      const end = skipValue(text, start);
      if (!neighbour || step === after) neighbour = { keyStart, start, end };
      return end;
    });
    const { comma, colon } = punctuationOf(text, neighbour!);
    const { end } = neighbour!;
    return { start: end, end, text: comma + JSON.stringify(key) + colon + JSON.stringify(value) };
  };
}

/** What a new member needs in order to look like this one, with its indentation and line break. */
export function punctuationOf(text: string, { keyStart, start }: ValueRange): { comma: string; colon: string } {
  let blankStart = keyStart;
  while (text.charCodeAt(blankStart - 1) <= SPACE) blankStart--;
  const indent = text.slice(blankStart, keyStart).replace(/^[^]*?(?=\r?\n[^\n]*$)/, "");
  const colon = text[start - 1] === ":" ? ":" : ": ";
  return { comma: `,${indent || colon.slice(1)}`, colon };
}
