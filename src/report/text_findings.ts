import type { Finding } from "../engine/finding.ts";
import type { Severity } from "../engine/rule.ts";
import { printable } from "../text/printable.ts";
import { count } from "../text/phrases.ts";
import type { Sample } from "./finding_digest.ts";
import { whereIs } from "./groups.ts";
import type { Paint, Style } from "./paint.ts";
import { excerptOf, line, locationOf, notesOf, sampleOf, shownGroups, timesInWords } from "./presentation.ts";
import { artifactInWords } from "./wording.ts";

const STYLE: Record<Severity, Style> = { error: "red", warning: "yellow", note: "cyan" };

const LEFT_OUT_OF_BRIEF = ["rule", "why", "spec", "try"];

export function textFindings(findings: readonly Finding[], paint: Paint): string {
  const { groups, hidden } = shownGroups(findings);
  const rest = hidden > 0 ? `… and ${count(hidden, "more finding")}; --format json lists them all\n\n` : "";
  return errorsLast(groups.map(sampleOf), paint, false) + rest;
}

/** For a large run, where only errors are shown in full. */
export function textSamples(samples: readonly Sample[], paint: Paint): string {
  return errorsLast(samples, paint, true);
}

/** The end of the output is what stays on the screen. */
function errorsLast(samples: readonly Sample[], paint: Paint, hasBriefWarnings: boolean): string {
  const having = (wanted: Severity): Sample[] => samples.filter(({ findings }) => findings[0].severity === wanted);
  const notes = having("note").map((sample) => noteLines(sample, paint)).join("");
  const blocks = [
    ...having("warning").map((sample) => block(sample, paint, hasBriefWarnings)),
    ...having("error").map((sample) => block(sample, paint, false)),
  ].map((lines) => `${lines.join("\n")}\n\n`).join("");
  return [notes, blocks].filter(Boolean).join("\n");
}

function noteLines({ findings, total }: Sample, paint: Paint): string {
  const [finding] = findings;
  const where = line(finding.entry ? artifactInWords(finding) : whereIs(finding));
  const lines = [
    `note[${finding.rule.id}]: ${line(finding.message)}${timesInWords(findings, total)}${where && `  ${where}`}`,
    ...finding.fix ? [`   = fix: ${line(finding.fix)}`] : [],
  ];
  return lines.map((text) => `${paint("dim", text)}\n`).join("");
}

function block(sample: Sample, paint: Paint, isBrief: boolean): string[] {
  const [finding] = sample.findings;
  const { rule, severity, message, place } = finding;
  const margin = " ".repeat(Math.max(2, String(place?.line ?? 0).length));
  const times = timesInWords(sample.findings, sample.total);
  const lines = [`${paint(STYLE[severity], `${severity}[${rule.id}]`)}: ${paint("bold", line(message))}${times}`];
  if (finding.document !== undefined) lines.push(`${margin}${paint("blue", "-->")} ${locationOf(finding)}`);
  if (!isBrief) lines.push(...snippet(finding, margin, paint));
  const notes = notesOf(sample).filter(([name]) => !isBrief || !LEFT_OUT_OF_BRIEF.includes(name));
  const width = Math.max(...notes.map(([name]) => name.length)) + 1;
  for (const [name, text] of notes) lines.push(`${margin} ${paint("blue", "=")} ${`${name}:`.padEnd(width)} ${text}`);
  return lines;
}

function snippet(finding: Finding, margin: string, paint: Paint): string[] {
  const parts = excerptOf(finding);
  if (!parts) return [];
  const { line: firstLine, end } = finding.place!;
  const remarks = [end.line > firstLine && `… to line ${end.line}`, finding.label && line(finding.label)];
  const underline = ["^".repeat(Math.max(1, displayWidth(parts[1]))), ...remarks].filter(Boolean).join(" ");
  const bar = paint("blue", "|");
  return [
    `${margin} ${bar}`,
    `${paint("blue", String(firstLine).padStart(margin.length))} ${bar} ${printable(parts.join(""))}`,
    `${margin} ${bar} ${" ".repeat(displayWidth(parts[0]))}${paint(STYLE[finding.severity], underline)}`,
    `${margin} ${bar}`,
  ];
}

/** Terminal cells: East Asian characters and emoji take two, combining marks none. */
function displayWidth(text: string): number {
  if (!/[^ -~]/.test(text)) return text.length;
  const wide = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60\u{1f300}-\u{3ffff}]/gu;
  return text.replace(/\p{Mn}/gu, "").replace(wide, "  ").length;
}
