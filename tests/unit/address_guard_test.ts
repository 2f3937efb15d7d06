import assert from "node:assert/strict";
import { assessUrl } from "../../src/ard/manifest/target.ts";
import { liveSite } from "../../src/ard/publisher/site.ts";
import { assessPublisher } from "../../src/ard/publisher/target.ts";
import { AddressGuard } from "../../src/io/http/address_guard.ts";
import { guarded } from "../../src/io/http/network.ts";
import { clientFor, hostsTransport, redirect, site } from "../support/http.ts";
import { manifestOf } from "../support/manifest.ts";

// These addresses are only classified. Every request in this file ends at a server on loopback.
const ADDRESSES = {
  "public.test": ["93.184.215.14"],
  "cdn.test": ["2606:2800:21f::1"],
  "inner.test": ["10.1.2.3"],
  "mixed.test": ["93.184.215.14", "127.0.0.1"],
};
const resolve = (host) => Promise.resolve(ADDRESSES[host] ?? []);
const allows = (to, ...ledBy) =>
  new AddressGuard(resolve).check(new URL(`http://${to}`), ledBy.map((host) => `http://${host}`)).then(
    () => true,
    () => false,
  );

Deno.test("a public target leads only to public addresses", async () => {
  const inward = [
    "inner.test",
    "mixed.test",
    "localhost",
    "a.localhost.",
    "127.0.0.1",
    "2130706433",
    "0.0.0.0",
    "[::1]",
  ];
  const disguised = ["[::ffff:10.0.0.1]", "[64:ff9b::a00:1]", "[fd00::1]", "[fe80::1]", "169.254.1.1", "100.64.0.1"];
  for (const host of [...inward, ...disguised]) assert.equal(await allows(host, "public.test"), false, host);
  assert.equal(await allows("cdn.test", "public.test"), true);
});

Deno.test("trust narrows along the way, and link-local is never reached", async () => {
  assert.deepEqual(await Promise.all(["127.0.0.2", "inner.test", "169.254.1.1"].map((to) => allows(to))), [
    true,
    true,
    false,
  ]);
  assert.deepEqual(await Promise.all(["10.0.0.9", "127.0.0.1"].map((to) => allows(to, "inner.test"))), [true, false]);
  assert.equal(await allows("127.0.0.1", "127.0.0.1", "public.test"), false);
  assert.equal(await allows("127.0.0.1", "mixed.test"), false);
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
  const client = clientFor(url, {
    transport: guarded(hostsTransport({ "public.test": outer, "inner.test": inner }), resolve),
  });
  const { findings } = await assessPublisher(liveSite(url, client), { followWith: client });
  assert.equal(findings.filter(({ message }) => message.includes("inner.test is a private address")).length, 5);
  assert.deepEqual(inner.requests, []);

  await assessUrl(new URL("http://inner.test/"), client, {});
  assert.equal(inner.requests.length, 1, "the user may name an inner address");
});
