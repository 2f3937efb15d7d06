import { parseJson } from "../../document/json/parse_text.ts";
import { faultSentence, nameOfPath, type SchemaFault } from "../../document/json/schema_fault.ts";
import { isObject, member, type Path } from "../../document/json/value.ts";
import { bareName, nearest } from "../../text/near_miss.ts";
import { listed, quote } from "../../text/phrases.ts";
import { LARGEST_PAGE, type Route, ROUTES } from "../model/registry_api.ts";
import { ARD_SCHEMAS } from "../model/schemas.ts";

/** What is wrong with a client's request. Only `required` keeps every registry from answering it. */
export interface RequestFault {
  kind: "required" | "form";
  message: string;
  /** The same for every value that the client may have sent. */
  cause: string;
  fix: string;
}

const MEMBERS = {
  search: ["query", "federation", "pageSize", "pageToken"],
  explore: ["query", "resultType"],
  query: ["text", "filter", "@context"],
  resultType: ["facets"],
  facet: ["field", "limit", "minCount"],
  list: ["filter", "orderBy", "pageSize", "pageToken"],
};

const SMALLEST_BODY = {
  search: '{"query": {"text": "tide tables"}}',
  explore: '{"resultType": {"facets": [{"field": "type"}]}}',
};

const USUAL_SYNONYMS = new Map([["limit", "pageSize"], ["cursor", "pageToken"], ["nextpagetoken", "pageToken"]]);
const MOST_FAULTS = 20;

export async function requestFaults(route: Route, request: Request, body: Uint8Array): Promise<RequestFault[]> {
  const { method, path } = ROUTES[route];
  if (request.method.replace("HEAD", "GET") !== method) {
    return [fault("required", `${path} is called with ${request.method}`, `Use ${method}.`)];
  }
  const faults = parameterFaults(route, new URL(request.url).searchParams);
  if (route === "list") return faults.slice(0, MOST_FAULTS);

  if (!/^application\/json\s*(;|$)/i.test(request.headers.get("content-type") ?? "")) {
    faults.push(fault("form", "the body is not labelled as JSON", "Send Content-Type: application/json."));
  }
  const json = await parseJson(body);
  const bodyFaults = json.problem
    ? [fault("required", "the body is not JSON", `Send a body such as ${SMALLEST_BODY[route]}.`)]
    : [...schemaFaults(route, json.value), ...memberFaults(route, json.value)];
  return [...bodyFaults, ...faults].slice(0, MOST_FAULTS);
}

function fault(kind: RequestFault["kind"], message: string, fix: string): RequestFault {
  return { kind, message, cause: message, fix };
}

function schemaFaults(route: "search" | "explore", body: unknown): RequestFault[] {
  return ARD_SCHEMAS.explainer(`${route}-request`).faults(body).map((found): RequestFault => {
    const message = faultSentence(found, "the body");
    const cause = `${found.keyword} ${nameOfPath(found.path)} ${found.missing ?? ""}`.trim();
    if (concernsRequired(route, found)) {
      return { kind: "required", message, cause, fix: `Send a body such as ${SMALLEST_BODY[route]}.` };
    }
    return { kind: "form", message, cause, fix: `Send ${found.expectation}, or leave the member out.` };
  });
}

function concernsRequired(route: "search" | "explore", { path, keyword, missing }: SchemaFault): boolean {
  // An empty text or list is there, though of no use.
  if (keyword === "minLength" || keyword === "minItems") return false;
  const required = route === "search" ? /^(query(\.text)?)?$/ : /^(resultType(\.facets(\[\d+\](\.field)?)?)?)?$/;
  return missing !== undefined || required.test(nameOfPath(path));
}

function memberFaults(route: "search" | "explore", body: unknown): RequestFault[] {
  const faults = [
    ...unknownMembers(body, [], MEMBERS[route]),
    ...unknownMembers(member(body, "query"), ["query"], MEMBERS.query),
  ];
  if (route === "search") return [...oversizedPage(member(body, "pageSize")), ...faults];

  const resultType = member(body, "resultType");
  const facets = member(resultType, "facets");
  return [
    ...faults,
    ...unknownMembers(resultType, ["resultType"], MEMBERS.resultType),
    ...(Array.isArray(facets) ? facets : []).flatMap((facet, at) =>
      unknownMembers(facet, ["resultType", "facets", at], MEMBERS.facet)
    ),
  ];
}

function unknownMembers(value: unknown, path: Path, known: readonly string[]): RequestFault[] {
  if (!isObject(value)) return [];
  return Object.keys(value).filter((name) => !known.includes(name)).slice(0, MOST_FAULTS).map((name) =>
    fault("form", `${nameOfPath([...path, name])} is not a member that ARD defines`, remedy(name, path, known))
  );
}

function remedy(name: string, path: Path, known: readonly string[]): string {
  const meant = meantName(name, known);
  if (meant) return `Write ${quote(meant)}.`;
  const inQuery = path.length === 0 && meantName(name, MEMBERS.query);
  if (inQuery) return `Send it as query.${inQuery}.`;
  const atRoot = path[0] === "query" && meantName(name, MEMBERS.search);
  if (atRoot) return `Search takes ${quote(atRoot)} at the root of the body.`;
  return `Leave it out. The members here are ${listed(known)}.`;
}

function meantName(name: string, known: readonly string[]): string | undefined {
  return nearest(USUAL_SYNONYMS.get(bareName(name)) ?? bareName(name), known, 1);
}

function oversizedPage(size: unknown): RequestFault[] {
  if (typeof size !== "number" || size <= LARGEST_PAGE) return [];
  return [fault("form", `pageSize is over ${LARGEST_PAGE}`, `Ask for ${LARGEST_PAGE} at most, and follow pageToken.`)];
}

/** A parameter that resembles none of ARD's is left alone and never shown, since it may be a credential. */
function parameterFaults(route: Route, parameters: URLSearchParams): RequestFault[] {
  const faults = [...new Set(parameters.keys())].flatMap((name) => {
    const meant = meantName(name, MEMBERS[route]);
    if (!meant || (route === "list" && meant === name)) return [];
    const fix = route === "list" ? `Write ${quote(meant)}.` : `Send ${quote(meant)} in the body.`;
    return [fault("form", `${ROUTES[route].path} has no parameter ${quote(name)}`, fix)];
  });
  const size = parameters.get("pageSize");
  if (route !== "list" || !size) return faults;
  if (/^[1-9]\d*$/.test(size)) return [...faults, ...oversizedPage(Number(size))];
  return [...faults, fault("form", "pageSize is not an integer of at least 1", "Send one, or leave pageSize out.")];
}
