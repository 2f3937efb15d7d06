import example from "../../../examples/ard.json" with { type: "json" };
import type { Entry } from "./entry.ts";
import { MockRegistry } from "./registry.ts";
import { type Handler, registryRoutes, withErrorBodies } from "./routes.ts";

export const EXAMPLE_ENTRIES: readonly Entry[] = example.entries;

export interface MockOptions {
  entries?: readonly Entry[];
}

export function mockHandler({ entries = EXAMPLE_ENTRIES }: MockOptions = {}): Handler {
  return withErrorBodies(registryRoutes(new MockRegistry(entries)));
}
