import { STANDINGS } from "../../engine/inventory.ts";
import type { CommonFault, Report, TargetResult } from "../../engine/result.ts";
import { number, shorten } from "../../text/phrases.ts";
import { standingWords } from "../headline.ts";
import { LONGEST_FAULT } from "../wording.ts";
import { reasonOf } from "../worst_fault.ts";
import { targetConclusion, toneOf } from "./conclusion.ts";
import { entryNamer } from "./entry_names.ts";
import { faultInWords } from "./faults.ts";
import { aside, badge, barChart, capitalised, code, name, section, table, text } from "./markup.ts";
import { stoppedInWords } from "./not_verified.ts";
import { inFront, SEVERITY_LABELS, subjectOf } from "./plain_names.ts";

function inBrief(fault: string): string {
  return text(shorten(inFront(fault), LONGEST_FAULT));
}

/** The broken targets first and the conforming ones last; otherwise as they were named. */
export function inSweepOrder(targets: readonly TargetResult[]): TargetResult[] {
  const rank = ({ standing }: TargetResult): number =>
    standing === "conforming" ? STANDINGS.length : STANDINGS.indexOf(standing);
  return targets.toSorted((a, b) => rank(a) - rank(b));
}

function outcomeChart({ totals: { standings }, targets }: Report): string {
  const bars = STANDINGS.map((standing) => {
    const tone = toneOf(standing);
    return { label: badge(tone, capitalised(standingWords(standing))), value: standings[standing], tone };
  });
  return barChart(bars, targets.length);
}

function commonFaultLabel(
  { rule, severity, example, isVaried }: CommonFault,
  targets: readonly TargetResult[],
): string {
  const result = targets.find(({ target }) => target === example.target);
  const others = isVaried ? ` <span class="soft">(or similar)</span>` : "";
  return inBrief(faultInWords(example.finding, entryNamer(result ?? {}))) + others +
    aside(`${badge(...SEVERITY_LABELS[severity])} ${code(rule.id)}`);
}

function faultChart({ commonest, targets, command }: Report): string {
  const bars = commonest.map((fault) => ({
    label: commonFaultLabel(fault, targets),
    value: fault.targets,
    tone: SEVERITY_LABELS[fault.severity][0],
  }));
  return `<p class="soft">What is wrong most often, and in how many ${subjectOf(command)[1]}. Errors come first.</p>` +
    barChart(bars, targets.length);
}

function targetTable(report: Report, targets: readonly TargetResult[]): string {
  const rows = targets.map((result, index) => {
    const { tone, headline } = targetConclusion(result);
    const { errors, warnings, notVerified, ignored, baselined } = result.counts;
    const setAside = ignored.errors + baselined.errors;
    const reason = reasonOf(result);
    const stopped = stoppedInWords(result);
    return [
      `<a id="row-${index + 1}" href="#target-${index + 1}">${name(result.target)}</a>`,
      badge(tone, text(headline)) + aside(reason ? inBrief(reason.words) : ""),
      result.entries && result.extent ? number(result.entries.length) : "–",
      number(errors) + aside(setAside > 0 ? `${number(setAside)} set aside` : ""),
      number(warnings),
      stopped ? aside(capitalised(stopped)) : number(notVerified),
    ];
  });
  const headings = [
    capitalised(subjectOf(report.command)[0]),
    "Result and worst fault",
    "Entries",
    "Errors",
    "Warnings",
  ];
  return table("targets", [...headings, "Checks not verified"], rows);
}

/** `targets` are the report's, in the order of their sections. */
export function sweepSummary(report: Report, targets: readonly TargetResult[]): string {
  return section("Outcomes", outcomeChart(report), 2, "outcomes") +
    (report.commonest.length > 0 ? section("Commonest faults", faultChart(report), 2, "commonest") : "") +
    section(`All ${subjectOf(report.command)[1]}`, targetTable(report, targets), 2, "targets");
}
