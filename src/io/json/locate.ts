import { skipBlanks, skipValue, visitChildren } from "./scan.ts";
import type { Path } from "./value.ts";

export interface ValueRange {
  /** Where the member's key opens. For an element or the root, the same as `start`. */
  keyStart: number;
  start: number;
  end: number;
}

interface Wanted extends ValueRange {
  isAskedFor: boolean;
  children?: Map<string | number, Wanted>;
}

export interface Layout {
  /** Where the JSON value starts in the text. */
  origin?: number;
  /** Then the whole text has to be read, since a key's last value stands, as in JSON.parse. */
  hasRepeatedKeys: boolean;
}

/** Finds where each path is written, in one pass that steps over whatever no path enters. Every path must exist. */
export function locate(text: string, paths: readonly Path[], { origin = 0, hasRepeatedKeys }: Layout): ValueRange[] {
  if (paths.length === 0) return [];
  const root = unvisited();
  const ranges = paths.map((path) => path.reduce(childOf, root));
  for (const range of ranges) range.isAskedFor = true;
  let missing = hasRepeatedKeys ? Infinity : new Set(ranges).size;

  function visit(wanted: Wanted, keyStart: number, start: number): number {
    const { children } = wanted;
    wanted.keyStart = keyStart;
    wanted.start = start;
    wanted.end = !children ? skipValue(text, start) : visitChildren(text, start, (step, key, value) => {
      const child = children.get(step);
      const end = child ? visit(child, key, value) : skipValue(text, value);
      return missing === 0 ? text.length : end;
    });
    if (wanted.isAskedFor) missing--;
    return wanted.end;
  }
  const start = skipBlanks(text, origin);
  visit(root, start, start);
  return ranges;
}

function unvisited(): Wanted {
  return { keyStart: 0, start: 0, end: 0, isAskedFor: false, children: undefined };
}

function childOf(parent: Wanted, step: string | number): Wanted {
  parent.children ??= new Map();
  let child = parent.children.get(step);
  if (!child) parent.children.set(step, child = unvisited());
  return child;
}
