import type { PathProblem } from "../../document/document.ts";
import type { JsonObject } from "../../document/json/value.ts";
import { count, quote } from "../../text/phrases.ts";
import { withSoundRepairs } from "../card_repairs.ts";
import type { Artifact } from "../format.ts";
import type { Inspection } from "../inspection.ts";
import { refusedOnlyBy, respelling, schemaProblems } from "../schema_problems.ts";
import { domainInName, reversed } from "./namespace.ts";
import { checkRemotes } from "./remotes.ts";
import { mcpCard, mcpCardShape, mcpDescription, mcpExtraMembers, mcpNamespace, mcpRemotes } from "./rules.ts";
import { MCP_SCHEMAS } from "./schemas.ts";
import { CARD_SCHEMA, textAt } from "./shape.ts";
import { checkUnreadMembers, misspelledMembers } from "./unread_members.ts";

const LONGEST_SUMMARY = 100;
const JUDGE = "the server card schema";

export async function checkCurrentCard(artifact: Artifact, card: JsonObject, inspection: Inspection): Promise<void> {
  inspection.ran(mcpCard, mcpCardShape, mcpDescription, mcpRemotes, mcpExtraMembers);
  for (const problem of withSoundRepairs(artifact, problemsOf)) inspection.report(problem);
  checkSchemaAddress(card, inspection);
  checkRemotes(card, inspection);
  checkUnreadMembers(card, inspection);
  await checkNamespace(textAt(card, "name"), inspection);
}

function problemsOf(card: JsonObject): PathProblem[] {
  const faults = [
    ...schemaProblems(MCP_SCHEMAS.explainer("mcp-server-card"), card, mcpCard, "the card", { refusedBy: JUDGE }),
    ...summaryProblems(card),
  ];
  const faulty = new Set(faults.map(({ path }) => JSON.stringify(path)));
  return [...faults, ...misspelledMembers(card).filter(({ path }) => !faulty.has(JSON.stringify(path)))];
}

function checkSchemaAddress({ $schema }: JsonObject, inspection: Inspection): void {
  if ($schema === CARD_SCHEMA) return;
  const isAbsent = $schema === undefined;
  inspection.report(refusedOnlyBy(JUDGE, {
    rule: mcpCardShape,
    path: isAbsent ? [] : ["$schema"],
    message: isAbsent ? 'the card has no "$schema"' : "$schema is not the address of the server card's schema",
    fix: `write "$schema": "${CARD_SCHEMA}"`,
  }));
}

function* summaryProblems(card: JsonObject): Generator<PathProblem> {
  const rule = mcpDescription;
  if (card.description === undefined) {
    yield refusedOnlyBy(JUDGE, {
      rule,
      path: [],
      message: 'the card has no "description"',
      fix: `add "description", and say in at most ${LONGEST_SUMMARY} characters what the server does`,
      ...respelling(card, "description"),
    });
  }
  for (const key of ["description", "title"]) {
    const text = textAt(card, key);
    // An empty title is an error, which the schema reports.
    if (text === undefined || (key === "title" && text === "")) continue;
    const { length } = [...text];
    if (length > 0 && length <= LONGEST_SUMMARY) continue;
    yield refusedOnlyBy(JUDGE, {
      rule,
      path: [key],
      cause: `${key}: length`,
      message: `${key} has ${count(length, "character")}, but must have 1 to ${LONGEST_SUMMARY}`,
      fix: length === 0 ? "write a few words" : `shorten it by ${count(length - LONGEST_SUMMARY, "character")}`,
    });
  }
}

async function checkNamespace(name: string | undefined, inspection: Inspection): Promise<void> {
  if (!name?.includes("/")) return;
  inspection.ran(mcpNamespace);
  const found = await domainInName(name);
  if (!found || found.isReversed) return;
  inspection.report({
    rule: mcpNamespace,
    path: ["name"],
    message: `the namespace ${quote(found.domain)} is a domain that is not reversed`,
    fix: `write ${quote(reversed(found.domain) + name.slice(found.domain.length))}`,
  });
}
