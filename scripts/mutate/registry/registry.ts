// A plain, correct registry, which is the text that gets mutated. It imports nothing, so it loads from a string.

// deno-lint-ignore no-explicit-any
type Json = any;
export type Handler = (request: Request) => Promise<Response>;

export interface Settings {
  url: string;
  entries: Json[];
  upstream?: { url: string; handler: Handler };
}

class BadRequest extends Error {}

export function registry(settings: Settings): Handler {
  return async (request) => {
    const { pathname, searchParams } = new URL(request.url);
    const route = `${request.method} ${pathname}`;
    try {
      if (route === "POST /search") return Response.json(await search(settings, await request.json()));
      if (route === "POST /explore") return Response.json(explore(settings.entries, await request.json()));
      if (route === "GET /agents") return Response.json(list(settings.entries, Object.fromEntries(searchParams)));
      return failure(404, "NOT_FOUND", "There is no such route.");
    } catch (error) {
      if (error instanceof BadRequest || error instanceof SyntaxError) {
        return failure(400, "INVALID_ARGUMENT", error.message);
      }
      return failure(500, "INTERNAL_ERROR", "The request failed.");
    }
  };
}

function failure(status: number, errorCode: string, message: string): Response {
  return Response.json({ errorCode, message }, { status });
}

function demand(condition: unknown, message: string): void {
  if (!condition) throw new BadRequest(message);
}

async function search({ url, entries, upstream }: Settings, body: Json): Promise<Json> {
  const { query, pageSize = 10, pageToken, federation = "auto" } = body;
  demand(typeof query?.text === "string", "The query needs a text.");
  demand(["auto", "referrals", "none"].includes(federation), "There is no such federation mode.");
  let results = matching(entries, query).map((entry) => resultOf(entry, scoreOf(entry, query.text), url));
  if (upstream && federation === "auto") {
    const theirs = await searchUpstream(upstream, query);
    const held = new Set(results.map((result) => result.identifier));
    results = [...results, ...theirs.filter((result) => !held.has(result.identifier))];
  }
  const page = pageOf(results.toSorted((a, b) => b.score - a.score), pageSize, pageToken);
  const referrals = upstream && federation === "referrals" ? [referralTo(upstream.url)] : undefined;
  return { results: page.members, pageToken: page.next, referrals };
}

function resultOf({ identifier, displayName, type, url }: Json, score: number, source: string): Json {
  return { identifier, displayName, type, url, score, source };
}

function referralTo(base: string): Json {
  return {
    identifier: "urn:air:partner.example:registry:main",
    displayName: "Partner registry",
    type: "application/ai-registry+json",
    url: `${base}/search`,
  };
}

async function searchUpstream({ url, handler }: Json, query: Json): Promise<Json[]> {
  const forwarded = { text: query.text, filter: query.filter, "@context": query["@context"] };
  const body = JSON.stringify({ query: forwarded, federation: "none", pageSize: 100 });
  const reply = await handler(new Request(`${url}/search`, { method: "POST", body }));
  return reply.ok ? (await reply.json()).results : [];
}

function pageOf(all: Json[], asked: number, token?: string): { members: Json[]; next?: string } {
  demand(Number.isInteger(asked) && asked >= 1, "The page size must be a positive integer.");
  demand(!token || /^from-\d+$/.test(token), "The page token is unknown.");
  const start = token ? Number(token.replace("from-", "")) : 0;
  const end = start + Math.min(asked, 100);
  return { members: all.slice(start, end), next: end < all.length ? `from-${end}` : undefined };
}

function matching(entries: Json[], query: Json): Json[] {
  const wanted = Object.entries(query.filter ?? {});
  return entries
    .filter((entry) => !query.text || scoreOf(entry, query.text) > 0)
    .filter((entry) => wanted.every(([key, values]) => holds(entry, key, [values].flat(), query["@context"])));
}

function holds(entry: Json, key: string, values: Json[], context: Json): boolean {
  const held = valuesOf(entry, key, context);
  return values.some((value) => held.includes(value));
}

function valuesOf(entry: Json, key: string, context?: Json): Json[] {
  if (key === "publisher") return [entry.identifier.split(":")[2]];
  if (key.includes(":")) {
    const terms = Object.keys(entry).filter((term) => expand(term, entry["@context"]) === expand(key, context));
    return terms.flatMap((term) => entry[term]);
  }
  return key.split(".").reduce((found, step) => found.flatMap((value) => value[step] ?? []), [entry]);
}

function expand(term: string, context: Json): string {
  const [prefix, name] = term.split(":");
  const namespace = [context].flat().find((bindings) => bindings?.[prefix])?.[prefix];
  return namespace ? `${namespace}${name}` : term;
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

function scoreOf(entry: Json, text: string): number {
  const asked = wordsOf(text);
  const known = wordsOf([entry.displayName, entry.description, entry.representativeQueries].join(" "));
  return Math.ceil(100 * asked.filter((word) => known.includes(word)).length / asked.length);
}

function explore(entries: Json[], { query = {}, resultType }: Json): Json {
  demand(Array.isArray(resultType?.facets), "The result type needs facets.");
  const matched = matching(entries, query);
  const facets = resultType.facets.map((facet: Json) => [facet.field, facetOf(matched, facet, query["@context"])]);
  return { resultType: "facets", facets: Object.fromEntries(facets) };
}

function facetOf(entries: Json[], { field, limit = 20, minCount = 1 }: Json, context: Json): Json {
  demand(typeof field === "string", "A facet needs a field.");
  const counts = new Map<string, number>();
  for (const value of entries.flatMap((entry) => valuesOf(entry, field, context))) {
    counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  const buckets = [...counts]
    .map(([value, count]) => ({ value, count }))
    .filter(({ count }) => count >= minCount)
    .sort((a, b) => b.count - a.count);
  const otherCount = buckets.slice(limit).reduce((sum, { count }) => sum + count, 0);
  return { buckets: buckets.slice(0, limit), otherCount };
}

function list(entries: Json[], { filter, orderBy, pageSize, pageToken }: Json): Json {
  const tests = filter ? filter.split(" AND ").map(testOf) : [];
  const kept = entries.filter((entry) => tests.every((test: Json) => test(entry)));
  const page = pageOf(orderBy ? ordered(kept, orderBy) : kept, Number(pageSize || 20), pageToken);
  return { items: page.members, total: kept.length, pageToken: page.next };
}

function testOf(clause: string): (entry: Json) => boolean {
  const [, field, value] = clause.match(/^(\w+) *[=>] *['"](.*)['"]$/) ?? [];
  if (field === "updatedAfter") return (entry) => Date.parse(entry.updatedAt) > Date.parse(value);
  if (field === "displayName") return (entry) => entry.displayName.toLowerCase().includes(value.toLowerCase());
  demand(field === "type" || field === "publisherId", "The filter is not supported.");
  return (entry) => holds(entry, field === "type" ? "type" : "publisher", value.split(","), {});
}

function ordered(entries: Json[], orderBy: string): Json[] {
  const [field, direction] = orderBy.split(" ");
  demand(field === "displayName" || field === "updatedAt", "The order is not supported.");
  const sign = direction === "DESC" ? -1 : 1;
  return entries.toSorted((a, b) => sign * a[field].localeCompare(b[field]));
}
