import type { JsonObject } from "../../../document/json/value.ts";
import { publisherOf } from "../../model/identifier.ts";
import { DEFAULT_PAGE_SIZE, LARGEST_PAGE, ROUTES } from "../../model/registry_api.ts";
import { ApiError } from "../api_error.ts";
import type { Entry } from "../entry.ts";
import type { Layer } from "../layers.ts";
import { mockHandler } from "../mock.ts";
import { pageRange } from "../paging.ts";
import { type Handler, routeOf } from "../routes.ts";
import { type Asked, changeRequest, fault, intercept, type MockFault } from "./fault.ts";

async function everyPage(member: string, ask: (pageToken?: string) => Promise<Response>): Promise<JsonObject[]> {
  const all: JsonObject[] = [];
  let pageToken: string | undefined;
  do {
    const reply = await (await ask(pageToken)).json();
    all.push(...reply[member] ?? []);
    pageToken = reply.pageToken;
  } while (pageToken);
  return all;
}

/** Requests with a text go to a handler that is made once, from the entries that the correct server lists. */
function textHandledBy(make: (entries: Entry[], next: Handler) => Handler): Layer {
  return (next) => {
    let handler: Promise<Handler> | undefined;
    const listedAt = (url: string): Promise<JsonObject[]> =>
      everyPage("items", (pageToken = "") => {
        const parameters = new URLSearchParams({ pageSize: String(LARGEST_PAGE), pageToken });
        return next(new Request(new URL(`${ROUTES.list.path}?${parameters}`, url)));
      });
    const viaHandler: Handler = async (request) => {
      const body = await request.clone().json().catch(() => undefined);
      if (!body?.query?.text) return next(request);
      handler ??= listedAt(request.url).then((entries) => make(entries as Entry[], next));
      return (await handler)(request);
    };
    // Through `intercept`, so that the size of a body is bounded before it is read.
    const bounded = intercept(["search", "explore"], (asked, ask) => ask(asked))(viaHandler);
    return (request) => request.method === "POST" && routeOf(new URL(request.url)) ? bounded(request) : next(request);
  };
}

/** Every entry holds the last label of its publisher, so these words match them all. */
const ignoreText = textHandledBy((entries, next) => {
  const text = [...new Set(entries.map(({ identifier }) => publisherOf(identifier)?.split(".").at(-1)))].join(" ");
  return changeRequest(["search", "explore"], ({ query }) => query.text = text)(next);
});

const reverseRanking = intercept(["search"], async (asked, ask) => {
  const { start, end, tokenAfter } = pageRange(asked, DEFAULT_PAGE_SIZE.search, [asked.query, asked.federation]);
  const ranked = await everyPage("results", (pageToken) => ask({ ...asked, pageSize: LARGEST_PAGE, pageToken }));
  const results = ranked.toReversed().map((result, at) => ({ ...result, score: ranked[at].score }));
  return Response.json({ results: results.slice(start, end), pageToken: tokenAfter(results.length) });
});

function failIf(status: number, message: string, fails: (asked: Asked) => boolean): Layer {
  return intercept(["search"], (asked, ask) => fails(asked) ? new ApiError(status, message).toResponse() : ask(asked));
}

const refuseCharset: Layer = (next) => (request) =>
  routeOf(new URL(request.url)) === "search" && request.headers.get("content-type")?.includes(";")
    ? Promise.resolve(new ApiError(415, "the body must be application/json").toResponse())
    : next(request);

export const RELEVANCE_FAULTS: MockFault[] = [
  fault("ignore-text", "search-text", "Every text gets the same results", ignoreText),
  fault("reverse-ranking", "search-ranking", "The worst match comes first, with the best score", reverseRanking),
  fault(
    "half-indexed",
    "search-by-name",
    "Every other entry is listed, but never found",
    textHandledBy((entries) => mockHandler({ entries: entries.filter((_, at) => at % 2 === 0) })),
  ),
  fault(
    "search-keeps-withdrawn",
    "search-agreement",
    "Search still finds copies of entries that are no longer listed",
    textHandledBy((entries) =>
      mockHandler({ entries: entries.flatMap((entry) => [entry, { ...entry, identifier: `${entry.identifier}-old` }]) })
    ),
  ),
  fault(
    "queries-not-indexed",
    "search-by-query",
    "Search does not look in representativeQueries",
    textHandledBy((entries) => {
      return mockHandler({ entries: entries.map(({ representativeQueries: _, ...rest }) => rest as Entry) });
    }),
  ),
  fault(
    "text-as-syntax",
    "search-text-forms",
    "Search answers 500 to a text with punctuation",
    failIf(500, "syntax error in the query", ({ query }) => /['"?*:()-]/.test(query.text!)),
  ),
  fault(
    "ascii-only",
    "search-text-forms",
    "Search answers 500 to a text outside ASCII",
    failIf(500, "the text cannot be encoded", ({ query }) => /\P{ASCII}/u.test(query.text!)),
  ),
  fault(
    "refuse-empty-members",
    "search-request-forms",
    "Search refuses an empty filter or pageToken",
    failIf(
      400,
      "a member is empty",
      ({ query, pageToken }) => pageToken === "" || JSON.stringify(query.filter) === "{}",
    ),
  ),
  fault("refuse-charset", "search-request-forms", "Search refuses a charset in Content-Type", refuseCharset),
];
