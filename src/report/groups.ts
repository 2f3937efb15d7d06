import type { Finding } from "../engine/finding.ts";
import type { Severity } from "../engine/rule.ts";

const ORDER: Record<Severity, number> = { error: 0, warning: 1, note: 2 };

/** Findings with one cause, together. Errors come first; otherwise the order of the findings holds. */
export function groupFindings(findings: readonly Finding[]): Finding[][] {
  const groups = new Map<string, Finding[]>();
  let group: Finding[] | undefined;
  for (const finding of findings) {
    // Making a key is the slow part, and neighbours often share their cause.
    if (!group || !haveOneCause(group[0], finding)) {
      const key = `${finding.rule.id} ${finding.severity} ${causeOf(finding)}`;
      group = groups.get(key);
      if (!group) groups.set(key, group = []);
    }
    group.push(finding);
  }
  return [...groups.values()].sort(([a], [b]) => bySeverity(a, b));
}

/** Errors first. */
export function bySeverity(a: Finding, b: Finding): number {
  return ORDER[a.severity] - ORDER[b.severity];
}

export function causeOf({ cause, message }: Finding): string {
  return cause ?? message;
}

export function haveOneCause(a: Finding, b: Finding): boolean {
  return a.rule === b.rule && a.severity === b.severity && causeOf(a) === causeOf(b);
}

/** `ard.json:14:26`, or as much of it as is known. */
export function whereIs({ document, place }: Finding): string {
  if (document === undefined) return "";
  return place ? `${document}:${place.line}:${place.highlight.column}` : document;
}
