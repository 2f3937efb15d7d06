import type { TextEdit } from "../../engine/finding.ts";
import { type Location, type OrderedPart, type PathProblem, type Problem, TextDocument } from "../document.ts";
import { type Layout, locate } from "./locate.ts";
import { offsetInString, skipString, stringAt } from "./scan.ts";
import type { Path } from "./value.ts";

export class JsonDocument extends TextDocument {
  constructor(name: string, text: string, private readonly layout: Layout) {
    super(name, text);
  }

  /** The same document with stars for the strings at these paths, so that no excerpt shows them. Places stay. */
  withHidden(paths: Path[]): JsonDocument {
    let text = "";
    for (const { start, end } of locate(this.text, paths, this.layout).toSorted((a, b) => a.start - b.start)) {
      text += this.text.slice(text.length, start + 1) + "*".repeat(end - start - 2);
    }
    return new JsonDocument(this.name, text + this.text.slice(text.length), this.layout);
  }

  protected override partition(problems: readonly Problem[]): { parts: OrderedPart[]; rest: readonly Problem[] } {
    const { longArray } = this.layout;
    // A range may lie in any stretch.
    if (!longArray || problems.some(({ range }) => range)) return super.partition(problems);
    const parts: OrderedPart[] = [];
    const rest: Problem[][] = [];
    for (const [stretch, group] of Map.groupBy(problems, ({ path }) => path && longArray.stretchOf(path))) {
      const ordered = stretch && !group.some(hasRepair) && inOrderOfElements(group as PathProblem[]);
      if (ordered) parts.push({ range: [stretch.start, stretch.end], problems: ordered });
      else rest.push(group);
    }
    return { parts, rest: rest.flat() };
  }

  protected override locate(problems: readonly PathProblem[]): Location[] {
    const { text } = this;
    const paths = problems.map(({ path }) => path).concat(problems.flatMap(({ sameAt = [] }) => sameAt));
    const ranges = locate(text, paths, this.layout);
    let nextOther = problems.length;
    return problems.map(({ atKey, span, replacement, rewrite, sameAt = [] }, index) => {
      const range = ranges[index];
      const others = ranges.slice(nextOther, nextOther += sameAt.length);
      const start = atKey ? range.keyStart : range.start;
      const end = atKey ? skipString(text, start) : range.end;
      return {
        start,
        highlight: span ? [offsetInString(text, start, span[0]), offsetInString(text, start, span[1])] : [start, end],
        repair: replacement === undefined
          ? rewrite && [rewrite(text, range)].flat()
          : [{ start, end }, ...others].sort((a, b) => a.start - b.start)
            .map((each) => smallestEdit(text, each.start, each.end, replacement)),
      };
    });
  }
}

function hasRepair({ repair, replacement, rewrite }: Problem): boolean {
  return (repair ?? replacement ?? rewrite) !== undefined;
}

/** Undefined when two are inside one element, because only the text tells which of them comes first. */
function inOrderOfElements(problems: readonly PathProblem[]): PathProblem[] | undefined {
  const ordered = problems.toSorted(({ path: a }, { path: b }) => Number(a[1]) - Number(b[1]) || a.length - b.length);
  const isInDoubt = ordered.some(({ path }, at) => path.length > 2 && path[1] === ordered[at + 1]?.path[1]);
  return isInDoubt ? undefined : ordered;
}

/** Touches only the characters that differ, so that escapes elsewhere in the string stay as they were written. */
function smallestEdit(text: string, start: number, end: number, wanted: string): TextEdit {
  const written = stringAt(text, start, end);
  const shorter = Math.min(written.length, wanted.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && written[head] === wanted[head]) head++;
  while (tail < shorter - head && written.at(-1 - tail) === wanted.at(-1 - tail)) tail++;
  return {
    start: offsetInString(text, start, head),
    end: offsetInString(text, start, written.length - tail),
    text: JSON.stringify(wanted.slice(head, wanted.length - tail)).slice(1, -1),
  };
}
