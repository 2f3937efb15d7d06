import { REGISTRY_TYPE } from "../../model/media_type.ts";
import { ApiError } from "../api_error.ts";
import { changeEntries, changeFilter, changeReply, changeRequest, fault, intercept, type MockFault } from "./fault.ts";

const SEARCH = ["search"] as const;
const REFERRAL = {
  identifier: "urn:air:example.org:registry:main",
  displayName: "Another registry",
  type: REGISTRY_TYPE,
  url: "https://example.org/search",
};

const refusal = (status: number, message: string): Response => new ApiError(status, message).toResponse();
const dropKeys = (isDropped: (key: string) => boolean) =>
  changeFilter("search", (pairs) => pairs.filter(([key]) => !isDropped(key)));

export const SEARCH_FAULTS: MockFault[] = [
  fault(
    "search-missing",
    "search-accepts",
    "Search answers 404",
    intercept(SEARCH, () => refusal(404, "there is no such route")),
  ),
  fault(
    "server-error",
    "search-accepts",
    "Search answers 500",
    intercept(SEARCH, () => refusal(500, "the index is down")),
  ),
  fault(
    "narrow-default-mode",
    "search-default-mode",
    'A search without federation lacks the MCP servers that "auto" finds',
    changeReply(SEARCH, (reply, { federation }) => {
      if (!federation) reply.entries = reply.entries.filter(({ type }) => !String(type).includes("mcp"));
    }),
  ),
  fault(
    "refuse-federation",
    "search-accepts",
    "Search refuses the referrals mode",
    intercept(SEARCH, (asked, ask) => {
      return asked.federation === "referrals" ? refusal(400, "federation is not supported") : ask(asked);
    }),
  ),
  fault(
    "refuse-string-filter",
    "search-accepts",
    "Search refuses a bare string in a filter",
    intercept(SEARCH, (asked, ask) => {
      return Object.values(asked.query.filter ?? {}).every(Array.isArray)
        ? ask(asked)
        : refusal(400, "filter values must be arrays");
    }),
  ),
  fault(
    "not-json",
    "search-shape",
    "Search answers with an HTML page",
    intercept(SEARCH, () => {
      return new Response("<!doctype html><title>Search</title>", { headers: { "content-type": "text/html" } });
    }),
  ),
  fault(
    "wrong-shape",
    "search-shape",
    'Search puts its results in "hits"',
    changeReply(SEARCH, (reply) => {
      Object.assign(reply, { hits: reply.entries, entries: undefined });
    }),
  ),
  fault(
    "missing-identifier",
    "search-identifier",
    "Results have no identifier",
    changeEntries("search", (result) => ({ ...result, identifier: undefined })),
  ),
  fault(
    "fractional-scores",
    "search-score",
    "Scores run from 0 to 1",
    changeEntries("search", (result) => ({ ...result, score: Number(result.score) / 101 })),
  ),
  fault(
    "unsorted-scores",
    "search-score-order",
    "Each page has its worst result first",
    changeReply(SEARCH, ({ entries }) => entries.reverse()),
  ),
  fault(
    "constant-scores",
    "search-score-spread",
    "Every score is 100",
    changeEntries("search", (result) => ({ ...result, score: 100 })),
  ),
  fault(
    "bare-results",
    "search-result-terms",
    "Results hold only an identifier",
    changeEntries("search", ({ identifier }) => ({ identifier })),
  ),
  fault(
    "malformed-referral",
    "search-referral",
    "A referral has no url",
    changeReply(SEARCH, (reply, { federation }) => {
      if (federation === "referrals") reply.referrals = [{ ...REFERRAL, url: undefined }];
    }),
  ),
  fault(
    "stray-referrals",
    "search-referral-mode",
    "Referrals come in every mode",
    changeReply(SEARCH, (reply) => reply.referrals = [REFERRAL]),
  ),

  fault("ignore-filter", "search-filter", "Search ignores its filter", dropKeys(() => true)),
  fault(
    "ignore-publisher-filter",
    "search-filter-publisher",
    'Search ignores the filter key "publisher"',
    dropKeys((key) => key === "publisher"),
  ),
  fault(
    "ignore-dotted-filter",
    "search-filter-path",
    "Search ignores dotted filter keys",
    dropKeys((key) => key.includes(".")),
  ),
  fault(
    "literal-prefixes",
    "search-filter-prefix",
    "Search ignores the query's @context",
    changeRequest(SEARCH, ({ query }) => delete query["@context"]),
  ),
  fault(
    "first-value-only",
    "search-filter-or",
    "Only the first value of a filter key counts",
    changeFilter("search", (pairs) => {
      return pairs.map(([key, values]) => [key, [values].flat().slice(0, 1)]);
    }),
  ),
  fault(
    "first-key-only",
    "search-filter-and",
    "Only the first key of a filter counts",
    changeFilter("search", (pairs) => pairs.slice(0, 1)),
  ),
  fault(
    "ignore-string-filter",
    "search-filter-string",
    "Search ignores a bare string in a filter",
    changeFilter("search", (pairs) => {
      return pairs.filter(([, values]) => Array.isArray(values));
    }),
  ),
];
