import type { PathProblem } from "../../document/document.ts";
import { changed, type MemberChange, withChanges } from "../../document/json/member_edits.ts";
import { isObject, type JsonObject, member, type Path } from "../../document/json/value.ts";
import { isRefusal, isRename } from "../card_repairs.ts";
import { renameFix } from "../schema_problems.ts";
import { isEmpty, valuesAt } from "./card.ts";
import { CARD_MESSAGE } from "./proto_fields.ts";
import { a2aProtocolVersion } from "./rules.ts";
import { SCHEME_KINDS } from "./security.ts";
import { shapeProblems } from "./shapes.ts";

/** For a card of 0.3 alone, whose other `problems` come first. The repair only adds, so the card serves both versions. */
export function upgradeAdvice(card: JsonObject, problems: PathProblem[]): PathProblem[] {
  if (problems.some(isRefusal)) return [];
  const changes = problems.some(isRename) ? undefined : additionsFor(card);
  const holds = changes && shapeProblems(changed(card, changes), ["1.0"]).length === 0;
  return [{
    rule: a2aProtocolVersion,
    severity: "note",
    path: ["url"],
    atKey: true,
    cause: "no supportedInterfaces",
    message: 'the card has no "supportedInterfaces", so clients that read only A2A 1.0 cards find no endpoint',
    fix: 'keep "url", list each endpoint in "supportedInterfaces" with the version that it speaks, ' +
      "and write any security as 1.0 does too",
    rewrite: holds ? withChanges(changes) : undefined,
    isSuggested: true,
  }];
}

/** Undefined when the card does not say enough, or already has a member that would be added. */
function additionsFor(card: JsonObject): MemberChange[] | undefined {
  // Beside "url", a higher number is as likely to be the agent's own version.
  const protocolVersion = /^0\.[1-3](?=\.|$)/.exec(String(card.protocolVersion))?.[0];
  if (!protocolVersion || typeof card.preferredTransport !== "string") return undefined;
  const supportedInterfaces = interfacesOf(card).map((each) => ({ ...each, protocolVersion }));
  const additions: { path: Path; gains: JsonObject; after?: string }[] = [
    { path: [], gains: { supportedInterfaces }, after: "preferredTransport" },
  ];
  if (card.supportsAuthenticatedExtendedCard === true && member(card.capabilities, "extendedAgentCard") !== true) {
    additions.push({ path: ["capabilities"], gains: { extendedAgentCard: true } });
  }
  for (const [name, scheme] of Object.entries(card.securitySchemes ?? {})) {
    additions.push({ path: ["securitySchemes", name], gains: wrapped(scheme) });
  }
  for (const { value, path } of [{ value: card, path: [] }, ...valuesAt(card, "skills.*")]) {
    const security = member(value, "security");
    if (!Array.isArray(security) || isEmpty(security)) continue;
    additions.push({ path, gains: { securityRequirements: security.map(requirement) }, after: "security" });
  }
  const isTaken = additions.some(({ path, gains }) => {
    const holder = path.reduce(member, card) as JsonObject;
    return Object.keys(gains).some((key) => Object.hasOwn(holder, key) || renameFix(holder, key));
  });
  return isTaken ? undefined : additions;
}

/** The preferred one first, and each once. */
function interfacesOf(card: JsonObject): JsonObject[] {
  const additional = valuesAt(card, "additionalInterfaces.*").map(({ value }) => value as JsonObject);
  const all = [{ url: card.url, transport: card.preferredTransport }, ...additional]
    .map(({ url, transport }) => ({ url, protocolBinding: transport }));
  return [...new Map(all.map((each) => [JSON.stringify(each), each])).values()];
}

function wrapped(scheme: JsonObject): JsonObject {
  const { wrapper } = SCHEME_KINDS.find(({ type }) => type === scheme.type)!;
  const members = Object.keys(CARD_MESSAGE.securitySchemes.message![wrapper].message!)
    .map((name) => [name, scheme[name === "location" ? "in" : name]]);
  return { [wrapper]: Object.fromEntries(members.filter(([, value]) => value !== undefined)) };
}

function requirement(scopes: unknown): JsonObject {
  const named = Object.entries(isObject(scopes) ? scopes : {});
  return { schemes: Object.fromEntries(named.map(([name, list]) => [name, { list }])) };
}
