import type { Input, Report, TargetResult } from "../engine/result.ts";
import { count, number } from "../text/phrases.ts";
import { FindingDigest, type Sample } from "./finding_digest.ts";
import { GapDigest } from "./gap_digest.ts";
import { runHeadline, runOutcomes, standingWords, targetHeadline, verdictReason } from "./headline.ts";
import { measurementTables } from "./measurements.ts";
import {
  excerptOf,
  failingFirst,
  line,
  locationOf,
  notesOf,
  sampleOf,
  shownGroups,
  timesInWords,
} from "./presentation.ts";
import { MOST_IN_FULL } from "./run_summary.ts";
import {
  caveatsInWords,
  commonestRows,
  gapsInWords,
  noticesInWords,
  outcomeInWords,
  provenanceInWords,
} from "./wording.ts";

// GitHub drops a job summary of more than 1 MiB, and a character may take three bytes.
const MOST_CHARACTERS = 250_000;
const MOST_GAPS = 12;

/** As character references, nothing can start markup, a link or a mention, in any dialect. */
function plain(text: string): string {
  return text.replace(/[&<>\\`*_[\]|~#@!$]|:(?=\/\/)|(?<=www)\./gi, (character) => `&#${character.charCodeAt(0)};`);
}

function table([heading, ...rows]: string[][]): string {
  const row = (cells: string[]): string => `| ${cells.join(" | ")} |\n`;
  return heading
    ? `${row(heading)}${row(heading.map(() => "---"))}${
      rows.map((cells) => row(cells.map((cell) => plain(line(cell))))).join("")
    }\n`
    : "";
}

function inputList(inputs: readonly Input[]): string {
  return inputs.map(({ name, sha256 }) => `SHA-256 of ${plain(line(name))}: \`${sha256}\`\n\n`).join("");
}

function findingItem(sample: Sample): string {
  const [finding] = sample.findings;
  const excerpt = finding.severity === "note" ? undefined : excerptOf(finding);
  const notes = notesOf(sample).filter(([name]) => finding.severity !== "note" || name === "fix").map(([name, text]) =>
    `${name}: ${plain(text)}`
  );
  const details = [
    ...finding.document === undefined ? [] : [`at ${plain(locationOf(finding))}`],
    ...excerpt ? [`<code>${plain(excerpt[0].trimStart())}<b>${plain(excerpt[1])}</b>${plain(excerpt[2])}</code>`] : [],
    ...notes,
  ];
  const title = `- **${finding.severity}** \`${finding.rule.id}\`: ${plain(line(finding.message))}${
    timesInWords(sample.findings, sample.total)
  }\n`;
  return title + details.map((detail) => `  - ${detail}\n`).join("");
}

function gapItem(gap: string): string {
  return `- **not verified**: ${plain(line(gap))}\n`;
}

function targetSection(result: TargetResult): string {
  const { title, counts } = targetHeadline(result);
  const summary = verdictReason(result) ? counts : `${title}: ${counts}`;
  const { groups, hidden } = shownGroups(result.findings);
  const items = [
    ...groups.map(sampleOf).map(findingItem),
    ...hidden > 0 ? [`- and ${count(hidden, "more finding")}\n`] : [],
    ...gapsInWords(result).map(gapItem),
  ];
  return [
    `### ${result.verdict.toUpperCase()} ${plain(line(result.target))}\n\n${summary}\n\n`,
    table([["Profile", "Status"], ...result.profiles.map(({ name, status }) => [name, outcomeInWords(status)])]),
    result.sources.length > 0
      ? table([["Source", "State", "Answer"], ...result.sources.map((each) => [each.source, each.state, each.answer])])
      : "",
    ...measurementTables(result).map(table),
    items.length > 0 ? `${items.join("")}\n` : "",
    inputList(result.inputs.slice(0, 20)),
  ].join("");
}

/** Of targets that are only counted, only the findings and what was not verified are worth the room. */
function passesSection(passes: readonly TargetResult[], gaps: GapDigest): string {
  if (passes.length === 0) return "";
  const digest = new FindingDigest();
  for (const result of passes) digest.add(result);
  const items = [...digest.samples.map(findingItem), ...gaps.lines.map(gapItem)];
  const unverified = passes.filter(({ standing }) => standing === "not-verified").length;
  const caveat = unverified > 0 ? ` (${number(unverified)} ${standingWords("not-verified", unverified)})` : "";
  return `### PASS ${count(passes.length, "target")}${caveat}\n\n${items.length > 0 ? `${items.join("")}\n` : ""}`;
}

export function* markdownReport(report: Report): Generator<string> {
  // A lone target's own section says it all, and that target may be a folder in which nothing was found.
  const isSingle = report.targets.length === 1 && !report.incomplete;
  const totals = isSingle ? "" : `${runHeadline(report).title}: ${runOutcomes(report)}\n\n`;
  yield `## ${report.tool.name} ${report.command}: ${report.verdict.toUpperCase()}\n\n${totals}${
    table(commonestRows(report))
  }`;
  for (const caveat of caveatsInWords(report)) yield `**${plain(line(caveat))}**\n\n`;
  for (const notice of noticesInWords(report)) yield `${plain(line(notice))}\n\n`;
  const gaps = new GapDigest(MOST_GAPS);
  const counted: TargetResult[] = [];
  const inFull: TargetResult[] = [];
  for (const result of report.targets) {
    if (report.targets.length > MOST_IN_FULL && gaps.accountsFor(result)) {
      gaps.add(result);
      counted.push(result);
    } else inFull.push(result);
  }
  const passes = passesSection(counted, gaps);
  let room = MOST_CHARACTERS - passes.length;
  for (const [index, result] of failingFirst(inFull).entries()) {
    const section = targetSection(result);
    if ((room -= section.length) < 0) {
      yield `${count(inFull.length - index, "more target")} did not fit; \`--format json\` lists them all.\n\n`;
      break;
    }
    yield section;
  }
  yield `${passes}${inputList(report.inputs)}${provenanceInWords(report)}\n`;
}
