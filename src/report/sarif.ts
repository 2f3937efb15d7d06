import type * as Sarif from "sarif";
import type { Place } from "../engine/finding.ts";
import type { Report, TargetResult } from "../engine/result.ts";
import type { Rule } from "../engine/rule.ts";
import { count } from "../text/phrases.ts";
import type { Locate } from "./formats.ts";
import { jsonLines, openObject } from "./json.ts";
import { line, linesOf } from "./presentation.ts";
import { fingerprinter } from "./sarif_fingerprints.ts";
import { fixesOf } from "./sarif_fixes.ts";
import { findingsOfSeverity, mostVaried, type TargetFinding } from "./selection.ts";
import { targetHeadline } from "./headline.ts";
import { caveatsInWords, gapsInWords, noticesInWords } from "./wording.ts";

// GitHub keeps no more of a run.
const MOST_RESULTS = 5000;

/** A single brace would start a placeholder in any SARIF message string (SARIF 2.1.0 §3.11.5). */
const literal = (text: string): { text: string } => ({ text: text.replace(/[{}]/g, "$&$&") });

/** Brackets would make a link in a SARIF message. */
const message = (text: string): Sarif.Message => literal(text.replace(/[[\]]/g, "\\$&"));

/** GitHub refuses any scheme but the checkout's, so a URL becomes a relative path, and is named in the message. */
function uriOf(document: string, locate: Locate): string {
  const path = locate(document)?.path ?? document.replace(/^https?:\/\/|[?#].*|[<>]/g, "");
  const encoded = path.toWellFormed().split("/").map(encodeURIComponent).join("/");
  return /^(\/|[a-z]:\/)/i.test(path) ? `file://${encoded.replace(/^([a-z])%3A/i, "/$1:")}` : encoded;
}

function mostUseful(targets: readonly TargetResult[]): TargetFinding[] {
  const shown: TargetFinding[] = [];
  for (const severity of ["error", "warning", "note"] as const) {
    shown.push(...mostVaried(findingsOfSeverity(targets, severity), MOST_RESULTS - shown.length));
  }
  return shown;
}

export function* sarifReport(report: Report, locate: Locate): Generator<string> {
  const { tool, spec, time, verdict, targets } = report;
  const shown = mostUseful(targets);
  const hidden = targets.reduce((sum, { findings }) => sum + findings.length, 0) - shown.length;
  const rules = [...new Set(shown.map(([{ rule }]) => rule))];
  const inputs = [...report.inputs, ...targets.flatMap((target) => target.inputs)];
  const artifacts = new Map(inputs.map(({ name, sha256 }) => [uriOf(name, locate), sha256]));
  const gaps = targets.flatMap(({ target, checks }) =>
    gapsInWords({ checks, target }).map((gap) => line(`${target}: not verified: ${gap}`))
  );
  if (hidden > 0) gaps.push(`${count(hidden, "more finding")} did not fit; --format json lists them all`);

  const log: Omit<Sarif.Log, "runs"> = { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0" };
  const run: Omit<Sarif.Run, "results"> = {
    tool: { driver: { ...tool, semanticVersion: tool.version, rules: rules.map(descriptorOf) } },
    columnKind: "utf16CodeUnits",
    invocations: [{
      executionSuccessful: !report.incomplete,
      startTimeUtc: time,
      toolExecutionNotifications: [
        ...caveatsInWords(report).map((caveat): Sarif.Notification => ({
          level: "warning",
          message: message(line(caveat)),
        })),
        ...[...noticesInWords(report).map((notice) => line(notice)), ...gaps].map((text): Sarif.Notification => ({
          level: "note",
          message: message(text),
        })),
      ],
    }],
    artifacts: [...artifacts].map(([uri, hash]) => ({ location: { uri }, hashes: { "sha-256": hash } })),
    properties: {
      spec,
      verdict,
      replayOf: report.replayOf,
      incomplete: report.incomplete,
      targets: targets.map((each) => ({
        target: each.target,
        summary: targetHeadline(each).counts,
        profiles: each.profiles,
      })),
    },
  };
  yield openObject(log, "runs") + openObject(run, "results");
  const fingerprintOf = fingerprinter(locate);
  yield* jsonLines(shown, (each): Sarif.Result => ({
    ...resultOf(each, rules, locate),
    // The only key that GitHub matches alerts by.
    partialFingerprints: { primaryLocationLineHash: fingerprintOf(each) },
  }));
  yield "\n]}]}\n";
}

function descriptorOf({ id, severity, profile, requirement, why, spec }: Rule): Sarif.ReportingDescriptor {
  return {
    id,
    shortDescription: literal(requirement),
    fullDescription: literal(`${requirement} ${why}`),
    help: literal(`${why}\n${spec}\nFor examples, run: ard-check explain ${id}`),
    defaultConfiguration: { level: severity },
    properties: { tags: [profile] },
  };
}

function regionOf({ line, highlight, end }: Place): Sarif.Region {
  return { startLine: line, startColumn: highlight.column, endLine: end.line, endColumn: end.column };
}

function resultOf([finding, { target }]: TargetFinding, rules: Rule[], locate: Locate): Sarif.Result {
  const { rule, severity, document = target, place, pointer } = finding;
  const isRemote = locate(document) === undefined;
  const uri = uriOf(document, locate);
  const region = place ? regionOf(place) : { startLine: 1 };
  return {
    ruleId: rule.id,
    ruleIndex: rules.indexOf(rule),
    level: severity,
    message: message([...linesOf(finding), ...isRemote ? [line(`in: ${document}`)] : []].join("\n")),
    locations: [{
      physicalLocation: { artifactLocation: { uri }, region },
      logicalLocations: pointer ? [{ fullyQualifiedName: pointer }] : undefined,
    }],
    fixes: isRemote ? undefined : fixesOf(finding, uri),
  };
}
