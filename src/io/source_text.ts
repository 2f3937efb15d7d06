import { lastAtMost } from "./binary_search.ts";

const WINDOW_BEFORE = 60;
const WINDOW_LENGTH = 160;

export interface TextPlace {
  line: number;
  column: number;
  highlight: { column: number; length: number };
  excerpt: { text: string; start: number };
}

/** Turns offsets into lines and columns. It scans only as far as it is asked, and no part twice. */
export class SourceText {
  readonly #lineStarts = [0];
  readonly #lineBreak: string;
  #exhausted = false;

  constructor(readonly text: string) {
    this.#lineBreak = text.includes("\n") ? "\n" : "\r";
  }

  /** The place of what starts at `offset`, with `[from, to)` highlighted as far as that line goes. */
  place(offset: number, from: number = offset, to: number = from + 1): TextPlace {
    const index = this.#lineIndex(offset);
    const lineStart = this.#lineStarts[index];
    let lineEnd = (this.#lineStarts[index + 1] ?? this.text.length + 1) - 1;
    if (lineEnd > lineStart && this.text[lineEnd - 1] === "\r") lineEnd--;

    const first = lineEnd - lineStart <= WINDOW_LENGTH ? lineStart : Math.max(lineStart, from - WINDOW_BEFORE);
    const last = Math.min(lineEnd, first + WINDOW_LENGTH);
    const before = first > lineStart ? "…" : "";
    return {
      line: index + 1,
      column: offset - lineStart + 1,
      highlight: { column: from - lineStart + 1, length: Math.max(1, Math.min(to, lineEnd) - from) },
      excerpt: {
        text: before + this.text.slice(first, last) + (last < lineEnd ? "…" : ""),
        start: before.length + from - first,
      },
    };
  }

  #lineIndex(offset: number): number {
    const starts = this.#lineStarts;
    while (!this.#exhausted && starts[starts.length - 1] <= offset) {
      const next = this.text.indexOf(this.#lineBreak, starts[starts.length - 1]) + 1;
      if (next === 0) this.#exhausted = true;
      else starts.push(next);
    }
    return lastAtMost(starts, offset);
  }
}
