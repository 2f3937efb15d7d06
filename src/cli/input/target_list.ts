import { statIfThere } from "../../io/files.ts";
import { looksLikeUrl } from "../../io/http/url.ts";
import { UsageError } from "../usage/command.ts";
import { cellsBeside, distinctHeadings, type ListCell } from "./list_cells.ts";

// No message here quotes the list: any part of a line may be a token.

export interface ListedTarget {
  target: string;
  /** The rest of its row. */
  cells: ListCell[];
}

interface Row {
  line: number;
  cells: string[];
}

/** The rarer in ordinary text, the earlier. */
const SEPARATORS = ["\t", ";", "|", ",", " "];
const HEADING = /^(target|url|domain|host|(web)?site|origin|registry|publisher|manifest)(s|name|url)?$/;
const DOMAIN = /^([\p{L}\p{N}_-]+\.)+\p{L}[\p{L}\p{N}-]+\.?$/u;
const OTHER_HOST = /^(localhost|\d+(\.\d+){3}|\[[\da-f:.]+\])$/i;
const SPREADSHEET_ERROR = /^#(N\/A|[A-Z/0]+[!?])/;
const NAME_THE_COLUMN = 'put "target" above the column to check, in a header row';

/** The targets in a list with one a line, or in a table with one column of them. */
export async function targetsIn(text: string, path: string): Promise<ListedTarget[]> {
  const refusal = (cause: string): UsageError => new UsageError(`--targets: in ${path}, ${cause}.`);
  // Excel reads, and some programs write, a first line that names the separator.
  const lines = withCommentsBlanked(text.replace(/^sep=.(?=[\r\n])/, "").split(/\r\n?|\n/));
  const separator = separatorOf(lines.map(withoutComment).filter(Boolean));
  const labelled = lines.findIndex((line) => line.trim().startsWith("#") && isRowOfTable(line.trim()));
  if (labelled >= 0 && (separator === undefined || lines.some(isBareAddress))) {
    const advice = 'keep only the target, or start the line with "# " to leave it out';
    throw refusal(`line ${labelled + 1} could be a comment or a target after a label; ${advice}`);
  }
  const allRows = separator === undefined
    ? lines.map((line, index) => ({ line: index + 1, cells: [withoutComment(line).replace(/^"([^"]*)"$/, "$1")] }))
    : await tableRows(lines, separator, refusal);
  const rows = allRows.filter(({ cells }) => cells.some(Boolean));
  const header = headerOf(rows);
  const body = header ? rows.slice(rows.indexOf(header) + 1) : rows;
  if (body.length === 0) return [];
  const column = separator === undefined ? 0 : targetColumn(header, body, refusal);
  const width = (header ?? body[0]).cells.length;
  const widest = (header ? [header, ...body] : body).reduce(
    (most, { cells }) => Math.max(most, cells.findLastIndex(Boolean) + 1),
    0,
  );
  const headings = distinctHeadings(header?.cells ?? [], widest);

  return body.map(({ line, cells }) => {
    const target = withoutComment(cells[column] ?? "");
    if (column > 0 && cells.length !== width) {
      throw refusal(`line ${line} has ${cells.length} columns, not ${width}; quote any value that holds the separator`);
    }
    if (hidesAnotherHost(target) && !statIfThere(target)) {
      throw refusal(`line ${line} has an e-mail address or several columns in place of a target; keep only the target`);
    }
    if (separator !== undefined && !isTarget(target)) {
      const advice = header || line > body[0].line ? "correct or remove the line" : NAME_THE_COLUMN;
      throw refusal(`line ${line} has no domain, URL or path in column ${column + 1}; ${advice}`);
    }
    return { target, cells: cellsBeside(column, cells, headings) };
  });
}

function isBareAddress(line: string): boolean {
  const text = withoutComment(line);
  return !/[\t;|, ]/.test(text) && isRemote(text);
}

function withCommentsBlanked(lines: string[]): string[] {
  const isComment = (line: string): boolean =>
    line.startsWith("#") && !SPREADSHEET_ERROR.test(line) && !isRowOfTable(line);
  return lines.map((line) => isComment(line.trim()) ? "" : line);
}

/** Whether the # at a line's start belongs to a label, such as #101 or #ops, that comes before a target or heading. */
function isRowOfTable(line: string): boolean {
  const hasSpacedColumns = /^#\d+ /.test(line) && !/[\t;|,]/.test(line);
  const [label, ...rest] = line.slice(1).split(hasSpacedColumns ? " " : /[\t;|,]/);
  if (label.startsWith(" ") || isTarget(label.trim())) return false;
  const cells = rest.map((cell) => withoutComment(cell).replaceAll('"', ""));
  return cells.some((cell) => isTarget(cell) || (label === "" && HEADING.test(headingOf(cell))));
}

function withoutComment(text: string): string {
  return text.trim().replace(/\s#.*/, "").trimEnd();
}

/** The one that divides the most lines, if it divides more than half of them. */
function separatorOf(lines: string[]): string | undefined {
  const divisible = lines.filter((line) => /[\t;|, ]/.test(line) && !isOneTarget(line));
  const counts = SEPARATORS.map((separator) => divisible.filter((line) => line.includes(separator)).length);
  const most = Math.max(...counts.slice(0, -1));
  if (most * 2 > lines.length) return SEPARATORS[counts.indexOf(most)];
  // Paths have spaces too, so a space divides only lines that hold an address.
  const spaced = divisible.filter((line) => line.split(" ").some((word) => isRemote(word) && !word.endsWith(".json")));
  return Math.min(spaced.length, counts.at(-1)!) * 2 > lines.length ? " " : undefined;
}

/** A file with a separator in its name, or a URL with one in its query or in a folder of its path. */
function isOneTarget(line: string): boolean {
  const [first, ...rest] = line.split(/[;|,]/);
  const continuesUrl = first.includes("?") || (/[^/]\/[^/]/.test(first) && /[/=]/.test(rest.at(-1) ?? ""));
  if (isRemote(first) && continuesUrl && !/\s/.test(line) && !/@|:\/\//.test(rest.join())) return true;
  return statIfThere(line) !== undefined;
}

async function tableRows(lines: string[], delimiter: string, refusal: (cause: string) => Error): Promise<Row[]> {
  // The library needs a global Buffer, which Deno 1 lacks.
  Object.assign(globalThis, { Buffer: (await import("node:buffer")).Buffer });
  const { CsvError, parse } = await import("csv-parse/sync");
  const tidied = delimiter === " " ? lines.map((line) => withoutComment(line).replace(/\s+/g, " ")) : lines;
  const rows: Row[] = [];
  try {
    parse(tidied.join("\n"), {
      delimiter,
      relax_column_count: true,
      relax_quotes: true,
      trim: delimiter !== " " && delimiter !== "\t",
      on_record(cells: string[], context: { lines: number }): null {
        rows.push({ line: context.lines, cells: cells.map((cell) => cell.trim()) });
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw refusal(`a quotation mark on line ${(rows.at(-1)?.line ?? 0) + 1} is not closed at the end of its value`);
  }
  return rows;
}

function headingOf(cell: string): string {
  return cell.toLowerCase().replace(/[\s_-]/g, "");
}

/** Whether these are headings, even if a folder happens to have the name of one, such as "id" or "target". */
function isRowOfHeadings(cells: string[]): boolean {
  const isHeading = (cell: string): boolean => cell === "target" || (HEADING.test(headingOf(cell)) && !isLocal(cell));
  return cells.length > 1 && cells.some(isHeading) && !cells.some((cell) => /[./\\:]/.test(cell) && isTarget(cell));
}

/** The last row with a heading above the first target. Rows above it are a title. */
function headerOf(rows: Row[]): Row | undefined {
  // Only the first row with a heading is given that benefit, so that no later row is lost.
  const first = rows.find(({ cells }) => cells.some((cell) => HEADING.test(headingOf(cell))));
  const firstTarget = rows.findIndex((row) =>
    row.cells.some(isTarget) && !(row === first && isRowOfHeadings(row.cells))
  );
  const above = firstTarget < 0 ? rows : rows.slice(0, firstTarget);
  const header = above.findLast(({ cells }) => cells.some((cell) => HEADING.test(headingOf(cell))));
  if (header?.cells.length !== 1) return header;
  // In a list of folders, "site" is one that has not been built, and must not vanish from the run.
  const hasPaths = rows.some(({ cells: [cell] }) => isLocal(cell));
  const isTitled = above.slice(0, above.indexOf(header)).every(({ cells: [cell] }) => /\s/.test(cell));
  return !hasPaths && isTitled ? header : undefined;
}

function targetColumn(header: Row | undefined, body: Row[], refusal: (cause: string) => Error): number {
  const headings = header?.cells.map(headingOf) ?? [];
  const pattern = headings.includes("target") ? /^target$/ : HEADING;
  const found = header
    ? headings.flatMap((heading, column) => pattern.test(heading) ? [column] : [])
    : body.flatMap(({ cells }) => cells.flatMap((cell, column) => isTarget(withoutComment(cell)) ? [column] : []));
  const columns = [...new Set(found)].sort((a, b) => a - b);
  if (columns.length === 1) return columns[0];
  if (columns.length === 0) throw refusal("no column holds domains, URLs or paths");
  const numbers = columns.map((column) => column + 1).join(" and ");
  throw refusal(`columns ${numbers} could each hold the targets; ${NAME_THE_COLUMN}`);
}

/** What stands between the scheme and the path. */
function authorityOf(text: string): string {
  return text.replace(/^[a-z][a-z0-9+.-]+:\/\//i, "").split(/[/?#]/)[0];
}

/** As a URL, `a.example,bob@b.example` is a user of b.example, and so is a bare e-mail address. */
function hidesAnotherHost(text: string): boolean {
  const authority = authorityOf(text);
  const user = authority.slice(0, Math.max(authority.lastIndexOf("@"), 0));
  if (user === "") return authority.startsWith("@");
  return /[\s,;|"<]|^mailto:/i.test(user) || !(looksLikeUrl(text) || user.includes(":"));
}

function isRemote(text: string): boolean {
  if (/\s/.test(text) || hidesAnotherHost(text)) return false;
  const host = authorityOf(text).replace(/^.*@|:\d+$/g, "");
  return looksLikeUrl(text) || DOMAIN.test(host) || OTHER_HOST.test(host);
}

function isLocal(text: string): boolean {
  return /^(\.{0,2}|[a-z]:)[/\\]/i.test(text) || (!looksLikeUrl(text) && statIfThere(text) !== undefined);
}

function isTarget(text: string): boolean {
  return isRemote(text) || isLocal(text) || /^[^@]*\.json$/.test(text);
}
