import type { Problem } from "../../document/document.ts";
import { REMOVE_BOM } from "../../document/edits.ts";
import type { TextProblem } from "../../io/decode.ts";
import { quote } from "../../text/phrases.ts";
import { skillFrontMatter } from "./rules.ts";

export const OPENING = /^---[ \t]*(?:\r\n?|\n|$)/;
/** Installers stop at three hyphens, whatever follows them on the line. */
export const CLOSING = /(?<=^|[\r\n])---/;

const CHARACTERS_SEARCHED = 8192;
const FIELD_LINE = /^(?:name|description):/m;
const LATER_FRONT_MATTER = /---[ \t]*[\r\n]+(?:[\w #-].*[\r\n]+){0,50}?(?:name|description):/;

export interface FormProblem extends Problem {
  /** The skills installer finds no skill in the file. */
  isSkipped?: boolean;
}

export type RepairableProblem = TextProblem & Pick<Problem, "repair" | "isSuggested">;

/** What makes some installers miss front matter that can be read. Its closing line is at `closing`. */
export function* fenceProblems(text: string, closing: number, hasBom: boolean): Generator<FormProblem> {
  const atOpening = { rule: skillFrontMatter, severity: "warning", range: [0, 3] } satisfies Partial<Problem>;
  if (hasBom) {
    yield {
      ...atOpening,
      message: "a byte order mark comes before the front matter, which gh and the reference validator reject",
      cause: "a byte order mark comes before the front matter, so some agents will not find it",
      fix: "save the file as UTF-8 without a byte order mark",
      repair: [REMOVE_BOM],
    };
  }
  const padding = /^---([ \t]*)/.exec(text)![1];
  const fix = "delete it, so that the first line is only ---";
  const repair = [{ start: 3, end: 3 + padding.length, text: "" }];
  if (padding.includes("\t")) {
    const message = "a tab follows the opening ---, so installers cannot read the skill";
    yield { ...atOpening, severity: "error", message, fix, repair };
  } else if (padding) {
    yield {
      ...atOpening,
      message: 'a space follows the opening ---, so the "skills" installer skips the skill',
      isSkipped: true,
      fix,
      repair,
    };
  }
  if (text[closing - 1] === "\r") {
    const message = 'the lines end in a bare carriage return, so gh and the "skills" installer find no front matter';
    yield { ...atOpening, message, isSkipped: true, fix: "save the file with LF or CRLF line endings" };
  }
  const [rest] = text.slice(closing + 3).split(/[\r\n]/, 1);
  if (rest.trim() !== "") {
    const message =
      "text follows the closing --- on its line, and installers take it for the start of the instructions";
    yield { ...atOpening, range: [closing, closing + 3], message, fix: "leave only --- on that line" };
  }
}

/** Why a text does not start with front matter. */
export function missingOpening(whole: string): RepairableProblem {
  const text = whole.slice(0, CHARACTERS_SEARCHED);
  const blank = whole.length - whole.trimStart().length;
  if (whole.startsWith("```", blank)) {
    const message = "the file starts with a Markdown code fence, not with front matter";
    return { message, fix: "delete the fence, so that the first line is ---", offset: blank, length: 3 };
  }
  const [firstLine] = text.trimStart().split(/[\r\n]/, 1);
  const hasFields = FIELD_LINE.test(text);
  const isMistyped = /^(?:[-\u2010-\u2015\u2212]{2}|[\u2013\u2014]|\+{3}|\\-)/.test(firstLine) &&
    !OPENING.test(firstLine);
  if (isMistyped && hasFields) {
    const message = `the front matter opens with ${quote(firstLine)}, not with three hyphens alone`;
    return { message, fix: "write a line of only --- before the fields, and another after them", offset: blank };
  }
  const opening = OPENING.test(whole.slice(blank)) ? blank : text.search(LATER_FRONT_MATTER);
  if (opening > 0 && !FIELD_LINE.test(text.slice(0, opening))) {
    const before = whole.slice(0, opening);
    const message = `${describe(before)} comes before the front matter, which must be at the very start`;
    const fix = /[^\s\p{Cf}]/u.test(before)
      ? "move it below the closing ---, or delete it"
      : "delete everything before the first ---";
    const repair = opening === blank ? [{ start: 0, end: blank, text: "" }] : undefined;
    return { message, fix, offset: opening, length: 3, repair };
  }
  if (hasFields && /^[\w-]+: /.test(firstLine)) {
    const fix = "put a line of only --- before the fields, and have another after them";
    return { message: "the front matter has no opening ---", fix, offset: 0 };
  }
  const fix = 'start the file with four lines: "---", "name: …", "description: …" and "---"';
  return { message: "the skill has no front matter", fix, offset: 0 };
}

function describe(before: string): string {
  if (/^\s+$/.test(before) && !before.includes("\ufeff")) return "white space";
  if (/^[\s\p{Cf}]+$/u.test(before)) return "an invisible character";
  if (before.startsWith("\u00ef\u00bb\u00bf")) return "a garbled byte order mark";
  if (before.trimStart().startsWith("<!--")) return "a comment";
  return /^\s*#+ /.test(before) ? "a heading" : "other text";
}
