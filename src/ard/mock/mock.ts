import example from "../../../examples/ard.json" with { type: "json" };
import type { Entry } from "./entry.ts";
import type { Upstreams } from "./federation.ts";
import { bearerAuth, cors, errorBodies, type Layer, layered, requestLog } from "./layers.ts";
import { MockRegistry } from "./registry.ts";
import { type Handler, registryRoutes } from "./routes.ts";

export const EXAMPLE_ENTRIES: readonly Entry[] = example.entries;

export interface MockOptions {
  entries?: readonly Entry[];
  upstreams?: Upstreams;
  token?: string;
  faults?: readonly Layer[];
  log?: (line: string) => void;
}

export function mockHandler(
  { entries = EXAMPLE_ENTRIES, upstreams, token, faults = [], log }: MockOptions = {},
): Handler {
  const correctServer = errorBodies(registryRoutes(new MockRegistry(entries, upstreams)));
  const auth = token === undefined ? undefined : bearerAuth(token);
  return layered(
    [errorBodies, log && requestLog(log), cors, auth, faults.length > 0 && errorBodies, ...faults],
    correctServer,
  );
}
