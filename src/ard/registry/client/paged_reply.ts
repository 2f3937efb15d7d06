import { isObject, type JsonObject, member } from "../../../document/json/value.ts";
import type { Recorder } from "../../../engine/recorder.ts";
import type { Rule } from "../../../engine/rule.ts";
import { count, listed, quote } from "../../../text/phrases.ts";
import { publisherOf } from "../../model/identifier.ts";
import { domainProblem } from "../../model/publisher_domain.ts";
import { DEFAULT_PAGE_SIZE, LARGEST_PAGE, type ListRequest, type SearchRequest } from "../../model/registry_api.ts";
import type { Exchange } from "./connection.ts";
import { reportEvidence } from "./evidence.ts";
import { PAYLOAD } from "./reply_shape.ts";
import { faultExample, ITEM_RULES, registryRule, routeName, searchReferral, SECTION } from "./route_rules.ts";

export type PagedRoute = "search" | "list";

export interface Item extends JsonObject {
  identifier: string;
}

export interface Page {
  items: Item[];
  /** How many the reply holds, those without an identifier included. */
  size: number;
  token?: string;
  /** The member that held the token, when it is not pageToken. */
  standIn?: string;
  total?: number;
  exchange: Exchange;
}

/** Tells apart the versions of one resource, and its copies from different registries. */
export function keyOf({ identifier, version, source }: Item): string {
  return [identifier, version, source].filter((part) => typeof part === "string").join(" ");
}

const TOKEN_STAND_IN = /page.?token|^next|cursor|continuation/i;

export function readPage(route: PagedRoute, exchange: Exchange): Page {
  const reply = exchange.json as JsonObject;
  const all = reply[PAYLOAD[route]] as unknown[];
  const isToken = (key: string): boolean => typeof reply[key] === "string" && reply[key] !== "";
  const standIn = isToken("pageToken")
    ? undefined
    : Object.keys(reply).find((key) => TOKEN_STAND_IN.test(key) && isToken(key));
  return {
    items: all.filter((item): item is Item => isObject(item) && typeof item.identifier === "string"),
    size: all.length,
    token: isToken(standIn ?? "pageToken") ? reply[standIn ?? "pageToken"] as string : undefined,
    standIn,
    total: typeof reply.total === "number" ? reply.total : undefined,
    exchange,
  };
}

function pageRules(route: PagedRoute): Record<"size" | "defaultSize" | "tokenName", Rule> {
  const rule = registryRule(route);
  return {
    size: rule({
      id: `${route}-page-size`,
      severity: "error",
      requirement: `${routeName(route)} returns at most pageSize entries.`,
      why: "Clients size their context and their screens by it.",
      spec: SECTION[route],
      example: () => faultExample(`${route}-ignore-page-size`),
    }),
    defaultSize: rule({
      id: `${route}-page-bounds`,
      severity: "warning",
      requirement: `A page holds at most ${
        DEFAULT_PAGE_SIZE[route]
      } entries by default, and never more than ${LARGEST_PAGE}.`,
      why: "A client that names no size counts on the default.",
      spec: SECTION[route],
      example: () => faultExample(`${route}-large-default-page`),
    }),
    tokenName: rule({
      id: `${route}-page-token`,
      severity: "warning",
      requirement: 'The token for the next page is in the member "pageToken".',
      why: "A client that follows the spec takes its absence for the last page.",
      spec: SECTION[route],
      example: () => faultExample("next-page-token"),
    }),
  };
}

export const PAGE_RULES = { search: pageRules("search"), list: pageRules("list") };

const searchRule = registryRule("search");

export const RESULT_RULES = {
  order: searchRule({
    id: "search-score-order",
    severity: "warning",
    requirement: "Results come in descending order of score.",
    why: "Clients take the first results for the best ones.",
    spec: SECTION.search,
    example: () => faultExample("unsorted-scores"),
  }),
  strayReferrals: searchRule({
    id: "search-referral-mode",
    severity: "warning",
    requirement: 'Referrals appear only when federation is "referrals".',
    why: "A client that asked for another mode does not expect them, and may search those registries twice.",
    spec: "ARD §5.4",
    example: () => faultExample("stray-referrals"),
  }),
  omittedTerms: searchRule({
    id: "search-result-terms",
    severity: "note",
    requirement: "A result has score, source, displayName and type.",
    why: "Only the identifier is required, but OpenAPI lists these, and a client cannot show much without them.",
    spec: `${SECTION.search} and OpenAPI`,
    example: () => faultExample("bare-results"),
  }),
};

const USUAL_TERMS = ["score", "source", "displayName", "type"];

/** What must hold for any page, whatever it was fetched for. */
export function checkPage(
  route: PagedRoute,
  request: SearchRequest | ListRequest,
  page: Page,
  recorder: Recorder,
): void {
  const { size, defaultSize, tokenName } = PAGE_RULES[route];
  const exchanges = [page.exchange];
  const { pageSize } = request;
  const most = Math.min(pageSize ?? DEFAULT_PAGE_SIZE[route], LARGEST_PAGE);
  const sizeRule = pageSize === most ? size : defaultSize;
  if (page.size > most) {
    const message = `${routeName(route)} returns more entries than ${
      pageSize === most ? "pageSize" : "the spec's bounds allow"
    }`;
    reportEvidence(recorder, sizeRule, { message, expected: `at most ${most}`, actual: String(page.size), exchanges });
  } else if (page.size === most || page.token !== undefined) {
    // A page that holds all there is would look the same with no bound at all.
    recorder.ran(sizeRule);
  }

  if (page.token !== undefined) recorder.ran(tokenName);
  if (page.standIn) {
    const message = `the token for the next page is in ${quote(page.standIn)}`;
    reportEvidence(recorder, tokenName, { message, expected: '"pageToken"', actual: quote(page.standIn), exchanges });
  }
  for (const publisher of new Set(page.items.map(({ identifier }) => publisherOf(identifier)))) {
    const problem = publisher && domainProblem(publisher);
    if (!problem) continue;
    const evidence = {
      message: `the publisher in an identifier ${problem}`,
      expected: "a fully qualified domain name",
    };
    reportEvidence(recorder, ITEM_RULES[route].identifier, { ...evidence, actual: quote(publisher), exchanges });
  }
  if ("query" in request) checkResults(request, page, recorder);
}

function checkResults({ federation }: SearchRequest, { items, exchange }: Page, recorder: Recorder): void {
  const { order, strayReferrals, omittedTerms } = RESULT_RULES;
  const exchanges = [exchange];
  const scores = items.map(({ score }) => score).filter((score) => typeof score === "number");
  const rise = scores.findIndex((score, at) => score > scores[at - 1]);
  if (scores.length > 1) recorder.ran(order);
  else if (items.length > 1) recorder.notOffered("results have no scores", order);
  if (rise > 0) {
    const actual = `${scores[rise - 1]}, then ${scores[rise]}`;
    reportEvidence(recorder, order, {
      message: "scores rise within a page",
      expected: "descending scores",
      actual,
      exchanges,
    });
  }

  const { referrals } = exchange.json as JsonObject;
  if (federation !== "referrals") recorder.ran(strayReferrals);
  if (federation !== "referrals" && Array.isArray(referrals) && referrals.length > 0) {
    const message = 'the reply has referrals, though federation is not "referrals"';
    reportEvidence(recorder, strayReferrals, {
      message,
      expected: "none",
      actual: count(referrals.length, "referral"),
      exchanges,
    });
  }

  for (const referral of Array.isArray(referrals) ? referrals : []) checkReferralUrl(referral, exchange, recorder);

  const omitted = listed(USUAL_TERMS.filter((term) => items.some((item) => item[term] === undefined)));
  if (items.length > 0) recorder.ran(omittedTerms);
  if (omitted) {
    const evidence = { message: `results leave out ${omitted}`, cause: "omitted", expected: listed(USUAL_TERMS) };
    reportEvidence(recorder, omittedTerms, { ...evidence, actual: `no ${omitted}`, exchanges });
  }
}

/** A warning, because only a later revision of ARD forbids clients to add the route themselves. */
function checkReferralUrl(referral: unknown, exchange: Exchange, recorder: Recorder): void {
  const url = member(referral, "url");
  if (typeof url !== "string" || !URL.canParse(url) || /\/search\/?$/.test(new URL(url).pathname)) return;
  reportEvidence(recorder, searchReferral, {
    severity: "warning",
    message: "a referral's url is not a search endpoint",
    expected: "a URL whose path ends in /search",
    actual: quote(url),
    fix: "give the endpoint and not the base URL, since a client requests the url as it is",
    exchanges: [exchange],
  });
}

export function sampleOf(keys: readonly string[]): string {
  return listed([...new Set(keys.map((key) => key.split(" ")[0]))], "and", 3);
}
