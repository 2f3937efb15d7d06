import type { Finding } from "../engine/finding.ts";
import type { TargetResult } from "../engine/result.ts";
import { LIMITS } from "../limits.ts";
import { printable } from "../text/printable.ts";
import { number, shorten } from "../text/phrases.ts";
import type { Sample } from "./finding_digest.ts";
import { groupFindings, whereIs } from "./groups.ts";
import { artifactInWords } from "./wording.ts";

/** What the reports that people read say about a finding, before any markup. */

const PLACES_SHOWN = 3;
const LONGEST_LINE = 600;

/** Whatever a target wrote, as one line of a length that a person can read. */
export function line(text: string): string {
  return printable(shorten(text, LONGEST_LINE));
}

export function shownGroups(
  findings: readonly Finding[],
  most: number = LIMITS.causesShown,
): { groups: Finding[][]; hidden: number } {
  const groups = groupFindings(findings).flatMap(withNotesApart);
  return { groups: groups.slice(0, most), hidden: groups.slice(most).reduce((sum, group) => sum + group.length, 0) };
}

/** A note shows nothing but its message, so a few that differ are each shown. */
function withNotesApart(group: Finding[]): Finding[][] {
  if (group[0].severity !== "note") return [group];
  const alike = Map.groupBy(group, ({ message }) => message);
  return alike.size <= 1 + PLACES_SHOWN ? [...alike.values()] : [group];
}

/** `total` is how many findings `group` stands for. */
export function timesInWords(group: readonly Finding[], total: number = group.length): string {
  if (total === 1) return "";
  const isRepeated = group.every(({ message }) => message === group[0].message);
  return isRepeated ? ` (${number(total)} times)` : ` (and ${number(total - 1)} more like it)`;
}

/** The few findings of a group that a report has room for. */
export function sampleOf(group: readonly Finding[]): Sample {
  // One whose message differs is kept, so that the sample does not pass for a plain repetition.
  const findings = group.slice(0, 1 + PLACES_SHOWN);
  const different = group.find(({ message }) => message !== group[0].message);
  if (different && !findings.includes(different)) findings[PLACES_SHOWN] = different;
  return { findings, total: group.length };
}

export function locationOf(finding: Finding): string {
  return line(whereIs(finding)) + (finding.pointer && finding.document ? `  (${line(finding.pointer)})` : "");
}

/** The source line around the fault: before it, the fault itself, and after it. */
export function excerptOf({ place }: Finding): [string, string, string] | undefined {
  if (!place?.excerpt.text) return undefined;
  const { excerpt: { text, start }, highlight: { length } } = place;
  const shown = (part: string): string => printable(part.replaceAll("\t", "    "));
  return [shown(text.slice(0, start)), shown(text.slice(start, start + length)), shown(text.slice(start + length))];
}

export function notesOf({ findings: group, total }: Sample): [name: string, text: string][] {
  const [{ rule, fix, repair, isSuggested, expected, actual, reproduce = [] }] = group;
  const flags = isSuggested ? "--fix --suggested" : "--fix";
  const unshown = total - group.length;
  const notes: [string, string | undefined][] = [
    ["entry", group[0].entry && line(artifactInWords(group[0]))],
    ["rule", expected && rule.requirement],
    ["expected", expected && line(expected)],
    ["actual", actual && line(actual)],
    ["fix", fix && line(fix) + (repair ? `  (${flags} does this)` : "")],
    ["why", rule.why],
    ["spec", rule.spec],
    // A shortened command would not run.
    ...reproduce.map((command): [string, string] => ["try", printable(shorten(command, 4 * LONGEST_LINE))]),
    ...group.slice(1).map((other): [string, string] => ["also", alsoLine(other, group[0])]),
    ["also", unshown > 0 ? `${number(unshown)} more` : undefined],
  ];
  return notes.filter((note): note is [string, string] => Boolean(note[1]));
}

function alsoLine(other: Finding, first: Finding): string {
  const location = locationOf(other);
  const message = !location || other.message !== first.message ? other.message : "";
  return [location, line(other.entry ?? ""), line(message)].filter(Boolean).join("  ");
}

/** The message with what a reader needs in order to act on it, for formats that have one text for each finding. */
export function linesOf({ message, entry, address, fix, expected, actual, reproduce = [] }: Finding): string[] {
  const notes = [
    entry && `entry: ${artifactInWords({ entry, address })}`,
    expected && `expected: ${expected}`,
    actual && `actual: ${actual}`,
    fix && `fix: ${fix}`,
  ];
  return [
    line(message),
    ...notes.flatMap((note) => note ? line(note) : []),
    ...reproduce.map((command) => printable(`try: ${command}`)),
  ];
}

/** Failing targets first, so that a report which is cut short keeps what matters. */
export function failingFirst(targets: readonly TargetResult[]): TargetResult[] {
  return targets.toSorted((a, b) => Number(b.verdict === "fail") - Number(a.verdict === "fail"));
}

/** For HTML and XML text and attribute values. */
export function escapeMarkup(text: string): string {
  return text.replace(
    /[&<>"']/g,
    (character) => ({ "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" })[character] ?? "&#39;",
  );
}
