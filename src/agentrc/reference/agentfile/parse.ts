import { nearest } from "../../../text/near_miss.ts";
import { quote } from "../../../text/phrases.ts";
import type { TreeNode } from "../../protocol.ts";
import { isKeyword, type Keyword, KEYWORDS } from "./grammar.ts";
import { type AgentfileProblem, rangeFrom } from "./problem.ts";
import { READING } from "./reading_rules.ts";

export interface Directive extends TreeNode {
  keyword: Keyword;
  /** Where the keyword starts, then each argument. */
  offsets: number[];
  bodyOffset?: number;
}

export interface Parsed {
  directives: Directive[];
  problems: AgentfileProblem[];
  comments: { text: string; offset: number }[];
}

interface Line {
  text: string;
  offset: number;
  number: number;
}

const LATER_KEYWORDS = new Set(["IDENTITY", "CAPABILITY", "COPY", "ADD"]);
const INTERIM_MARKER = /^#\s*syntax=agentrc\.io\/agentfile/;
const INVISIBLE = /(?![ \t])[\p{C}\p{Z}]/u;

function* linesOf(text: string): Generator<Line> {
  let offset = 0;
  for (const [index, line] of text.split("\n").entries()) {
    yield { text: line.endsWith("\r") ? line.slice(0, -1) : line, offset, number: index + 1 };
    offset += line.length + 1;
  }
}

/** Splits an Agentfile into directives. It goes on after a fault, except in a file of a later draft. */
export function parseAgentfile(text: string): Parsed {
  const parsed: Parsed = { directives: [], problems: [], comments: [] };
  const lines = linesOf(text);
  for (let next = lines.next(); !next.done; next = lines.next()) {
    const line = next.value;
    const commentAt = line.text.search(/(?<=^|[ \t])#/);
    const code = commentAt < 0 ? line.text : line.text.slice(0, commentAt);
    const tokens = [...code.matchAll(/[^ \t]+/g)];
    const [keyword, ...args] = tokens.map(([token]) => token);
    const offsets = tokens.map(({ index }) => line.offset + index);
    if (keyword === undefined ? INTERIM_MARKER.test(line.text.trim()) : isLaterDraft(keyword, args)) {
      return { directives: [], comments: [], problems: [laterDraft(offsets[0] ?? line.offset, keyword)] };
    }
    // Shown as text, a lone carriage return looks like a line break, and would hide a directive in a comment.
    const invisibleAt = line.text.includes("\r") ? line.text.indexOf("\r") : code.search(INVISIBLE);
    if (invisibleAt >= 0) parsed.problems.push(invisible(line, invisibleAt));
    else if (keyword === undefined) {
      if (commentAt >= 0) parsed.comments.push({ text: line.text.trim(), offset: line.offset + commentAt });
    } else if (!isKeyword(keyword)) parsed.problems.push(unknown(keyword, offsets[0]));
    else {
      const directive: Directive = { keyword, arguments: args, line: line.number, offsets };
      const problem = opensBlock(directive) ? readBlock(directive, lines, text) : undefined;
      if (problem) parsed.problems.push(problem);
      else parsed.directives.push(directive);
    }
  }
  return parsed;
}

function isLaterDraft(keyword: string, args: string[]): boolean {
  if (keyword === "SOP") return args.length > 1 || (args[0]?.startsWith("<<") ?? false);
  return LATER_KEYWORDS.has(keyword) ||
    (keyword === "POLICY" && args.length > 1 && !/^(permit|forbid)\b/.test(args[0]));
}

export function isSopReference(argument: string): boolean {
  return /\/|\.[A-Za-z0-9]+$/.test(argument);
}

function opensBlock({ keyword, arguments: args }: Directive): boolean {
  return keyword === "POLICY" || (keyword === "SOP" && args.length === 1 && !isSopReference(args[0]));
}

function readBlock(directive: Directive, lines: Iterator<Line>, text: string): AgentfileProblem | undefined {
  let nearEnd: Line | undefined;
  for (let next = lines.next(); !next.done; next = lines.next()) {
    const line = next.value;
    directive.bodyOffset ??= line.offset;
    if (/^[ \t]*END[ \t]*$/.test(line.text)) {
      directive.body = text.slice(directive.bodyOffset, line.offset);
      return undefined;
    }
    if (/^\s*END\b/i.test(line.text)) nearEnd ??= line;
  }
  const { keyword, offsets: [offset] } = directive;
  const fix = nearEnd ? `line ${nearEnd.number} must hold only END, in upper case` : "add a line that holds only END";
  return {
    rule: READING.syntax,
    message: `this ${keyword} block is never closed`,
    range: rangeFrom(offset, keyword.length),
    fix,
  };
}

function laterDraft(offset: number, keyword = "#"): AgentfileProblem {
  const message =
    "this file is in the Dockerfile-shaped format of agentrc draft.5 or later; ard-check implements draft.4";
  const fix = "check it with a tool for its own draft, or rewrite it for draft.4: AGENT in place of IDENTITY, " +
    'no COPY or ADD, and Cedar between POLICY and END; "ard-check explain agentfile-draft" shows an example';
  return { rule: READING.draft, message, fix, range: rangeFrom(offset, keyword.length), hidesLine: true };
}

function invisible(line: Line, at: number): AgentfileProblem {
  const point = line.text.codePointAt(at)!.toString(16).toUpperCase().padStart(4, "0");
  const fix = point === "000D" ? "save the file with LF or CRLF line ends" : "delete it, or replace it with a space";
  return {
    rule: READING.syntax,
    message: `the invisible character U+${point} cannot stand here`,
    range: rangeFrom(line.offset + at, 1),
    fix,
    hidesLine: true,
  };
}

function unknown(word: string, offset: number): AgentfileProblem {
  if (word === "END") {
    return { rule: READING.syntax, message: "this END closes no block", range: rangeFrom(offset, 3), fix: "delete it" };
  }
  const meant = nearest(word, KEYWORDS, word.length > 4 ? 2 : 1) ?? (word === "SECRET" ? "CRED" : undefined);
  // Anything but a plain word may be a secret that was pasted on a line of its own.
  const isPlain = /^[A-Z][A-Z_-]{0,30}$/.test(word) || meant !== undefined;
  return {
    rule: READING.unknown,
    message: isPlain ? `${quote(word)} is not a directive` : "this line does not start with a directive",
    range: rangeFrom(offset, isPlain ? word.length : 0),
    fix: meant ?? "delete the line, or start it with # to make it a comment",
    hidesLine: true,
  };
}
