import type { Counts, Gap, Outcome, Run, TargetResult } from "../engine/result.ts";
import { count, listed, number, shorten } from "../text/phrases.ts";
import { line } from "./presentation.ts";

export const LONGEST_FAULT = 160;

export function outcomeInWords(outcome: Outcome): string {
  return outcome.replace("-", " ");
}

/** After an error that stops everything, the number of checks that did not run tells a reader nothing. */
export function uncheckedInWords({ counts, checks, findings, sources, inputs }: TargetResult): string | false {
  const stopped = checks.filter(({ outcome, reason }) => outcome === "not-verified" && reason === undefined);
  const cause = stopped.length > 0 && findings.find(({ rule }) => rule.precondition || rule.blocks);
  if (!cause) return counts.notVerified > 0 && `${count(counts.notVerified, "check")} not verified`;
  const hasNoManifest = sources.length > 0 && !sources.some(({ state }) => state === "found");
  if (hasNoManifest && inputs.length > 0 && !cause.place) return "only its well-known cards and indexes were checked";
  // A site has been checked for more than that one file.
  return sources.length > 0 && cause.place ? "nothing else in that file was checked" : "nothing else was checked";
}

export function suppressedInWords({ errors, warnings }: Counts["ignored"], how: string): string | false {
  const parts = [errors > 0 && count(errors, "error"), warnings > 0 && count(warnings, "warning")].filter(Boolean);
  return parts.length > 0 && `${parts.join(" and ")} ${how}`;
}

export function provenanceInWords({ tool, spec, time }: Run): string {
  return `${tool.name} ${tool.version}, ${spec}, ${time}`;
}

/** What a reader must know before trusting the run: that it was cut short, replayed or narrowed. */
export function caveatsInWords({ incomplete, replayOf, only }: Run): string[] {
  const caveats: string[] = [];
  if (incomplete) {
    const done = `${number(incomplete.checked)} of ${count(incomplete.of, "target")}`;
    caveats.push(`Incomplete: the run was interrupted when ${done} had been checked.`);
  }
  if (replayOf) caveats.push(`Replayed from a recording made at ${replayOf}; no target was contacted.`);
  if (only) caveats.push(`Only ${listed(only)} ${only.length > 1 ? "were" : "was"} checked, so no profile is passed.`);
  return caveats;
}

/** How the project's own files shaped the run. These are routine, so reports show them more quietly than caveats. */
export function noticesInWords({ config, gitIgnored }: Run): string[] {
  const notices: string[] = [];
  if (config) notices.push(`Configured by ${config.name}: ${config.changes.join("; ") || "no setting applies"}.`);
  if (gitIgnored) notices.push(`Skipped what git ignores: ${listed(gitIgnored, "and", 5)}.`);
  return notices;
}

/** One phrase for each reason that checks were not verified: the reason, then the checks. */
export function gapsInWords({ checks, target }: Pick<TargetResult, "checks" | "target">): string[] {
  // The target's own name goes without saying, and would keep one reason from grouping across targets.
  const inWords = (gap: Gap): string =>
    gap.entry === undefined && gap.address === target ? gap.reason : `${artifactInWords(gap)}: ${gap.reason}`;
  const gaps = checks.flatMap(({ rule, outcome, reason, gaps = [] }) => {
    const isGeneral = outcome === "not-verified" && reason && !gaps.some((gap) => gap.reason === reason);
    const texts = [...isGeneral ? [reason] : [], ...gaps.map(inWords)];
    return texts.map((text) => ({ text, id: rule.id }));
  });
  return [...Map.groupBy(gaps, ({ text }) => text)].map(([text, group]) =>
    `${text} (${listed([...new Set(group.map(({ id }) => id))], "and", 3)})`
  );
}

export function artifactInWords({ entry, address }: Partial<Gap>): string {
  return entry === undefined ? address ?? "" : `${entry} (${address})`;
}

/** With a heading row. Empty for a single target, or when nothing was found. */
export function commonestRows({ commonest, totals }: Run): string[][] {
  if (commonest.length === 0 || totals.passed + totals.failed < 2) return [];
  const rows = commonest.map(({ rule, severity, targets, example, isVaried }) => {
    const words = shorten(line(firstSentence(example.finding.message)), LONGEST_FAULT);
    return [number(targets), severity, rule.id, isVaried ? `${words} (or similar)` : words];
  });
  return [["Targets", "Severity", "Commonest faults", "What is wrong"], ...rows];
}

export function firstSentence(message: string): string {
  return message.replace(/^([^"]{20,}?)\. .*/s, "$1");
}
