import { quote } from "../../text/phrases.ts";
import { type Route, ROUTES } from "../model/registry_api.ts";
import { ApiError } from "./api_error.ts";
import type { Content } from "./example_site.ts";
import { publishedAt } from "./published.ts";
import type { MockRegistry } from "./registry.ts";
import { jsonBody, listRequest } from "./requests.ts";
import { fileResponse } from "./site_pieces.ts";

export type Handler = (request: Request) => Promise<Response>;

/** Routes answer both at the root and under /api. */
export function routeOf({ pathname }: URL): Route | undefined {
  const path = pathname.replace(/^\/api(?=\/)/, "").replace(/\/$/, "");
  return (Object.keys(ROUTES) as Route[]).find((route) => ROUTES[route].path === path);
}

/** The correct server. It throws an `ApiError` for a request that it refuses. */
export function mockRoutes(registry: MockRegistry, content: Content): Handler {
  return async (request) => {
    const url = new URL(request.url);
    const route = routeOf(url);
    if (!route) return publishedFile(request, content);
    expectMethod(request, ROUTES[route].method);

    switch (route) {
      case "search": {
        const source = url.origin + url.pathname.replace(/search\/?$/, "");
        return Response.json(
          await registry.search(await jsonBody(request, "search-request"), { source, via: request.headers.get("via") }),
        );
      }
      case "explore":
        return Response.json(await registry.explore(await jsonBody(request, "explore-request")));
      case "list":
        return Response.json(registry.list(listRequest(url)));
    }
  };
}

function publishedFile(request: Request, content: Content): Response {
  const url = new URL(request.url);
  const file = publishedAt(url, content);
  if (!file) throw new ApiError(404, `there is no route ${quote(url.pathname)}`);
  expectMethod(request, "GET");
  return fileResponse(file);
}

function expectMethod(request: Request, method: string): void {
  if (request.method.replace("HEAD", "GET") !== method) throw new ApiError(405, `use ${method}`, { allow: method });
}
