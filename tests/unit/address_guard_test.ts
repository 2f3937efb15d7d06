import assert from "node:assert/strict";
import { assessDownload } from "../../src/ard/walk/download.ts";
import { manifestDownload } from "../../src/ard/walk/manifest_target.ts";
import { liveSite } from "../../src/ard/publisher/site.ts";
import { assessPublisher } from "../../src/ard/walk/publisher_target.ts";
import { guarded, networkTransport } from "../../src/io/http/network.ts";
import { clientFor, hostsTransport, redirect, serve, site } from "../support/http.ts";
import { manifestOf } from "../support/manifest.ts";

// These addresses are only classified. Every request in this file ends at a fake or at our own server on loopback.
const PUBLIC = "93.184.215.14";
const ADDRESSES = {
  "public.test": [PUBLIC],
  "cdn.test": ["2606:2800:21f::1"],
  "inner.test": ["10.1.2.3"],
  "mixed.test": [PUBLIC, "127.0.0.1"],
  "dual.test": ["10.1.2.4", "2606:2800:21f::2"],
};
const HOSTS = {
  resolve: (host) => host in ADDRESSES ? Promise.resolve(ADDRESSES[host]) : Promise.reject(new Error("no such name")),
  isProxied: () => false,
};
const urlOf = (written) => new URL(written.includes("://") ? written : `http://${written}`);

/** Visits each referrer and then `to`, on a fake transport. Gives the last request, or the kind of the failure. */
async function lead(to, referrers, changes = {}) {
  const sent = [];
  const transport = guarded((request) => {
    sent.push(request);
    return Promise.resolve({ status: 200, address: request.addresses?.[0] });
  }, { ...HOSTS, ...changes });
  const { signal } = new AbortController();
  for (const referrer of referrers) await transport({ url: urlOf(referrer), signal });
  const ledBy = referrers.map((referrer) => urlOf(referrer).origin);
  const failure = await transport({ url: urlOf(to), ledBy, signal }).then(() => undefined, (error) => error);
  assert.equal(sent.length, referrers.length + (failure ? 0 : 1));
  return failure ? failure.kind : sent.at(-1);
}
const allows = async (to, ...referrers) => await lead(to, referrers) !== "refused";

function answering(...answers) {
  return { resolve: () => Promise.resolve([answers.length > 1 ? answers.shift() : answers[0]]) };
}

Deno.test("a public target leads only to public addresses", async () => {
  const inward = ["inner.test", "localhost", "a.localhost.", "127.0.0.1", "2130706433", "0.0.0.0", "[::1]"];
  const disguised = ["[::ffff:10.0.0.1]", "[64:ff9b::a00:1]", "[fd00::1]", "[fe80::1]", "169.254.1.1", "100.64.0.1"];
  for (const host of [...inward, ...disguised]) {
    for (const to of [host, `https://${host}`]) assert.equal(await lead(to, ["public.test"]), "refused", to);
  }
  assert.deepEqual((await lead("cdn.test", ["public.test"])).addresses, ADDRESSES["cdn.test"]);
});

Deno.test("trust narrows along the way, and link-local is never reached", async () => {
  assert.deepEqual(await Promise.all(["127.0.0.2", "inner.test", "169.254.1.1"].map((to) => allows(to))), [
    true,
    true,
    false,
  ]);
  assert.deepEqual(await Promise.all(["10.0.0.9", "127.0.0.1"].map((to) => allows(to, "inner.test"))), [true, false]);
  assert.equal(await allows("127.0.0.1", "127.0.0.1", "public.test"), false);
});

Deno.test("a failed look-up sends nothing", async () => {
  for (const to of ["gone.test", "https://gone.test"]) assert.equal(await lead(to, ["public.test"]), "unreachable");
});

Deno.test("of several addresses only the permitted ones are used, on any port of the same name", async () => {
  for (const from of ["public.test", "mixed.test"]) {
    for (const to of ["mixed.test", "mixed.test:8080"]) assert.deepEqual((await lead(to, [from])).addresses, [PUBLIC]);
    assert.deepEqual((await lead("https://mixed.test:8443", [from])).addresses, [PUBLIC]);
  }
});

Deno.test("a name that changes its answer stays at the address that was checked", async () => {
  for (const from of ["http://turn.test", "https://turn.test"]) {
    for (const to of ["turn.test/next", "turn.test:8080", "https://turn.test/next", "https://turn.test:8443"]) {
      assert.deepEqual((await lead(to, [from], answering(PUBLIC, "127.0.0.1"))).addresses, [PUBLIC]);
    }
  }
});

Deno.test("a referrer is judged by the address that it really had", async () => {
  assert.equal(await lead("127.0.0.1", ["turn.test"], answering(PUBLIC, "127.0.0.1")), "refused");
  assert.equal(await allows("127.0.0.1", "mixed.test"), false);
  assert.equal(await allows("10.0.0.9", "dual.test"), true);

  assert.equal(await allows("10.0.0.9", "https://inner.test"), true);
  assert.equal(await allows("127.0.0.1", "https://mixed.test"), false);
});

Deno.test("a proxy gets only what its own look-up cannot turn inwards", async () => {
  const through = (to, from) => lead(to, [from], { isProxied: () => true });
  assert.equal(await through("https://inner.test", "public.test"), "refused");
  assert.equal(await through("https://mixed.test", "public.test"), "refused");
  assert.equal(await through("10.0.0.9", "inner.test"), "refused");
  for (const to of ["https://gone.test", "cdn.test", "public.test:8080"]) {
    assert.equal(await through(to, "public.test"), "unavailable", to);
  }
  for (const to of ["https://cdn.test/", "http://gone.test/next", "https://gone.test/"]) {
    const { url, addresses } = await through(to, "gone.test");
    assert.deepEqual([url.href, addresses], [to, undefined]);
  }
});

Deno.test("the deadline ends a look-up that stalls", async () => {
  const transport = guarded(assert.fail, { ...HOSTS, resolve: () => new Promise(() => {}) });
  const url = urlOf("slow.test");
  await assert.rejects(clientFor(url, { transport, timeoutSeconds: 0.01 }).send({ url }), /timed out/);
});

Deno.test("plain HTTP goes to the first checked address that listens, under its own name", async () => {
  await using server = await serve(() => new Response("ok"));
  // Even if it were looked up, this name could lead only to loopback.
  const url = new URL(`http://pinned.localhost:${new URL(server.url).port}//a?b=c`);
  const pinnedTo = (...addresses) =>
    clientFor(url, { transport: (request) => networkTransport({ ...request, addresses }) }).send({ url });
  await assert.rejects(pinnedTo("127.0.0.2"), /refused/);
  assert.equal((await pinnedTo("127.0.0.2", "127.0.0.1")).address, "127.0.0.1");
  assert.deepEqual(server.requests.map((request) => request.url.href), [url.href]);
});

Deno.test("no redirect, link or entry of a public site reaches an inner server", async () => {
  await using inner = await site({ "/": manifestOf({}) });
  const types = ["text/plain", "application/ai-catalog+json", "application/ai-registry+json"];
  await using outer = await site({
    "/": '<link rel="ard" href="http://inner.test/link"><link rel="ard" href="file:///ard.json">',
    "/robots.txt": "Agentmap: http://inner.test/map",
    "/.well-known/ai-catalog.json": redirect("http://inner.test/"),
    "/.well-known/ard.json": manifestOf(
      ...types.map((type, n) => ({ type, identifier: `urn:air:public.test:n${n}`, url: "http://inner.test/" })),
    ),
  });
  const url = new URL("http://public.test");
  const toLoopback = hostsTransport({ "public.test": outer, "inner.test": inner });
  const unpinned = (request) => toLoopback({ ...request, addresses: undefined });
  const client = clientFor(url, { transport: guarded(unpinned, HOSTS) });
  const { findings, checks } = await assessPublisher(liveSite(url, client), { client, mayFollow: true });
  const { gaps } = checks.find(({ rule }) => rule.id === "artifact-reachable");
  const said = [...findings.map(({ message }) => message), ...gaps.map(({ reason }) => reason)];
  assert.equal(said.filter((text) => text.includes("inner.test is a private address")).length, 5);
  assert.deepEqual(inner.requests, []);

  await assessDownload(new URL("http://inner.test/"), client, manifestDownload({}));
  assert.equal(inner.requests.length, 1, "the user may name an inner address");
});
