import type { PathProblem } from "../../document/document.ts";
import { type JsonObject, member } from "../../document/json/value.ts";
import type { Rule } from "../../engine/rule.ts";
import { schemaProblems } from "../schema_problems.ts";
import type { CardVersion } from "./card.ts";
import { relativeEndpoints } from "./endpoints.ts";
import { asReadBy, writtenPath } from "./proto_card.ts";
import { rivalChoices } from "./proto_problems.ts";
import { a2aCard, a2aEndpoint } from "./rules.ts";
import { A2A_SCHEMAS } from "./schemas.ts";
import { isWrappedOnly } from "./security.ts";

const LENIENCY = { refusedBy: "the makers' 0.3 schema" };

/** What is wrong with a card under any version. */
export function commonFaults(card: unknown): PathProblem[] {
  return schemaProblems(A2A_SCHEMAS.explainer("a2a-card"), card, a2aCard, "the card", LENIENCY);
}

/** A card that has the shapes of both versions passes if either holds, and the other's faults are then warnings. */
export function shapeProblems(card: JsonObject, versions: CardVersion[]): PathProblem[] {
  const [faults, otherFaults] = versions.map((version) => faultsUnder(version, card));
  if (!otherFaults) return faults;
  const [own, othersOwn] = [without(faults, otherFaults), without(otherFaults, faults)];
  const [version, other] = versions;
  // Such a scheme breaks 0.3 too, so that version cannot excuse its faults.
  const inexcusable = own.filter((fault) => isInWrappedScheme(fault, card));
  return [
    ...without(faults, own),
    ...inexcusable,
    ...lowered(without(own, inexcusable), version, othersOwn.some(isError) ? undefined : other),
    ...lowered(othersOwn, other, own.some(isError) ? undefined : version),
  ];
}

function faultsUnder(version: CardVersion, written: JsonObject): PathProblem[] {
  // Read as 1.0, a card has no optional null left to be lenient about.
  const card = asReadBy(version, written);
  const breachesOf = (part: "endpoints" | "members", rule: Rule): PathProblem[] =>
    schemaProblems(A2A_SCHEMAS.explainer(`a2a-${part}-${version}`), card, rule, "the card", LENIENCY);
  const faults = [...commonFaults(card), ...breachesOf("endpoints", a2aEndpoint), ...relativeEndpoints(card, version)];
  const members = breachesOf("members", a2aCard);
  // A scheme in the style of 1.0 has no "type", but the check of security has better advice than to add one.
  if (version === "0.3") return [...faults, ...members.filter((fault) => !isInWrappedScheme(fault, card))];
  return [...faults, ...members, ...rivalChoices(card)].map((fault) => ({
    ...fault,
    path: writtenPath(written, fault.path),
  }));
}

function isInWrappedScheme({ path: [key, name] }: PathProblem, card: JsonObject): boolean {
  return key === "securitySchemes" && name !== undefined && isWrappedOnly(member(card.securitySchemes, name));
}

function without(problems: PathProblem[], others: PathProblem[]): PathProblem[] {
  const identity = ({ path, message }: PathProblem): string => JSON.stringify([path, message]);
  const known = new Set(others.map(identity));
  return problems.filter((problem) => !known.has(identity(problem)));
}

function isError({ rule, severity = rule.severity }: PathProblem): boolean {
  return severity === "error";
}

function lowered(faults: PathProblem[], broken: CardVersion, sound?: CardVersion): PathProblem[] {
  if (!sound) return faults;
  return faults.map((fault) => {
    const message = `${fault.message}, so the card holds as A2A ${sound} but not as ${broken}`;
    return isError(fault) ? { ...fault, message, severity: "warning" } : fault;
  });
}
