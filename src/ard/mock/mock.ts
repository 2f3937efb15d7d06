import type { JsonObject } from "../../document/json/value.ts";
import type { Entry } from "./entry.ts";
import { type Content, exampleSite } from "./example_site.ts";
import type { Upstreams } from "./federation.ts";
import { bearerAuth, cors, errorBodies, type Layer, layered, requestLog } from "./layers.ts";
import { MockRegistry } from "./registry.ts";
import { type Handler, mockRoutes } from "./routes.ts";

export { EXAMPLE_ENTRIES } from "./example_site.ts";

export interface MockOptions {
  /** Served as they are. Without them, the mock serves the examples and their artifacts. */
  entries?: readonly Entry[];
  /** The members that stand beside those entries in the manifest. */
  root?: JsonObject;
  upstreams?: Upstreams;
  token?: string;
  faults?: readonly Layer[];
  log?: (line: string) => void;
}

export function mockHandler(
  { entries, root, upstreams, token, faults = [], log }: MockOptions = {},
): Handler {
  const serve = (content: Content): Handler => mockRoutes(new MockRegistry(content.entries, upstreams), content);
  const correctServer = errorBodies(
    entries ? serve({ entries, root, files: new Map() }) : perOrigin((origin) => exampleSite(origin).then(serve)),
  );
  const auth = token === undefined ? undefined : bearerAuth(token);
  return layered(
    [errorBodies, log && requestLog(log), cors, auth, faults.length > 0 && errorBodies, ...faults],
    correctServer,
  );
}

/** Behind a port mapping only the request tells the mock's address. Clients choose that, so just the last is kept. */
function perOrigin(build: (origin: string) => Promise<Handler>): Handler {
  let last: { origin: string; handler: Promise<Handler> } | undefined;
  return async (request) => {
    const { origin } = new URL(request.url);
    if (last?.origin !== origin) last = { origin, handler: build(origin) };
    return (await last.handler)(request);
  };
}
