import { tryParse } from "../../../document/json/parse.ts";
import { type JsonObject, member } from "../../../document/json/value.ts";
import { listen } from "../../../io/http/server.ts";
import { lossyText } from "../../../io/streams.ts";
import { ApiError } from "../../mock/api_error.ts";
import { cors, errorBodies, layered } from "../../mock/layers.ts";
import { type RequestFault, requestFaults } from "../../mock/request_faults.ts";
import { readBody } from "../../mock/requests.ts";
import { type Route, ROUTES } from "../../model/registry_api.ts";

export const BASE_PATH = "/ard/v1";
const MOST_CALLS = 200;

/** One request that arrived. */
export interface Call {
  url: URL;
  /** The route that its path ends with, whatever comes before. */
  route?: Route;
  faults: RequestFault[];
  /** As a registry would read it. */
  pageToken: unknown;
  /** The address, headers and body, for finding a value that was sent in the wrong place. */
  text: string;
}

export interface Page {
  results: JsonObject[];
  pageToken?: string;
  referrals?: JsonObject[];
}

export interface WatchedRegistry {
  base: string;
  calls: Call[];
  close(): Promise<void>;
}

/** Answers whatever is asked, however wrongly, so that one fault of a client does not hide its others. */
export async function watchedRegistry(pageFor: (call: Call, base: string) => Page): Promise<WatchedRegistry> {
  const calls: Call[] = [];
  async function answer(request: Request): Promise<Response> {
    if (calls.length >= MOST_CALLS) throw new ApiError(400, `this registry answers only ${MOST_CALLS} requests`);
    const url = new URL(request.url);
    const path = url.pathname.replace(/\/+$/, "");
    const route = (Object.keys(ROUTES) as Route[]).find((each) => path.endsWith(ROUTES[each].path));
    const body = await readBody(request);
    const json = tryParse(lossyText(body));
    const call: Call = {
      url,
      route,
      faults: route ? await requestFaults(route, request, body) : [],
      pageToken: route === "list" ? url.searchParams.get("pageToken") : member(json, "pageToken"),
      text: [url.href, ...request.headers.values(), lossyText(body)].join("\n"),
    };
    calls.push(call);
    if (!route) throw new ApiError(404, "there is no such route");
    return Response.json(replyOf(route, pageFor(call, url.origin + BASE_PATH), json));
  }
  const { url, close } = await listen(layered([cors, errorBodies], answer));
  return { base: url + BASE_PATH, calls, close };
}

function replyOf(route: Route, page: Page, body: unknown): JsonObject {
  if (route === "search") return { ...page };
  if (route === "list") return { items: page.results, pageToken: page.pageToken };
  // The identifiers stand as values, so that a client which only explores has something to print.
  const buckets = page.results.map(({ identifier }) => ({ value: identifier, count: 1 }));
  const asked = member(member(body, "resultType"), "facets");
  const fields = (Array.isArray(asked) ? asked : []).map((facet) => member(facet, "field"));
  const facets = fields.filter((field) => typeof field === "string").map((field) => [field, { buckets }]);
  return { resultType: "facets", facets: Object.fromEntries(facets) };
}
