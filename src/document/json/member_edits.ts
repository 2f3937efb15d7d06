/** Changes to several members of a JSON text at once, each laid out like its neighbours. */
import type { TextEdit } from "../../engine/finding.ts";
import { locate, type ValueRange } from "./locate.ts";
import { punctuationOf } from "./rewrites.ts";
import { skipString, skipValue, visitChildren } from "./scan.ts";
import { type JsonObject, member, type Path } from "./value.ts";

/** Paths start at the root, and name members as they are before any of the changes. */
export type MemberChange =
  | { path: Path; renameTo: string }
  | { path: Path; becomes: string }
  // `path` leads to an object. The new members follow its member `after`, or else its last.
  | { path: Path; gains: JsonObject; after?: string };

/** A copy of the value with the changes made. */
export function changed(root: JsonObject, changes: readonly MemberChange[]): JsonObject {
  const copy = structuredClone(root);
  const holders = changes.map((change) =>
    ("gains" in change ? change.path : change.path.slice(0, -1)).reduce(member, copy) as JsonObject
  );
  changes.forEach((change, index) => {
    const [holder, key] = [holders[index], change.path.at(-1)!];
    if ("gains" in change) Object.assign(holder, change.gains);
    else if ("becomes" in change) holder[key] = change.becomes;
    else {
      holder[change.renameTo] = holder[key];
      delete holder[key];
    }
  });
  return copy;
}

/** The same changes as edits, to a text that holds one object and repeats no key. */
export function withChanges(changes: readonly MemberChange[]): (text: string) => TextEdit[] {
  return (text) => {
    const origin = text.indexOf("{");
    const ranges = locate(text, changes.map(({ path }) => path), { origin, hasRepeatedKeys: false });
    const indentStep = /^\{\s*\n([ \t]*)/.exec(text.slice(origin))?.[1] ?? "";
    return changes.map((change, index): TextEdit => {
      const { keyStart, start, end } = ranges[index];
      if ("gains" in change) return addition(text, start, change.gains, change.after, indentStep);
      if ("becomes" in change) return { start, end, text: JSON.stringify(change.becomes) };
      return { start: keyStart, end: skipString(text, keyStart), text: JSON.stringify(change.renameTo) };
    }).sort((a, b) => a.start - b.start);
  };
}

function addition(text: string, object: number, gains: JsonObject, after: string | undefined, step: string): TextEdit {
  let last: ValueRange | undefined;
  let named: ValueRange | undefined;
  visitChildren(text, object, (key, keyStart, start) => {
    last = { keyStart, start, end: skipValue(text, start) };
    if (key === after) named = last;
    return last.end;
  });
  const neighbour = named ?? last;
  if (!neighbour) return { start: object + 1, end: object + 1, text: JSON.stringify(gains).slice(1, -1) };
  const { comma, colon } = punctuationOf(text, neighbour);
  const members = Object.entries(gains)
    .map(([key, value]) => comma + JSON.stringify(key) + colon + laidOut(value, comma.slice(1), step));
  return { start: neighbour.end, end: neighbour.end, text: members.join("") };
}

/** `gap` is the white space before each member of the object that gets the value. */
function laidOut(value: unknown, gap: string, step: string): string {
  if (gap === "") return JSON.stringify(value);
  const lines = JSON.stringify(value, null, "\t").split("\n");
  if (!gap.includes("\n")) return lines.map((line) => line.trimStart()).join(" ");
  return lines.map((line) => line.replace(/^\t+/, (tabs) => step.repeat(tabs.length))).join(gap);
}
