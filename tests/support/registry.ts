import { EXAMPLE_ENTRIES, mockHandler } from "../../src/ard/mock/mock.ts";
import { assessRegistry } from "../../src/ard/registry/target.ts";
import { judge } from "../../src/engine/verdict.ts";
import { clientFor, serve } from "./http.ts";

/** The example entries over and over, each under a name of its own. */
export function manyEntries(amount) {
  return Array.from({ length: amount }, (_, n) => {
    const entry = EXAMPLE_ENTRIES[n % EXAMPLE_ENTRIES.length];
    return { ...entry, identifier: `${entry.identifier}-${n}`, displayName: `${entry.displayName} group${n % 41}` };
  });
}

export async function assessHandler(handler, options = {}, httpSettings = {}) {
  await using server = await serve(handler);
  const client = clientFor(server.url, httpSettings);
  const result = judge(await assessRegistry(new URL(server.url), client, { pause: async () => {}, ...options }));
  return { ...result, requests: server.requests };
}

export function assessMock(mockOptions, options) {
  return assessHandler(mockHandler(mockOptions), options);
}

export function unverified({ checks }) {
  return checks.filter(({ outcome }) => outcome === "not-verified").map(({ rule }) => rule.id);
}
