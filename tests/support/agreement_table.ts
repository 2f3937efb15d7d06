import { join } from "node:path";
import { ROOT } from "./cli.ts";
import { agreementOf, checkSamples } from "./consumers.ts";

/** The title of each format that has samples. */
export const FORMATS = {
  "a2a-0.3": "A2A card 0.3",
  "a2a-1.0": "A2A card 1.0",
  "mcp-card": "MCP server card",
  "server-json": "`server.json`",
  "plugin": "`plugin.json`",
  "plugin-mcp": "Plugin's `mcp.json`",
  "skill": "`SKILL.md`",
  "skill-index": "Skill index",
};

export const PAGE = join(ROOT, "docs", "artifacts.md");
export const TABLE = /^\| Format +\| Judges .*\n(?:\|.*\n)+/m;

const HEADINGS = [
  "Format",
  "Judges",
  "Any refuses: reported",
  "All refuse: an error",
  "All accept: an error",
  "Set aside",
];

function rowOf(format, checked) {
  const { refused, refusedByAll, accepted, missed, notFailed, wronglyFailed } = agreementOf(checked);
  const judges = new Set(checked.flatMap(({ rejectedBy, acceptedBy }) => [...rejectedBy, ...acceptedBy]));
  return [
    FORMATS[format],
    [...judges].sort().map((name) => `\`${name}\``).join(", "),
    `${refused.length - missed.length} of ${refused.length}`,
    `${refusedByAll.length - notFailed.length} of ${refusedByAll.length}`,
    `${wronglyFailed.length} of ${accepted.length}`,
    String(checked.length - refused.length - accepted.length),
  ];
}

/** The manual's table, laid out as `deno fmt` would. `samplesOf` gives a format's checked samples. */
export async function agreementTable(samplesOf = checkSamples) {
  const rows = [HEADINGS];
  for (const format of Object.keys(FORMATS)) rows.push(rowOf(format, await samplesOf(format)));
  const widths = HEADINGS.map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  rows.splice(1, 0, widths.map((width) => "-".repeat(width)));
  return rows.map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |\n`).join("");
}

if (import.meta.main) {
  const table = await agreementTable();
  Deno.writeTextFileSync(PAGE, Deno.readTextFileSync(PAGE).replace(TABLE, () => table));
}
