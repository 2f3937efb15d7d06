import { FILE_HEADERS_ONLY, formatPatch, type StructuredPatchHunk } from "diff";
import type { TextEdit } from "../engine/finding.ts";

const CONTEXT = 3;

/** Whole lines of the original text, and what has become of them. */
interface Passage {
  before: string;
  after: string;
}

/**
 * The diff of a text, with its byte order mark, after some rounds of ordered edits. The edits say which lines changed:
 * searching for them would take time that grows with the square of their number.
 */
export function unifiedDiff(path: string, text: string, rounds: readonly (readonly TextEdit[])[]): string {
  const passages = rounds.reduce(edited, linesOf(text).map((line) => ({ before: line, after: line })));
  // The tab after a name tells patch where one with spaces ends.
  const header = path.includes(" ") ? " " : undefined;
  return formatPatch({
    oldFileName: `a/${path}`,
    newFileName: `b/${path}`,
    oldHeader: header,
    newHeader: header,
    hunks: hunksOf(passages.flatMap(markedLines)),
  }, FILE_HEADERS_ONLY);
}

function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** An edit that reaches past the end of a passage joins it to the next. */
function edited(passages: Passage[], edits: readonly TextEdit[]): Passage[] {
  const text = passages.map(({ after }) => after).join("");
  const shift = text.startsWith("\ufeff") ? 1 : 0;
  const result: Passage[] = [];
  let open = { before: "", after: "" };
  let end = 0;
  let copied = 0;
  let next = 0;
  for (const [index, passage] of passages.entries()) {
    const isLast = index === passages.length - 1;
    open.before += passage.before;
    end += passage.after.length;
    let isJoined = copied >= end;
    for (; next < edits.length && (isLast || edits[next].start + shift < end); next++) {
      open.after += text.slice(copied, edits[next].start + shift) + edits[next].text;
      copied = edits[next].end + shift;
      isJoined = copied >= end;
    }
    if (isJoined && !isLast) continue;
    result.push({ before: open.before, after: open.after + text.slice(copied, end) });
    open = { before: "", after: "" };
    copied = end;
  }
  return result;
}

function markedLines({ before, after }: Passage): string[] {
  const removed = linesOf(before);
  const added = linesOf(after);
  const kept: string[] = [];
  while (removed.length > 0 && removed.at(-1) === added.at(-1)) {
    kept.push(` ${removed.pop()}`);
    added.pop();
  }
  let start = 0;
  while (start < removed.length && removed[start] === added[start]) start++;
  return [
    ...removed.slice(0, start).map((line) => ` ${line}`),
    ...removed.slice(start).map((line) => `-${line}`),
    ...added.slice(start).map((line) => `+${line}`),
    ...kept.reverse(),
  ];
}

function hunksOf(lines: string[]): StructuredPatchHunk[] {
  const isShown = new Uint8Array(lines.length);
  lines.forEach((line, at) => line[0] !== " " && isShown.fill(1, Math.max(0, at - CONTEXT), at + CONTEXT + 1));
  const hunks: StructuredPatchHunk[] = [];
  let oldStart = 1;
  let newStart = 1;
  for (const [at, line] of lines.entries()) {
    const inOld = Number(line[0] !== "+");
    const inNew = Number(line[0] !== "-");
    if (isShown[at]) {
      if (!isShown[at - 1]) hunks.push({ oldStart, oldLines: 0, newStart, newLines: 0, lines: [] });
      const hunk = hunks.at(-1)!;
      hunk.oldLines += inOld;
      hunk.newLines += inNew;
      hunk.lines.push(...line.endsWith("\n") ? [line.slice(0, -1)] : [line, "\\ No newline at end of file"]);
    }
    oldStart += inOld;
    newStart += inNew;
  }
  return hunks;
}
