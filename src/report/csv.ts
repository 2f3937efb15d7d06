import type { ListedEntry } from "../engine/inventory.ts";
import type { Report, TargetResult } from "../engine/result.ts";
import { printable } from "../text/printable.ts";
import { targetHeadline } from "./headline.ts";
import { reasonOf } from "./worst_fault.ts";

// No pointer: it would change every row after an entry that is added.
const ENTRY_COLUMNS = [
  "identifier",
  "displayName",
  "type",
  "version",
  "url",
  "state",
  "verified",
  "notVerified",
  "document",
] as const satisfies (keyof ListedEntry)[];
// No counts, for the same reason.
const TARGET_COLUMNS = ["result", "reason", "reasonSeverity", "reasonRule"];
const HEADINGS = ["target", "standing", ...ENTRY_COLUMNS, ...TARGET_COLUMNS];

// Without it, Excel does not read the file as UTF-8.
const BYTE_ORDER_MARK = "\ufeff";
// Excel spills a cell of more than 32,767 characters into a new row, and each character may become six.
const LONGEST_CELL = 5000;

// A spreadsheet in some locales starts a cell after any semicolon, whatever the quotes.
const BEFORE_FORMULA = /(?<=^|;)(?=[\s"]*[-=+@＝＋－＠﹦﹢﹣﹫−])/g;
const NUMBER_OR_DATE = /^\s*(?:(?:\d+[.,]?|[.,]\d|\d+[.,]\d+)(?:e[-+]?\d+)?%?|\d+(?:[-/:]\d+){1,2})\s*$/i;
const BOOLEAN = /^\s*(?:true|false)\s*$/i;
const SMALL_INTEGER = /^[1-9]\d{0,10}$/;
// What most cells hold, and no step below changes: nothing, or ASCII from a letter on, without a quote, # or semicolon.
const PLAIN = /^(?:(?!true|false)[a-z][ !$-:<-~]*)?$/i;

/** An apostrophe keeps a spreadsheet from running a formula, and from reading the version 1.10 as the number 1.1. */
function cell(written = ""): string {
  if (written.length <= LONGEST_CELL && PLAIN.test(written)) return `"${written}"`;
  const text = printable(written.length > LONGEST_CELL ? `${written.slice(0, LONGEST_CELL)}…` : written);
  const wouldChange = BOOLEAN.test(text) || (NUMBER_OR_DATE.test(text) && !SMALL_INTEGER.test(text));
  const inert = wouldChange ? `'${text}` : text.replace(BEFORE_FORMULA, "'");
  return `"${inert.replaceAll('"', '""')}"`;
}

function line(cells: readonly (string | undefined)[]): string {
  return `${cells.map(cell).join(",")}\r\n`;
}

function entryCells(entry: Partial<Record<keyof ListedEntry, string>>): (string | undefined)[] {
  return ENTRY_COLUMNS.map((column) => entry[column]);
}

/** A target that the list names twice, say for two owners, has both values. */
function listCell({ listCells = [] }: TargetResult, heading: string): string {
  const values = listCells.filter(([each, value]) => each === heading && value).map(([, value]) => value);
  return [...new Set(values)].sort().join(", ");
}

function rowsOf(result: TargetResult, listHeadings: readonly string[]): string[] {
  const { target, standing, entries = [] } = result;
  const reason = reasonOf(result);
  const listed = listHeadings.map((heading) => listCell(result, heading));
  const ending = [targetHeadline(result).title, reason?.words, reason?.severity, reason?.rule.id, ...listed];
  return (entries.length > 0 ? entries : [{}]).map((entry) =>
    line([target, standing, ...entryCells(entry), ...ending])
  );
}

/** Programs find a column by its heading, so none of the list's may repeat one. */
function headingLine(listHeadings: readonly string[]): string {
  const taken = new Set(HEADINGS.map((heading) => heading.toLowerCase()));
  const distinct = listHeadings.map((heading) => {
    while (taken.has(heading.toLowerCase())) heading += " (list)";
    taken.add(heading.toLowerCase());
    return heading;
  });
  return `${[...HEADINGS, ...distinct.map(cell)].join(",")}\r\n`;
}

/** Sorted, and without a time, so that two sweeps differ only where their targets do. */
export function* csvReport({ targets, incomplete }: Report): Generator<string> {
  const listHeadings = [...new Set(targets.flatMap(({ listCells = [] }) => listCells.map(([heading]) => heading)))];
  yield BYTE_ORDER_MARK + headingLine(listHeadings);
  yield* targets.flatMap((result) => rowsOf(result, listHeadings)).sort();
  if (!incomplete) return;
  const notVerified = `the run was interrupted after ${incomplete.checked} of ${incomplete.of} targets`;
  const blanks = [...TARGET_COLUMNS, ...listHeadings].map(() => "");
  yield line(["(incomplete)", "not-verified", ...entryCells({ notVerified }), ...blanks]);
}
