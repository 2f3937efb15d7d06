import type { PathProblem } from "../../document/document.ts";
import { withChanges } from "../../document/json/member_edits.ts";
import type { JsonObject } from "../../document/json/value.ts";
import { listed } from "../../text/phrases.ts";
import { withSoundRepairs } from "../card_repairs.ts";
import type { Artifact } from "../format.ts";
import type { Inspection } from "../inspection.ts";
import { schemaProblems } from "../schema_problems.ts";
import { endpointsOf, olderEndpointsOf } from "./endpoints.ts";
import { remotesFor } from "./remotes.ts";
import { mcpCard, mcpCardShape } from "./rules.ts";
import { MCP_SCHEMAS } from "./schemas.ts";
import { CARD_SCHEMA, textAt } from "./shape.ts";
import { SERVER_INFO_MAY_STAY } from "./unread_members.ts";
import { upgradeOf } from "./upgrade.ts";

const WRITE_SCHEMA = `write "$schema": "${CARD_SCHEMA}"`;
const NAME_FORM = 'a "name" such as "com.example/tides"';

function faultsInWords(problems: PathProblem[]): string {
  if (problems.length === 0) return "";
  return `; even in that shape, ${listed(problems.map(({ message }) => message), "and", 6)}`;
}

export function checkDraftCard(artifact: Artifact, inspection: Inspection): void {
  inspection.ran(mcpCard);
  const problems = withSoundRepairs(artifact, (card) => [supersededShape(card, inspection.scope.url)]);
  for (const problem of problems) inspection.report(problem);
}

function supersededShape(card: JsonObject, address?: URL): PathProblem {
  const problems = schemaProblems(MCP_SCHEMAS.explainer("mcp-draft-card"), card, mcpCardShape, "it");
  const upgrade = upgradeOf(card, address);
  return {
    rule: mcpCardShape,
    path: ["serverInfo"],
    atKey: true,
    cause: "SEP-1649",
    message: `the card has the superseded shape of SEP-1649${faultsInWords(problems)}`,
    fix: `${WRITE_SCHEMA}; put ${NAME_FORM}, "version" and "description" at the top; ` +
      `clients no longer read "transport", so write ${remotesFor(olderEndpointsOf(card)[0])}; ${SERVER_INFO_MAY_STAY}`,
    rewrite: upgrade && withChanges(upgrade),
    isSuggested: true,
  };
}

export function checkHomeMadeCard(card: JsonObject, inspection: Inspection): void {
  const remotes = remotesFor(endpointsOf(card, "home-made")[0]);
  const hasName = Boolean(textAt(card, "name")?.trim());
  inspection.ran(mcpCard);
  inspection.report({
    rule: hasName ? mcpCardShape : mcpCard,
    path: [],
    message: hasName ? "the card has a shape that no MCP specification defines" : "the card has no name",
    fix: `${WRITE_SCHEMA}, ${NAME_FORM}, "version", a "description" of at most 100 characters, and ${remotes}`,
  });
}
