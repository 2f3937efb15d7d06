import type { Finding, Place } from "../engine/finding.ts";
import type { Severity } from "../engine/rule.ts";
import { printable } from "../text/printable.ts";
import { count, number, shorten } from "../text/words.ts";
import { groupFindings, whereIs } from "./groups.ts";
import type { Paint, Style } from "./paint.ts";

export const GROUPS_SHOWN = 25;
const PLACES_SHOWN = 3;
const LONGEST_LINE = 600;
const STYLE: Record<Severity, Style> = { error: "red", warning: "yellow", note: "cyan" };

export function textFindings(findings: readonly Finding[], paint: Paint): string {
  const groups = groupFindings(findings);
  const blocks = groups.slice(0, GROUPS_SHOWN).map((group) => block(group, paint).join("\n"));
  const hidden = groups.slice(GROUPS_SHOWN).reduce((sum, group) => sum + group.length, 0);
  if (hidden > 0) blocks.push(`… and ${count(hidden, "more finding")}; --format json lists them all`);
  return blocks.map((text) => `${text}\n\n`).join("");
}

/** Whatever a target wrote, as one line of a length that a person can read. */
export function line(text: string): string {
  return printable(shorten(text, LONGEST_LINE));
}

function block(group: Finding[], paint: Paint): string[] {
  const [finding] = group;
  const { rule, severity, message, place } = finding;
  const margin = " ".repeat(Math.max(2, String(place?.line ?? 0).length));
  const times = group.length > 1 ? ` (${number(group.length)} times)` : "";
  const lines = [`${paint(STYLE[severity], `${severity}[${rule.id}]`)}: ${paint("bold", line(message))}${times}`];
  if (finding.document !== undefined) lines.push(`${margin}${paint("blue", "-->")} ${location(finding)}`);
  if (severity === "note") return lines;

  if (place?.excerpt.text) lines.push(...snippet(place, finding, margin, paint));
  const notes = notesOf(group);
  const width = Math.max(...notes.map(([name]) => name.length)) + 1;
  for (const [name, text] of notes) lines.push(`${margin} ${paint("blue", "=")} ${`${name}:`.padEnd(width)} ${text}`);
  return lines;
}

function location(finding: Finding): string {
  return line(whereIs(finding)) + (finding.pointer ? `  (${line(finding.pointer)})` : "");
}

function snippet(
  { line: lineNumber, excerpt, highlight }: Place,
  finding: Finding,
  margin: string,
  paint: Paint,
): string[] {
  const shown = (text: string): string => printable(text.replaceAll("\t", "    "));
  const indent = displayWidth(shown(excerpt.text.slice(0, excerpt.start)));
  const length = displayWidth(shown(excerpt.text.slice(excerpt.start, excerpt.start + highlight.length)));
  const underline = "^".repeat(Math.max(1, length)) + (finding.label ? ` ${line(finding.label)}` : "");
  const bar = paint("blue", "|");
  return [
    `${margin} ${bar}`,
    `${paint("blue", String(lineNumber).padStart(margin.length))} ${bar} ${shown(excerpt.text)}`,
    `${margin} ${bar} ${" ".repeat(indent)}${paint(STYLE[finding.severity], underline)}`,
    `${margin} ${bar}`,
  ];
}

/** Terminal cells: East Asian characters and emoji take two, combining marks none. */
function displayWidth(text: string): number {
  if (!/[^ -~]/.test(text)) return text.length;
  const wide = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60\u{1f300}-\u{3ffff}]/gu;
  return text.replace(/\p{Mn}/gu, "").replace(wide, "  ").length;
}

function notesOf(group: Finding[]): [name: string, text: string][] {
  const [{ rule, fix, repair, expected, actual, reproduce = [] }, ...others] = group;
  const notes: [string, string | undefined][] = [
    ["rule", reproduce.length > 0 ? rule.requirement : undefined],
    ["expected", expected && line(expected)],
    ["actual", actual && line(actual)],
    ["fix", fix && line(fix) + (repair ? "  (--fix does this)" : "")],
    ["why", rule.why],
    ["spec", rule.spec],
    // A shortened command would not run.
    ...reproduce.map((command): [string, string] => ["try", printable(shorten(command, 4 * LONGEST_LINE))]),
    ...others.slice(0, PLACES_SHOWN).map((other): [string, string] => ["also", location(other) || line(other.message)]),
    ["also", others.length > PLACES_SHOWN ? `${number(others.length - PLACES_SHOWN)} more` : undefined],
  ];
  return notes.filter((note): note is [string, string] => Boolean(note[1]));
}
