import { ROUTES } from "../model/registry_api.ts";
import { ApiError } from "./api_error.ts";
import { requestFaults } from "./request_faults.ts";
import { readBody } from "./requests.ts";
import { type Handler, routeOf } from "./routes.ts";

export type Layer = (next: Handler) => Handler;

export const errorBodies: Layer = (next) => (request) =>
  next(request).catch((error) => (error instanceof ApiError ? error : new ApiError(500, String(error))).toResponse());

/** The manifest stays public, as it is on a real site. */
export function bearerAuth(token: string): Layer {
  return (next) => (request) => {
    const given = /^Bearer +(.+)$/i.exec(request.headers.get("authorization") ?? "")?.[1];
    if (given === token || !routeOf(new URL(request.url))) return next(request);
    const message = given ? "the bearer token is wrong" : "a bearer token is required";
    return Promise.resolve(new ApiError(401, message, { "www-authenticate": "Bearer" }).toResponse());
  };
}

export const cors: Layer = (next) => async (request) => {
  const response = request.method !== "OPTIONS" ? await next(request) : new Response(null, {
    status: 204,
    headers: {
      "access-control-allow-methods": "GET, POST, OPTIONS",
      "access-control-allow-headers": request.headers.get("access-control-request-headers") ??
        "authorization, content-type",
    },
  });
  response.headers.set("access-control-allow-origin", "*");
  response.headers.set("access-control-expose-headers", "retry-after");
  return response;
};

/** Logs each request with what is wrong with it. The query string is left out: clients put credentials there. */
export function requestLog(log: (line: string) => void): Layer {
  return (next) => async (request) => {
    const started = performance.now();
    const url = new URL(request.url);
    const line = `${request.method} ${url.pathname}`;
    const route = request.method === "OPTIONS" ? undefined : routeOf(url);
    const complaints: string[] = [];
    const inspect: Handler = async () => {
      if (!route) return next(request);
      const { method, headers } = request;
      const hasBody = request.body !== null && method !== "GET" && method !== "HEAD";
      const body = await readBody(request);
      for (const { kind, message, fix } of await requestFaults(route, request, body)) {
        complaints.push(`  ${kind === "required" ? "error" : "warning"}: ${message}. ${fix}`);
      }
      return next(new Request(url, { method, headers, body: hasBody ? body : undefined }));
    };
    const response = await errorBodies(inspect)(request);
    if (!route && response.status === 404) complaints.push(...pathComplaints(url));
    log(`${line} ${response.status} ${Math.round(performance.now() - started)} ms`);
    complaints.forEach((complaint) => log(complaint));
    return response;
  };
}

/** As when a client adds /search to a referral's url, or doubles a slash. */
function pathComplaints({ pathname }: URL): string[] {
  return Object.values(ROUTES).filter(({ path }) => pathname.replace(/\/$/, "").endsWith(path))
    .map(({ path }) => `  warning: ${path} is called at the wrong path. Use ${path} or /api${path}.`);
}

/** The first layer is the outermost. */
export function layered(layers: readonly (Layer | false | undefined)[], core: Handler): Handler {
  return layers.reduceRight((next: Handler, layer) => layer ? layer(next) : next, core);
}
