import assert from "node:assert/strict";
import { HttpClient } from "../../src/io/http/client.ts";
import { networkTransport } from "../../src/io/http/network.ts";
import { listen } from "../../src/io/http/server.ts";
import { Secrets } from "../../src/io/secrets.ts";

/** A real server on loopback that remembers its requests. */
export async function serve(handler) {
  const requests = [];
  const server = await listen((request) => {
    requests.push({ method: request.method, url: new URL(request.url), headers: new Headers(request.headers) });
    return handler(request);
  });
  return { ...server, requests, [Symbol.asyncDispose]: server.close };
}

/** Each path maps to a function, an HTML or plain text, or a value to send as JSON. Others answer 404. */
export function site(routes) {
  return serve((request) => {
    const route = routes[new URL(request.url).pathname];
    if (route === undefined) return new Response("not found", { status: 404 });
    if (typeof route === "function") return route(request);
    const type = typeof route !== "string" || route.startsWith("{")
      ? "application/json"
      : route[0] === "<"
      ? "text/html"
      : "text/plain";
    const body = typeof route === "string" ? route : JSON.stringify(route, null, 2);
    return new Response(body, { headers: { "content-type": type, "access-control-allow-origin": "*" } });
  });
}

export const status = (code, body = "", headers = {}) => () => new Response(body || null, { status: code, headers });
export const redirect = (location, code = 302) => status(code, "", { location });

/** Sends its headers, and then nothing. */
export const never = () => new Response(new ReadableStream());

// Below the range from which the system serves port 0 and outgoing connections.
const FIRST_PORT = 21_000;
const PORTS = 4000;
const reservations = [];

/**
 * A port that nothing listens on, and that no other test takes before this file ends. Test files run side by side, so
 * each port is reserved by listening on its twin, which lies `PORTS` higher.
 */
export function freePort() {
  const listenOn = (port) => Deno.listen({ hostname: "127.0.0.1", port });
  for (let port = FIRST_PORT; port < FIRST_PORT + PORTS; port++) {
    try {
      reservations.push(listenOn(port + PORTS));
      listenOn(port).close();
      return port;
    } catch (error) {
      if (!(error instanceof Deno.errors.AddrInUse)) throw error;
    }
  }
  assert.fail("no port is free");
}

export function clientFor(url, settings = {}) {
  const defaults = { transport: networkTransport, headers: [], timeoutSeconds: 60, secrets: new Secrets() };
  return new HttpClient({ ...defaults, ...settings }, url && new URL(url));
}

export function post(url, body, headers) {
  return fetch(url, { method: "POST", headers, body: typeof body === "string" ? body : JSON.stringify(body) });
}

/** Sends requests for these made-up host names to servers on loopback, and refuses every other. */
export function hostsTransport(servers) {
  return (request) => {
    const server = servers[request.url.hostname] ?? assert.fail(`a request left for ${request.url}`);
    return networkTransport({ ...request, url: new URL(request.url.pathname + request.url.search, server.url) });
  };
}
