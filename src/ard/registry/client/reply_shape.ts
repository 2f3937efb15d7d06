import { nameOfPath, type SchemaFault } from "../../../document/json/schema_fault.ts";
import { isObject, type JsonObject, member, toPointer } from "../../../document/json/value.ts";
import type { Recorder } from "../../../engine/recorder.ts";
import type { Rule } from "../../../engine/rule.ts";
import { kindOf, listed, quote } from "../../../text/phrases.ts";
import { acceptsResult } from "../../manifest/entry_validator.generated.ts";
import { problemOf } from "../../model/identifier.ts";
import { isJsonType } from "../../../io/http/media_type.ts";
import type { Route } from "../../model/registry_api.ts";
import { ARD_SCHEMAS } from "../../model/schemas.ts";
import type { Exchange } from "./connection.ts";
import { replyInWords, reportEvidence } from "./evidence.ts";
import { ITEM_RULES, ROUTE_RULES, routeName, searchReferral, searchScore } from "./route_rules.ts";

export const PAYLOAD: Record<Route, string> = { search: "results", list: "items", explore: "facets" };

const OPTIONAL_MEMBERS = new Set<unknown>(["pageToken", "referrals", "total", "otherCount", "count"]);
const MOST_FAULTS_READ = 1000;

/** Checks a 200 reply against its schema. Returns whether its payload can be used. */
export function checkReplyShape(route: Route, exchange: Exchange, recorder: Recorder): boolean {
  const rules = ROUTE_RULES[route];
  const { json, contentType } = exchange;
  const exchanges = [exchange];
  if (json === undefined) {
    const message = `the reply to ${routeName(route)} is not JSON`;
    reportEvidence(recorder, rules.shape, {
      message,
      expected: "a JSON object",
      actual: replyInWords(exchange),
      exchanges,
    });
    return false;
  }
  recorder.ran(rules.shape, rules.labelled, rules.nulls);
  if (!isJsonType(contentType)) {
    const message = `the reply to ${routeName(route)} is JSON, but is not labelled so`;
    const actual = contentType ? `Content-Type: ${contentType}` : "no Content-Type";
    reportEvidence(recorder, rules.labelled, {
      message,
      expected: "Content-Type: application/json",
      actual,
      exchanges,
    });
  }

  // A huge reply shows only its first fault, so each schema lists the payload before the other members.
  const { faults, isComplete } = ARD_SCHEMAS.explainer(`${route}-response`).examine(withoutValidItems(route, json));
  if (!isComplete || faults.length > MOST_FAULTS_READ) {
    const unseen = route === "explore" ? [] : Object.values(ITEM_RULES[route]);
    recorder.notVerified("a reply was too large or too faulty to be checked to its end", rules.shape, ...unseen);
  }
  let isUsable = true;
  for (const fault of faults.slice(0, MOST_FAULTS_READ)) {
    const rule = ruleFor(route, fault);
    if (!rule) continue;
    if (rule === rules.shape && (fault.missing ?? fault.path[0] ?? PAYLOAD[route]) === PAYLOAD[route]) isUsable = false;
    if (rule === rules.shape && route === "explore" && fault.path[0] === "facets") isUsable = false;
    const evidence = { ...describe(route, fault), exchanges };
    // Facets in another layout break the schema once for each field and member, yet need one fix.
    reportEvidence(recorder, rule, route === "explore" ? { ...evidence, cause: rule.id } : evidence);
  }
  if (isUsable && route !== "explore") noteWhatWasSeen(route, json as JsonObject, recorder);
  return isUsable;
}

/** The explaining validator is slow, so it is spared a page of items that the generated one accepts. */
function withoutValidItems(route: Route, reply: unknown): unknown {
  const items = member(reply, PAYLOAD[route]);
  if (route === "explore" || !Array.isArray(items) || !items.every(isValidItem)) return reply;
  return { ...reply as JsonObject, [PAYLOAD[route]]: [] };
}

function isValidItem(item: unknown): boolean {
  try {
    return acceptsResult(item);
  } catch (error) {
    // An identifier of megabytes overflows the pattern's stack.
    if (error instanceof RangeError) return false;
    throw error;
  }
}

function ruleFor(route: Route, { path, keyword, missing, value }: SchemaFault): Rule | undefined {
  const isInItem = route !== "explore" && path[0] === PAYLOAD[route] && path.length > 1;
  if (!isInItem) {
    if (value === null && OPTIONAL_MEMBERS.has(path.at(-1))) return ROUTE_RULES[route].nulls;
    return path[0] === "referrals" ? searchReferral : ROUTE_RULES[route].shape;
  }
  const term = path[2] ?? missing ?? "identifier";
  if (term === "identifier") return ITEM_RULES[route].identifier;
  // In a listing these are terms like any unknown one.
  if (route === "list" && (term === "score" || term === "source")) return undefined;
  if (term === "score") return searchScore;
  // A result may leave out anything but its identifier.
  if (missing) return undefined;
  return keyword === "type" ? ITEM_RULES[route].termType : ITEM_RULES[route].termValue;
}

function describe(route: Route, fault: SchemaFault) {
  const { path, value, missing, keyword } = fault;
  const isIdentifier = path.at(-1) === "identifier" && keyword === "anyOf";
  const problem = isIdentifier ? problemOf(value as string) : undefined;
  const name = nameOfPath(path) || `the reply to ${routeName(route)}`;
  const members = isObject(value) ? listed(Object.keys(value).map(quote)) || "no members" : "";
  return {
    message: `${name} ${problem?.complaint ?? fault.complaint}`,
    cause: `${path.filter((step) => typeof step === "string").slice(0, 2)} ${problem?.cause ?? missing ?? keyword}`,
    pointer: toPointer(path),
    expected: missing ? `a member "${missing}"` : fault.expectation,
    actual: missing ? `an object with ${members}` : valueInWords(value),
  };
}

function valueInWords(value: unknown): string {
  if (typeof value === "string") return quote(value);
  return typeof value === "object" ? kindOf(value) : String(value);
}

function noteWhatWasSeen(route: "search" | "list", reply: JsonObject, recorder: Recorder): void {
  const items = reply[PAYLOAD[route]] as unknown[];
  if (items.length > 0) recorder.ran(...Object.values(ITEM_RULES[route]));
  if (route === "list") return;
  if (items.some((item) => member(item, "score") !== undefined)) recorder.ran(searchScore);
  if (member(reply.referrals, 0) !== undefined) recorder.ran(searchReferral);
}
