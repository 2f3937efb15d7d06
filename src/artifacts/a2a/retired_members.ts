import type { PathProblem } from "../../document/document.ts";
import { nameOfPath } from "../../document/json/schema_fault.ts";
import { type JsonObject, member } from "../../document/json/value.ts";
import { type CardVersion, isEmpty, stringsAt, valuesAt } from "./card.ts";
import { a2aUnreadMember } from "./rules.ts";

interface RetiredMember {
  pattern: string;
  /** The version that still reads it. */
  readBy?: CardVersion;
  /** What clients miss by not reading it, unless the card also says it elsewhere. */
  loss?: { words: string; occurs(value: unknown, card: JsonObject): boolean };
  /** What to write before the member is removed. */
  successor?: string;
}

const EXTENDED_CARD = {
  loss: {
    words: "they never ask for the extended card",
    occurs: (value: unknown, card: JsonObject): boolean =>
      value === true && member(card.capabilities, "extendedAgentCard") !== true,
  },
  successor: 'say it in "extendedAgentCard" inside "capabilities"',
};

const RETIRED: RetiredMember[] = [
  {
    pattern: "authentication",
    loss: { words: "they call the agent without credentials", occurs: hidesCredentials },
    successor: 'declare any credentials that the agent needs in "securitySchemes"',
  },
  { pattern: "supportsAuthenticatedExtendedCard", readBy: "0.3", ...EXTENDED_CARD },
  { pattern: "supportsExtendedAgentCard", ...EXTENDED_CARD },
  {
    pattern: "additionalInterfaces",
    readBy: "0.3",
    loss: { words: "they miss an endpoint", occurs: hidesEndpoint },
    successor: 'list each endpoint in "supportedInterfaces"',
  },
  { pattern: "preferredTransport", readBy: "0.3", successor: 'put the preferred one first in "supportedInterfaces"' },
  { pattern: "protocolVersion", readBy: "0.3", successor: 'give it in each of "supportedInterfaces"' },
  { pattern: "capabilities.stateTransitionHistory", readBy: "0.3" },
];

/** Members of earlier versions. Each is a warning if clients miss something by it, and otherwise a note. */
export function* retiredMembers(card: JsonObject, versions: CardVersion[]): Generator<PathProblem> {
  for (const { pattern, readBy, loss, successor } of RETIRED) {
    if (readBy && versions.includes(readBy)) continue;
    for (const { value, path } of valuesAt(card, pattern)) {
      const consequence = loss?.occurs(value, card) ? `, so ${loss.words}` : "";
      yield {
        rule: a2aUnreadMember,
        severity: consequence ? "warning" : "note",
        path,
        atKey: true,
        message: `clients of A2A ${versions[0]} do not read "${nameOfPath(path)}" at this place${consequence}`,
        cause: pattern,
        fix: successor ? `${successor}, and remove "${pattern}"` : "remove it",
      };
    }
  }
}

function hidesCredentials(authentication: unknown, { securitySchemes }: JsonObject): boolean {
  if (securitySchemes != null && !isEmpty(securitySchemes)) return false;
  if (member(authentication, "required") === false) return false;
  const schemes = [member(authentication, "schemes") ?? member(authentication, "type") ?? authentication].flat();
  return schemes.some((scheme) => {
    return typeof scheme === "string" ? !/^(none|public|anonymous|)$/i.test(scheme) : scheme && !isEmpty(scheme);
  });
}

function hidesEndpoint(interfaces: unknown, card: JsonObject): boolean {
  const known = new Set(stringsAt(card, "supportedInterfaces.*.url").map(({ value }) => value));
  return stringsAt(interfaces, "*.url").some(({ value }) => !known.has(value));
}
