import { assessRegistry } from "../../../src/ard/registry/target.ts";
import { HttpClient } from "../../../src/io/http/client.ts";
import type { Transport } from "../../../src/io/http/transport.ts";
import { Secrets } from "../../../src/io/secrets.ts";
import type { Variant } from "../mutants.ts";
import type { Subject } from "../subject.ts";
import { CLIENT_REQUESTS, type ClientRequest } from "./client_requests.ts";
import { OWN_ENTRIES, UPSTREAM_ENTRIES } from "./entries.ts";
import { type Handler, registry } from "./registry.ts";

// Requests go straight to the handlers, so these names are never looked up.
const OWN_URL = "https://registry.example";
const UPSTREAM_URL = "https://partner.example";
const PAGES_FOLLOWED = 3;

const upstream = { url: UPSTREAM_URL, handler: registry({ url: UPSTREAM_URL, entries: UPSTREAM_ENTRIES }) };

async function start({ source }: Variant): Promise<Handler> {
  const mutated = await import(`data:application/typescript,${encodeURIComponent(source)}`);
  return mutated.registry({ url: OWN_URL, entries: OWN_ENTRIES, upstream });
}

async function pagesOf(handler: Handler, [path, body]: ClientRequest): Promise<string> {
  const url = new URL(path, OWN_URL);
  const pages: string[] = [];
  while (pages.length < PAGES_FOLLOWED) {
    const sent = typeof body === "string" ? body : JSON.stringify(body);
    const reply = await handler(new Request(url, { method: sent ? "POST" : "GET", body: sent }));
    const text = await reply.text();
    pages.push(`${reply.status} ${text}`);
    const { pageToken } = JSON.parse(text);
    if (!pageToken) break;
    if (body) body = { ...body, pageToken };
    else url.searchParams.set("pageToken", pageToken);
  }
  return pages.join("\n");
}

function transportTo(handler: Handler): Transport {
  return async ({ url, method, headers, body }) => {
    const reply = await handler(new Request(url, { method, headers, body }));
    return { status: reply.status, headers: reply.headers, body: new Uint8Array(await reply.arrayBuffer()) };
  };
}

export default {
  files: ["scripts/mutate/registry/registry.ts"],

  async observe(variant) {
    const handler = await start(variant);
    const answers = new Map<string, string>();
    for (const request of CLIENT_REQUESTS) answers.set(JSON.stringify(request), await pagesOf(handler, request));
    return answers;
  },

  async check(variant) {
    const url = new URL(OWN_URL);
    const transport = transportTo(await start(variant));
    const client = new HttpClient({ transport, headers: [], timeoutSeconds: 30, secrets: new Secrets() }, url);
    // This registry has no index to wait for.
    const { findings } = await assessRegistry(url, client, { pause: () => Promise.resolve() });
    return [...new Set(findings.map(({ rule }) => rule.id))];
  },
} satisfies Subject;
