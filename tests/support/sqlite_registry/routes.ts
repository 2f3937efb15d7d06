import { TYPE_LABELS } from "./entries.ts";
import { BadRequest } from "./store.ts";

export class ExpiredToken extends BadRequest {}

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

function demand(condition, message) {
  if (!condition) throw new BadRequest(message);
}

function pageSizeOf(given, standard) {
  const size = given ?? standard;
  demand(Number.isInteger(size) && size > 0, "pageSize must be a positive integer");
  return Math.min(size, 100);
}

function checkQuery(query) {
  demand(isObject(query), "query must be an object");
  demand(query.text === undefined || typeof query.text === "string", "text must be a string");
  demand(query.filter === undefined || isObject(query.filter), "filter must be an object");
  const values = Object.values(query.filter ?? {}).flat();
  demand(values.every((value) => typeof value === "string"), "filter values must be strings");
}

/** Each route takes a parsed request, and gives the body of its reply. */
export function routes(store, on) {
  const cursors = new Map();
  const isMortal = ["short-lived-cursor", "one-cursor", "single-use-cursor", "token-refused"].some(on);
  const births = new Map();
  let requests = 0;

  /** Call it once for each request. */
  function expireCursors() {
    requests++;
    for (const [token, birth] of births) {
      if (on("token-refused") || (on("short-lived-cursor") && requests - birth > 3)) cursors.delete(token);
    }
  }

  function offsetOf(token) {
    if (token === undefined || token === "") return 0;
    const offset = on("server-cursor") || isMortal ? cursors.get(token) : /^row-(\d+)$/.exec(token)?.[1];
    if (offset === undefined && on("junk-token-crash")) throw new Error("cannot decode the token");
    if (offset === undefined && births.has(token)) throw new ExpiredToken("expired pageToken");
    demand(offset !== undefined, "unknown pageToken");
    if (on("single-use-cursor")) cursors.delete(token);
    return Number(offset);
  }

  function tokenFor(offset, previous) {
    if (!on("server-cursor") && !isMortal) return `row-${offset}`;
    const token = (on("server-cursor") && previous) || `cursor-${births.size}`;
    if (on("one-cursor")) cursors.clear();
    births.set(token, requests);
    cursors.set(token, offset);
    return token;
  }

  function page(rows, token, size, slip = 0) {
    const start = offsetOf(token);
    const end = start + size;
    const next = end < rows.length ? tokenFor(end + slip, token) : undefined;
    if (cursors.has(token) && !next) cursors.set(token, end);
    return { rows: rows.slice(start, end), next };
  }

  function search({ query, federation = "auto", pageSize, pageToken }, source) {
    checkQuery(query);
    demand(query.text?.trim(), "query.text is required");
    demand(["auto", "referrals", "none"].includes(federation), "unknown federation mode");
    demand(!(on("context-refused") && "@context" in query), "unknown member: @context");
    if (on("page-size-required") && pageSize === undefined) throw new Error("datatype mismatch");

    const text = on("page-two-forgets-text") && pageToken ? undefined : query.text;
    let matches = store.match(text, on("page-two-forgets-filter") && pageToken ? undefined : query.filter);
    if (on("collapse-publisher")) matches = store.collapse(matches);
    const slip = Number(on("later-pages-drop-one")) - Number(on("pages-overlap"));
    const { rows, next } = page(matches, on("cursor-stuck") ? undefined : pageToken, pageSizeOf(pageSize, 10), slip);
    const results = rows.map(({ id, relevance }) => {
      const entry = store.entry(id);
      const score = on("raw-score") ? relevance : Math.round(100 * relevance / matches[0].relevance);
      return { ...on("lean-results") ? { identifier: entry.identifier } : entry, score, source };
    });
    return {
      results,
      pageToken: on("paging-only-unfederated") && federation !== "none" ? undefined : next,
      referrals: federation === "referrals" ? [] : undefined,
    };
  }

  function facet(rows, { field, limit = 20, minCount = 1 }) {
    demand(Number.isInteger(limit) && limit > 0 && Number.isInteger(minCount), "limit and minCount must be integers");
    let all = store.buckets(rows, field).filter(({ count }) => count >= minCount);
    if (on("explore-labels")) all = all.map(({ value, count }) => ({ value: TYPE_LABELS[value] ?? value, count }));
    const buckets = on("explore-ignores-limit") ? all : all.slice(0, limit);
    if (on("explore-wrong-shape")) return buckets;
    return { buckets, otherCount: all.slice(buckets.length).reduce((sum, { count }) => sum + count, 0) };
  }

  function explore({ query, resultType }) {
    demand(query !== undefined || !on("explore-needs-query"), "query is required");
    checkQuery(query ?? {});
    const wanted = resultType?.facets;
    demand(Array.isArray(wanted) && wanted.every((each) => typeof each?.field === "string"), "facets need a field");
    let rows = store.match(query?.text || undefined, on("explore-ignores-filter") ? undefined : query?.filter);
    if (on("explore-counts-one-page")) rows = rows.slice(0, 10);
    return { resultType: "facets", facets: Object.fromEntries(wanted.map((each) => [each.field, facet(rows, each)])) };
  }

  function list({ filter, orderBy, pageSize, pageToken, nextPageToken }) {
    const matches = store.list(on("list-filter-ignored") ? "" : filter, on("list-order-ignored") ? "" : orderBy);
    const size = pageSizeOf(pageSize ? Number(pageSize) : undefined, 20);
    const token = on("list-token-unread") ? undefined : on("list-own-token-name") ? nextPageToken : pageToken;
    const isRenamed = ["list-token-unread", "list-next-page-token", "list-own-token-name"].some(on);
    const { rows, next } = page(matches, token, size, Number(on("list-drops-one")));
    const total = on("list-total-is-page") ? rows.length : matches.length;
    return {
      items: rows.map(({ id }) => store.entry(id)),
      total: on("capped-total") ? Math.min(total, 100) : total,
      [isRenamed ? "nextPageToken" : "pageToken"]: next,
    };
  }

  return { search, explore, list, expireCursors };
}

export function parseBody(text) {
  let body;
  try {
    body = JSON.parse(text);
  } catch (error) {
    throw new BadRequest(error.message);
  }
  demand(isObject(body), "the body must be an object");
  return body;
}
