import type { Finding, PlacedEdit } from "../engine/finding.ts";
import type { Outcome, Report, TargetResult } from "../engine/result.ts";
import { printable } from "../text/printable.ts";

/** JSON with the same meaning, and with nothing in it that a terminal or CI runner would obey. */
export function inertJson(value: unknown): string {
  return printable(JSON.stringify(value));
}

/** The members of an object without its closing brace, so that a long array can follow piece by piece. */
export function openObject(members: object, arrayKey: string): string {
  return `${inertJson(members).slice(0, -1)},"${arrayKey}":[`;
}

/** One element a line, so that a large report needs no single large string and still diffs well. */
export function* jsonLines<T>(items: Iterable<T>, toJson: (item: T) => unknown): Generator<string> {
  let separator = "\n";
  for (const item of items) {
    yield separator + inertJson(toJson(item));
    separator = ",\n";
  }
}

/** Described by schemas/report.schema.json. */
export function* jsonReport({ targets, standingsByVerdict: _, ...run }: Report): Generator<string> {
  const commonest = run.commonest.map(({ rule, severity, targets }) => ({ rule: rule.id, severity, targets }));
  yield openObject({ formatVersion: 1, ...run, commonest }, "targets");
  for (const [index, result] of targets.entries()) {
    yield (index > 0 ? ",\n" : "\n") + openObject(targetJson(result), "findings");
    yield* jsonLines(result.findings, findingJson);
    yield `],"suppressed":[`;
    yield* jsonLines(result.suppressed, (finding) => ({ ...findingJson(finding), suppression: finding.suppression }));
    if (result.entries) {
      yield `],"entries":[`;
      yield* jsonLines(result.entries, (entry) => ({ ...entry, kind: undefined }));
    }
    yield "]}";
  }
  yield "\n]}\n";
}

function countsJson({ counts, amounts, entries, checks }: TargetResult): object {
  const ending = (wanted: Outcome): number => checks.filter(({ outcome }) => outcome === wanted).length;
  return {
    ...counts,
    ...amounts,
    entries: entries?.length,
    checks: {
      passed: ending("passed"),
      failed: ending("failed"),
      notOffered: ending("not-offered"),
      notVerified: ending("not-verified"),
    },
  };
}

function targetJson(result: TargetResult): object {
  const { target, verdict, standing, extent, profiles, checks, inputs, sources, repairs, tree, recall, latency, seed } =
    result;
  return {
    target,
    verdict,
    standing,
    extent,
    counts: countsJson(result),
    profiles,
    inputs,
    checks: checks.map(({ rule, outcome, reason, gaps }) => ({ id: rule.id, outcome, reason, gaps })),
    sources: sources.length > 0 ? sources : undefined,
    recall,
    latency,
    seed,
    repairs,
    tree,
  };
}

function findingJson(finding: Finding): object {
  const { rule, severity, message, document, pointer, place, fix, repair, expected, actual, reproduce } = finding;
  return {
    rule: rule.id,
    severity,
    message,
    entry: finding.entry,
    address: finding.address,
    document,
    pointer,
    line: place?.line,
    column: place?.column,
    endLine: place?.end.line,
    endColumn: place?.end.column,
    highlight: place?.highlight,
    fix,
    fixable: repair && !finding.isSuggested ? true : undefined,
    repair: repair && { suggested: finding.isSuggested === true, edits: repair.map(editJson) },
    expected,
    actual,
    reproduce,
  };
}

function editJson({ start, from, to, text }: PlacedEdit): object {
  if (start < 0) return { removeByteOrderMark: true };
  return { line: from.line, column: from.column, endLine: to.line, endColumn: to.column, text };
}
