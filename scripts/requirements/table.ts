import {
  type Operation,
  OPERATIONS,
  type Requirement,
  REQUIREMENTS,
} from "../../src/agentrc/suite/harness/requirements.ts";
import type { Case } from "../../src/agentrc/suite/harness/trial.ts";
import { CASES } from "../../src/agentrc/suite/rules.ts";
import { type Gap, GAPS } from "./gaps.ts";
import { REACH } from "./reach.ts";

interface Cell {
  requirement: Requirement;
  operation: Operation;
  canBreak: boolean;
  /** The ids of the cases that would see it broken. */
  cases: string[];
  /** Why there are none. */
  gap?: Gap;
}

const HEADINGS: Record<Operation, string> = {
  validate: "Validate",
  build: "Build",
  pushPull: "Push, pull",
  authorize: "Authorize",
  run: "Run",
  callTool: "Tool call",
  runWorkflow: "Task",
};

const INTRODUCTION = `## What the agentrc suite tests

Each row is a requirement of agentrc 0.1.0-draft.4, in ard-check's words: a MUST, a MUST NOT, or an outcome that the
specification states. The last three rows are weaker: projected calls are a SHOULD, and workflows are a draft.
Each column is an operation of [the adapter protocol](agentrc.md#the-adapter-protocol).
"Validate" includes \`parse\` and \`validateWorkflow\`, and "Task" is an agent that \`runWorkflow\` starts.

- **yes** means that a [case](#the-cases) would see the requirement broken through that operation.
  Some rows are tested only in part, as [the limits of the suite](agentrc.md#what-it-tests) say.
- A number means that it could be broken there unseen. [The note with that number](#what-is-not-tested) says why.
- A dash means that the operation cannot break it. Validating, building, pushing and pulling decide no request and start
  no agent; \`authorize\` starts none either; and a rule about one operation's own result binds no other.`;

export function cellsOf(cases: readonly Case[] = CASES, gaps: readonly Gap[] = GAPS): Cell[] {
  return (Object.keys(REQUIREMENTS) as Requirement[]).flatMap((requirement) =>
    OPERATIONS.map((operation) => {
      const ids = cases.filter(({ covers }) => covers?.[requirement]?.includes(operation)).map(({ rule }) => rule.id);
      const canBreak = REACH[requirement].includes(operation);
      const isOpen = canBreak && ids.length === 0;
      const gap = isOpen ? gaps.find(({ cells }) => cells[requirement]?.includes(operation)) : undefined;
      return { requirement, operation, canBreak, cases: ids, gap };
    })
  );
}

/** The cells that could be broken, and have neither a case nor a reason. */
export function unexplained(cells: Cell[]): string[] {
  return cells.filter(({ canBreak, cases, gap }) => canBreak && cases.length === 0 && !gap)
    .map(({ requirement, operation }) => `${requirement} through ${operation}`);
}

const row = (cells: string[]): string => `| ${cells.join(" | ")} |`;

export function requirementTable(): string {
  const cells = cellsOf();
  const notes = [...new Set(cells.flatMap(({ gap }) => gap ?? []))];
  function mark({ cases, gap, canBreak }: Cell): string {
    if (cases.length > 0) return "**yes**";
    if (gap) return String(notes.indexOf(gap) + 1);
    return canBreak ? "?" : "–";
  }
  const rows = [...Map.groupBy(cells, ({ requirement }) => requirement)];
  const table = [
    row(["Requirement", ...OPERATIONS.map((operation) => HEADINGS[operation])]),
    row(["---", ...OPERATIONS.map(() => ":-:")]),
    ...rows.map(([requirement, inRow]) => row([REQUIREMENTS[requirement], ...inRow.map(mark)])),
  ];
  const casesByRow = rows.flatMap(([requirement, inRow]) => {
    const links = [...new Set(inRow.flatMap(({ cases }) => cases))].map((id) => `  [${id}](rules.md#${id})`);
    return links.length > 0 ? `- ${REQUIREMENTS[requirement]}\n${links.join(",\n")}` : [];
  });
  return [
    INTRODUCTION,
    table.join("\n"),
    "### What is not tested",
    notes.map(({ why }, at) => `${at + 1}. ${why.replace(/\. (?=[A-Z`])/g, ".\n    ")}`).join("\n"),
    "### The cases",
    casesByRow.join("\n"),
  ].join("\n\n") + "\n";
}
