import { STANDINGS } from "../engine/inventory.ts";
import type { Finding } from "../engine/finding.ts";
import type { Input, Report, TargetResult } from "../engine/result.ts";
import { count, number } from "../text/phrases.ts";
import { runHeadline, targetHeadline } from "./headline.ts";
import { measurementTables } from "./measurements.ts";
import { excerptOf, failingFirst, line, locationOf, notesOf, shownGroups, timesInWords } from "./presentation.ts";
import {
  caveatsInWords,
  commonestRows,
  gapsInWords,
  noticesInWords,
  outcomeInWords,
  provenanceInWords,
  standingInWords,
} from "./wording.ts";

// GitHub drops a job summary of more than 1 MiB, and a character may take three bytes.
const MOST_CHARACTERS = 250_000;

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

function findingItem(group: Finding[]): string {
  const [finding] = group;
  const excerpt = finding.severity === "note" ? undefined : excerptOf(finding);
  const notes = finding.severity === "note" ? [] : notesOf(group).map(([name, text]) => `${name}: ${plain(text)}`);
  const details = [
    ...finding.document === undefined ? [] : [`at ${plain(locationOf(finding))}`],
    ...excerpt ? [`<code>${plain(excerpt[0].trimStart())}<b>${plain(excerpt[1])}</b>${plain(excerpt[2])}</code>`] : [],
    ...notes,
  ];
  const title = `- **${finding.severity}** \`${finding.rule.id}\`: ${plain(line(finding.message))}${
    timesInWords(group)
  }\n`;
  return title + details.map((detail) => `  - ${detail}\n`).join("");
}

function targetSection(result: TargetResult): string {
  const { groups, hidden } = shownGroups(result.findings);
  const items = [
    ...groups.map(findingItem),
    ...hidden > 0 ? [`- and ${count(hidden, "more finding")}\n`] : [],
    ...gapsInWords(result.checks).map((gap) => `- **not verified**: ${plain(line(gap))}\n`),
  ];
  return [
    `### ${result.verdict.toUpperCase()} ${plain(line(result.target))}\n\n${targetHeadline(result).counts}\n\n`,
    `Standing: ${standingInWords(result.standing)}\n\n`,
    table([["Profile", "Status"], ...result.profiles.map(({ name, status }) => [name, outcomeInWords(status)])]),
    result.sources.length > 0
      ? table([["Source", "State", "Answer"], ...result.sources.map((each) => [each.source, each.state, each.answer])])
      : "",
    ...measurementTables(result).map(table),
    items.length > 0 ? `${items.join("")}\n` : "",
    inputList(result.inputs.slice(0, 20)),
  ].join("");
}

function standingRows({ targets, totals: { standings } }: Report): string[][] {
  const rows = STANDINGS.map((each) => [standingInWords(each), number(standings[each])]);
  return targets.length > 1 ? [["Standing", "Targets"], ...rows] : [];
}

export function* markdownReport(report: Report): Generator<string> {
  yield `## ${report.tool.name} ${report.command}: ${report.verdict.toUpperCase()}\n\n${
    runHeadline(report).counts
  }\n\n${table(standingRows(report)) + table(commonestRows(report))}`;
  for (const caveat of caveatsInWords(report)) yield `**${plain(line(caveat))}**\n\n`;
  for (const notice of noticesInWords(report)) yield `${plain(line(notice))}\n\n`;
  let room = MOST_CHARACTERS;
  for (const [index, result] of failingFirst(report.targets).entries()) {
    const section = targetSection(result);
    if ((room -= section.length) < 0) {
      yield `${count(report.targets.length - index, "more target")} did not fit; \`--format json\` lists them all.\n\n`;
      break;
    }
    yield section;
  }
  yield `${inputList(report.inputs)}${provenanceInWords(report)}\n`;
}
