// A registry on SQLite's full-text search. It shares no code with the mock or the probes, so it tests them fairly.
import { serve } from "./http.ts";
import { seededEntries } from "./sqlite_registry/entries.ts";
import { ExpiredToken, parseBody, routes } from "./sqlite_registry/routes.ts";
import { BadRequest, Store } from "./sqlite_registry/store.ts";
import { switchboard } from "./sqlite_registry/switches.ts";

/**
 * Serves on loopback until `await using` ends. `switches` names bugs and designs of `sqlite_registry/switches.ts`.
 * Requests beyond `perSecond` get a 429.
 */
export async function sqliteRegistry(
  { switches = [], size = 227, seed = 1, entries = seededEntries(size, seed), perSecond = Infinity } = {},
) {
  const on = switchboard(switches);
  const store = new Store(entries, on);
  const { search, explore, list, expireCursors } = routes(store, on);
  let admitted = [];

  function failure(status, errorCode, message, headers) {
    return Response.json(on("framework-errors") ? { detail: message } : { errorCode, message }, { status, headers });
  }

  function admit() {
    const now = Date.now();
    admitted = admitted.filter((time) => now - time < 1000);
    if (admitted.length >= perSecond) return false;
    admitted.push(now);
    return true;
  }

  async function answer(request) {
    const url = new URL(request.url);
    const route = `${request.method} ${url.pathname}`;
    const text = await request.text();
    if (!admit()) return failure(429, "RATE_LIMIT_EXCEEDED", "slow down", { "retry-after": "1" });
    expireCursors();
    store.seedWith(text);
    if (route === "POST /search") return Response.json(search(parseBody(text), url.origin));
    if (route === "POST /explore") {
      if (on("no-explore")) return failure(501, "NOT_IMPLEMENTED", "explore is not offered");
      return Response.json(explore(parseBody(text)));
    }
    if (route === "GET /agents" && !on("no-list")) return Response.json(list(Object.fromEntries(url.searchParams)));
    return failure(404, "NOT_FOUND", `no route for ${route}`);
  }

  const server = await serve((request) =>
    answer(request).catch((error) => {
      if (error instanceof ExpiredToken && on("cursor-gone")) return failure(410, "EXPIRED", error.message);
      if (error instanceof BadRequest) return failure(400, "INVALID_ARGUMENT", error.message);
      return failure(500, "INTERNAL_ERROR", error.message);
    })
  );
  async function close() {
    await server.close();
    store.close();
  }
  return { ...server, entries, close, [Symbol.asyncDispose]: close };
}
