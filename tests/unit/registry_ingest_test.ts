import assert from "node:assert/strict";
import { EXAMPLE_ENTRIES, mockHandler } from "../../src/ard/mock/mock.ts";
import { INGEST_RULES } from "../../src/ard/registry/ingest/rules.ts";
import { assessRegistry } from "../../src/ard/registry/target.ts";
import { cli } from "../support/cli.ts";
import { clientFor, serve } from "../support/http.ts";

const same = (identifier) => identifier;
const upperEscapes = (identifier) => identifier.replace(/%../g, (escape) => escape.toUpperCase());

async function entriesAt(site, { skipsManifest, skipsPage }) {
  const manifest = skipsManifest ? [] : (await (await fetch(`${site}/.well-known/ard.json`)).json()).entries;
  const page = skipsPage ? "" : await (await fetch(site)).text();
  return [...manifest, ...[...page.matchAll(/ld\+json">(.*?)<\/script>/g)].map(([, json]) => JSON.parse(json))];
}

/** Runs the ingestion checks on a crawling registry, which is correct but for the switches in `faults`. */
async function assess(faults = {}, { path = "", ...options } = {}) {
  const { spell = same, key = same, takes = () => true, trustsAll, lags, hides, bestOnly } = faults;
  const held = new Map();
  let indexed = [];
  let crawls = 0;
  const index = () => void (indexed = [...held.values()]);
  await using server = await serve(async (request) => {
    const url = new URL(request.url);
    if (url.pathname !== "/crawl") {
      const entries = [...EXAMPLE_ENTRIES, ...url.pathname === hides ? [] : indexed];
      const response = await mockHandler({ entries })(request);
      if (!bestOnly || url.pathname !== "/search" || !response.ok) return response;
      return Response.json({ results: (await response.json()).results.slice(0, 1) });
    }
    crawls++;
    for (const entry of await entriesAt(new URL(url.searchParams.get("site")).origin, faults)) {
      const isForged = entry.trustManifest &&
        entry.trustManifest.identity !== `did:web:${entry.identifier.split(":")[2]}`;
      if (!takes(entry) || (isForged && !trustsAll)) continue;
      held.set(key(entry.identifier), { ...entry, identifier: spell(entry.identifier) });
    }
    if (!lags) index();
    return new Response("done");
  });
  const seen = await assessRegistry(new URL(server.url), clientFor(server.url), {
    ingest: `curl -fsS --noproxy "*" "${server.url}/crawl?site={site}${path}"`,
    only: new Set(INGEST_RULES.map(({ id }) => id)),
    pause: () => Promise.resolve(index()),
    ...options,
  });
  const idsWith = (wanted) =>
    seen.checks.filter(({ rule, outcome }) => INGEST_RULES.includes(rule) && outcome === wanted).map(({ rule }) =>
      rule.id
    );
  return {
    ...seen,
    failed: idsWith("failed"),
    unverified: idsWith("not-verified"),
    held,
    crawls,
    requests: server.requests,
  };
}

Deno.test("a correct crawler passes, also when its index lags or only one route shows the entries", async () => {
  for (const faults of [{}, { lags: true }, { hides: "/search" }, { hides: "/agents" }]) {
    const { failed, unverified, findings, held } = await assess(faults);
    assert.deepEqual([failed, unverified], [[], []]);
    assert.deepEqual(findings.map(({ rule }) => rule.id), ["ingest-leftovers"]);
    assert.equal(held.size, 10);
  }
});

Deno.test("a registry that shows only its best match is not said to merge entries", async () => {
  const { failed, unverified } = await assess({ bestOnly: true, hides: "/agents" });
  assert.deepEqual([failed, unverified], [[], []]);
});

const FAULTS = [
  ["ingest-runs", { takes: () => false }],
  ["ingest-runs", { skipsManifest: true, skipsPage: true }],
  ["ingest-manifest", { skipsManifest: true }],
  ["ingest-in-page", { skipsPage: true }],
  ["ingest-identifier-kept", { spell: (identifier) => identifier.replace("MixedCase", "mixedcase") }],
  ["ingest-kinds-distinct", { key: (identifier) => identifier.replace(/:(mcp|a2a)$/, "") }],
  ["ingest-escapes-distinct", { key: upperEscapes }],
  ["ingest-forged", { trustsAll: true }],
  ["ingest-forged", { trustsAll: true, lags: true }],
];

for (const [id, faults] of FAULTS) {
  Deno.test(`only ${id} fails, with the same cause in each run, on a crawler with ${Object.keys(faults)}`, async () => {
    const [first, second] = [await assess(faults), await assess(faults)];
    assert.deepEqual(first.failed, [id]);
    const causes = ({ findings }) => findings.map(({ cause, message }) => cause ?? message);
    assert.deepEqual(causes(first), causes(second));
  });
}

Deno.test("respelled escapes are an error under the later revision only", async () => {
  for (const [revision, severity] of [[undefined, "warning"], ["2026-11", "error"]]) {
    const { findings } = await assess({ spell: upperEscapes, key: upperEscapes }, { revision });
    assert.equal(findings.find(({ rule }) => rule.id === "ingest-identifier-kept").severity, severity);
  }
});

Deno.test("what a crawler refuses outright, or was never given, is not verified", async () => {
  const strict = await assess({ takes: (entry) => !entry.identifier.includes("%") && !entry.trustManifest });
  assert.deepEqual(strict.failed, []);
  assert.deepEqual(strict.unverified, ["ingest-identifier-kept", "ingest-escapes-distinct", "ingest-forged"]);
  const unasked = await assess({ skipsPage: true }, { path: "/.well-known/ard.json" });
  assert.deepEqual([unasked.failed, unasked.unverified], [[], ["ingest-in-page"]]);
});

Deno.test("a failed command is reported with its last words", async () => {
  const { failed, findings } = await assess({}, { ingest: "echo no crawler for {site} >&2; exit 3" });
  assert.deepEqual(failed, ["ingest-runs"]);
  assert.match(findings[0].message, /exited with 3: no crawler for http/);
});

Deno.test("no site is offered that --only or the budget leaves no use for", async () => {
  assert.equal((await assess({}, { only: new Set(["ingest-in-page"]) })).crawls, 1);
  assert.equal((await assess({}, { only: new Set(["registry-reachable"]) })).crawls, 0);
  assert.equal((await assess({}, { maxRequests: 8 })).crawls, 0);
  const { requests, crawls } = await assess({}, { only: undefined, maxRequests: 60 });
  assert.equal(crawls, 3);
  assert.ok(requests.length - crawls <= 60);
});

Deno.test("--ingest is refused where it cannot work", async () => {
  for (
    const [args, message] of [
      [["--ingest", "true"], /needs \{site\}/],
      [["--ingest", "true {site}", "--offline"], /cannot be used with --offline/],
      [["--ingest", "true {site}", "--offline", "--replay", "run.har"], /cannot be used with --replay/],
      [["--only", "ingest-forged", "--offline"], /needs --ingest/],
    ]
  ) {
    await using server = await serve(mockHandler());
    const { code, stderr } = await cli(["registry", server.url, ...args]);
    assert.equal(code, 2);
    assert.match(stderr, message);
  }
});
