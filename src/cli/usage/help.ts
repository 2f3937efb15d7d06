import { LIMITS, sizeInWords } from "../../limits.ts";
import { NAME } from "../../product.ts";
import { alignColumns } from "../../report/table.ts";
import { number } from "../../text/phrases.ts";
import { HELP } from "./arguments.ts";
import type { Command, Flag } from "./command.ts";

const EXIT_CODES = [
  "0  pass; warnings are allowed",
  "1  a target fails, or could not be read or reached",
  `2  wrong usage, an output that cannot be written, or a fault in ${NAME}`,
];

function limits(): string {
  const { documentBytes, replyBytes, targetBytes, agentfileBytes, workflowBytes } = LIMITS;
  return section(
    "Limits",
    alignColumns([
      ["a document", `${sizeInWords(documentBytes)} after decompression, ${number(LIMITS.values)} values`],
      ["nesting", `${LIMITS.nesting} levels`],
      ["an Agentfile, a workflow", `${sizeInWords(agentfileBytes)}, ${sizeInWords(workflowBytes)}`],
      ["a page or API reply", `${sizeInWords(replyBytes)}; ${sizeInWords(targetBytes)} from one target in all`],
      ["a request", `${LIMITS.redirects} redirects, and ${LIMITS.timeoutSeconds} seconds for the whole of it`],
      ["findings", `${number(LIMITS.findings)} for a manifest; text shows ${LIMITS.causesShown} causes, JSON all`],
    ]),
  );
}

export function section(title: string, lines: readonly string[]): string {
  return `${title}:\n${lines.map((line) => `  ${line}\n`).join("")}`;
}

export function overview(commands: readonly Command[]): string {
  return [
    `${NAME} tells whether what you ship conforms to Agentic Resource Discovery (ARD) and agentrc, and what to type instead.\n`,
    section("Usage", [`${NAME} <command> [flags]`, `${NAME} <command> --help`, `${NAME} --version`]),
    section("Commands", alignColumns(commands.map(({ name, summary }) => [name, summary]))),
    section("Examples", commands.slice(0, 3).map(({ examples }) => `${NAME} ${examples[0]}`)),
    section("Exit codes", EXIT_CODES),
    limits(),
  ].join("\n");
}

export function commandHelp({ name, operands, summary, details, flags, examples }: Command): string {
  return [
    `${summary}.\n`,
    section("Usage", [[NAME, name, operands, flags.length > 0 && "[flags]"].filter(Boolean).join(" ")]),
    details && `${details}\n`,
    section("Flags", alignColumns([...flags, HELP].map((flag) => [spelling(flag), description(flag)]))),
    section("Examples", examples.map((example) => `${NAME} ${example}`)),
    flags.some((flag) => flag.name === "timeout") && limits(),
  ].filter(Boolean).join("\n");
}

function spelling({ name, short, value }: Flag): string {
  return `${short ? `-${short},` : "   "} --${name}${value ? ` ${value}` : ""}`;
}

function description({ help, choices, repeatable }: Flag): string {
  return help + (choices ? `: ${choices.join(", ")}` : "") + (repeatable ? "; repeatable" : "");
}
