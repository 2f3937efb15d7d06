import type { Finding } from "../../engine/finding.ts";
import type { TargetResult } from "../../engine/result.ts";
import { count, number } from "../../text/phrases.ts";
import { groupFindings } from "../groups.ts";
import { firstSentence } from "../wording.ts";
import { type EntryNamer, entryNamer } from "./entry_names.ts";
import { evidence, PLACES_SHOWN } from "./evidence.ts";
import { aside, badge, code, folded, name, pastLimit, terms, text } from "./markup.ts";
import { entryName, gravityOf, inFront, SEVERITY_LABELS } from "./plain_names.ts";

/** A rule that is broken in more ways than this is shown as one fault. */
const CAUSES_APART = 3;

const NAMES_IN_FRONT = 6;

function hidesOthers([{ rule, blocks }]: Finding[]): number {
  return Number(Boolean(rule.precondition || rule.blocks || blocks));
}

/** Errors before warnings; then what keeps other checks from running; then what occurs most often. */
export function inFixingOrder(findings: readonly Finding[]): Finding[][] {
  const graded = findings.map((finding) => finding.isLowered ? { ...finding, severity: gravityOf(finding) } : finding);
  const byRule = Map.groupBy(groupFindings(graded), ([{ rule, severity }]) => `${rule.id} ${severity}`);
  const faults = [...byRule.values()].flatMap((causes) => causes.length > CAUSES_APART ? [causes.flat()] : causes);
  const bySeverity = Map.groupBy(faults, ([{ severity }]) => severity);
  return [...bySeverity.values()].flatMap((groups) =>
    groups.sort((a, b) => hidesOthers(b) - hidesOthers(a) || b.length - a.length)
  );
}

/** What is wrong, in the first sentence of the finding's message. The evidence has the whole of it. */
export function faultInWords(finding: Finding, { reworded }: EntryNamer): string {
  return firstSentence(reworded(finding, finding.message));
}

function affected(group: Finding[], { entryOf }: EntryNamer): string {
  const entries = [...new Set(group.flatMap((finding) => entryOf(finding) ?? finding.entry ?? []))];
  const names = entries.slice(0, PLACES_SHOWN).map((each) => name(typeof each === "string" ? each : entryName(each)));
  if (names.length <= NAMES_IN_FRONT + 1) return names.join(", ");
  const others = names.slice(NAMES_IN_FRONT).join(", ") + pastLimit(entries.length, PLACES_SHOWN, "entries");
  return names.slice(0, NAMES_IN_FRONT).join(", ") +
    folded(`and ${number(entries.length - NAMES_IN_FRONT)} more`, others);
}

function whatToDo(group: Finding[], { reworded }: EntryNamer): string {
  const [first] = group;
  const { fix, rule, repair, isSuggested, severity } = first;
  if (!fix) return severity === "note" ? "" : `Meet this requirement: ${text(rule.requirement)}`;
  const advice = reworded(first, fix);
  const remarks = [
    group.some((other) => other.fix !== fix) && "That is for the first place; the evidence has the fix for each.",
    repair && `Running <code>ard-check check --fix${isSuggested ? " --suggested" : ""}</code> does this.`,
  ];
  // Many fixes are just the value to write.
  return (/^["[{]/.test(fix) ? `Write ${code(advice)}` : text(inFront(advice))) +
    aside(remarks.filter(Boolean).join(" "));
}

function faultItem(group: Finding[], namer: EntryNamer, level: number): string {
  const [first] = group;
  const [tone, label] = SEVERITY_LABELS[first.severity];
  const heading = inFront(faultInWords(first, namer));
  const isVaried = group.some(({ message }) => message !== first.message);
  const places = group.length > 1
    ? ` <span class="soft">${count(group.length, "place")}${isVaried ? ", such as" : ""}</span>`
    : "";
  return `<li class="fault ${tone}"><p>${badge(tone, label)}${places}</p>` +
    `<h${level}>${text(heading)}</h${level}>` +
    terms([
      ["Affects", affected(group, namer)],
      ["What to do", whatToDo(group, namer)],
      ["Why", text(first.rule.why)],
    ]) + folded("Technical evidence", evidence(group, namer)) + "</li>\n";
}

function faultList(groups: Finding[][], namer: EntryNamer, level: number): string {
  return `<ol class="faults">${groups.map((group) => faultItem(group, namer, level)).join("")}</ol>`;
}

export function faultsOf(result: TargetResult, level: number): string {
  const namer = entryNamer(result);
  const groups = inFixingOrder(result.findings);
  const faults = groups.filter(([{ severity }]) => severity !== "note");
  const notes = groups.slice(faults.length);
  const setAside = [...Map.groupBy(result.suppressed, ({ suppression }) => suppression)].map(([how, findings]) => {
    const title = `${count(findings.length, "finding")} ${
      how === "ignored" ? "ignored on request" : "in the baseline"
    }`;
    return folded(`${title}, and not fixed`, faultList(inFixingOrder(findings), namer, level));
  });
  return [
    faults.length > 0
      ? faultList(faults, namer, level)
      : `<p>The checks that ran found nothing ${setAside.length > 0 ? "else " : ""}to fix.</p>`,
    ...setAside,
    notes.length > 0 ? folded(`${count(notes.length, "note")}, for information`, faultList(notes, namer, level)) : "",
  ].join("");
}
