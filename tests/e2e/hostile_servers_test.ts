import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { cli, cliJson, COMMAND, folder, outcomeOf, ruleIds, runProgram, statusOf } from "../support/cli.ts";
import { serve, site, status } from "../support/http.ts";
import { entry, manifestOf } from "../support/manifest.ts";

const MIB = 1024 * 1024;
const JSON_TYPE = { "content-type": "application/json" };
const bomb = gzipSync(new Uint8Array(257 * MIB), { level: 1 });

const endless = () => new Response(new ReadableStream({ pull: (body) => body.enqueue(new Uint8Array(MIB)) }));

function dripping() {
  let timer;
  return new Response(
    new ReadableStream({
      start: (body) => void (timer = setInterval(() => body.enqueue(new Uint8Array([32])), 50)),
      cancel: () => clearInterval(timer),
    }),
  );
}

const bodies = [
  ["is a gzip bomb", status(200, bomb, { "content-encoding": "gzip" }), "120", /larger than the limit of (256|16) MiB/],
  ["never ends", endless, "120", /larger than the limit of (256|16) MiB/],
  ["drips", dripping, "0.5", /timed out after 0.5 seconds/],
];
for (const [name, reply, timeout, said] of bodies) {
  Deno.test(`a body that ${name} fails its target, and names the limit`, async () => {
    await using server = await site({ "/.well-known/ard.json": reply, "/search": reply });
    const targets = { manifest: `${server.url}/.well-known/ard.json`, publisher: server.url, registry: server.url };
    for (const [command, target] of Object.entries(targets)) {
      const { code, stderr } = await cli([command, target, "--timeout", timeout]);
      assert.match(stderr, said);
      assert.equal(code, 1);
    }
  });
}

Deno.test("a connection that is dropped in the middle of a body is not taken for a short document", async () => {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const run = cli(["manifest", `http://127.0.0.1:${listener.addr.port}/ard.json`]);
  const connection = await listener.accept();
  // Most of the request stays unread, so that closing sends a reset.
  await connection.read(new Uint8Array(1));
  await connection.write(new TextEncoder().encode('HTTP/1.1 200 OK\r\ncontent-length: 99\r\n\r\n{"entries":[]}'));
  connection.close();
  const { code, stderr } = await run;
  assert.match(stderr, /the connection closed before the reply was complete/);
  assert.equal(code, 1);
});

Deno.test("what one target may send in all is bounded", async () => {
  const type = "application/octet-stream";
  await using server = await serve(status(200, new Uint8Array(15 * MIB)));
  const entries = Array.from({ length: 60 }, (_, n) => ({ type, url: `${server.url}/${n}`, version: String(n) }));
  const stdin = JSON.stringify(manifestOf(...entries));
  const { target } = await cliJson(["manifest", "-", "--follow", "--timeout", "120"], { stdin });
  const { outcome, reason } = target.checks.find(({ id }) => id === "artifact-reachable");
  assert.deepEqual([outcome, reason], ["not-verified", "the target has sent more than the limit of 768 MiB"]);
});

Deno.test("entries are found behind a million open elements", async () => {
  const script = `<script type="application/ld+json">${JSON.stringify(entry())}</script>`;
  await using server = await site({ "/": `${"<div><svg>".repeat(MIB / 2)}${"</x>".repeat(MIB)}${script}` });
  const { code, target } = await cliJson(["publisher", server.url]);
  assert.deepEqual([code, target.extent], [0, "in 1 entry"]);
});

Deno.test("catalogs that never end are followed only so far", async () => {
  let made = 0;
  await using server = await serve(({ url }) => {
    const link = () => ({ type: "application/ai-catalog+json", url: `${new URL(url).origin}/${made++}` });
    return Response.json(manifestOf(...Array.from({ length: 8 }, (_, n) => ({ ...link(), version: String(n) }))));
  });
  const { target } = await cliJson(["manifest", server.url, "--follow"]);
  assert.equal(server.requests.length, 1001);
  assert.ok(ruleIds(target).includes("catalog-depth"));
  assert.equal(outcomeOf(target, "artifact-reachable"), "not-verified");
});

Deno.test("pages that never end are not taken for consistent", async () => {
  let made = 0;
  await using server = await serve(() => {
    const results = [entry({ identifier: `urn:air:example.com:n${made++}` })];
    return Response.json({ results, items: results, pageToken: `t${made}` });
  });
  const { target } = await cliJson(["registry", server.url]);
  assert.ok(server.requests.length <= 150);
  for (const id of ["search-paging", "list-paging"]) assert.notEqual(outcomeOf(target, id), "passed");
});

const replies = [
  ["200,000 levels", `{"results":[{"tags":${"[".repeat(200_000)}${"]".repeat(200_000)}}]}`, /limit of 200 levels/],
  ["a million wrong results", `{"results":[${"1,".repeat(MIB)}1]}`, /results\[0\] is a number/],
  [
    "a long identifier",
    JSON.stringify({ results: [entry({ identifier: `urn:air:a.com:${"~".repeat(14 * MIB)}` })] }),
    /too long/,
  ],
  ["results only in __proto__", '{"__proto__":{"results":[]}}', /has no "results"/],
];
for (const [name, body, said] of replies) {
  Deno.test(`a registry that answers with ${name} does not pass`, async () => {
    await using server = await site({ "/search": status(200, body, JSON_TYPE) });
    const { code, target } = await cliJson(["registry", server.url]);
    assert.match(target.findings.map(({ message }) => message).join("\n"), said);
    assert.notEqual(statusOf(target, "ard/registry-search"), "passed");
    assert.equal(code, 1);
  });
}

Deno.test("what follows the first fault of a huge reply is not taken for sound", async () => {
  const results = [entry({ url: "/relative", x: Array(100_000).fill(0) }), entry({ tags: 1 })];
  await using server = await site({ "/search": { results } });
  const { target } = await cliJson(["registry", server.url]);
  assert.notEqual(outcomeOf(target, "search-term-type"), "passed");
  assert.notEqual(statusOf(target, "ard/registry-search"), "passed");
});

Deno.test("a sweep closes its connections as it goes", async () => {
  const manifest = manifestOf({});
  const slowly = () => new Promise((resume) => setTimeout(() => resume(Response.json(manifest)), 200));
  const servers = await Promise.all(Array.from({ length: 100 }, () => site({ "/.well-known/ard.json": slowly })));
  using work = folder({ targets: servers.map(({ url }) => url).join("\n") });
  const sweep = [...COMMAND, "publisher", "--targets", work.file("targets"), "--concurrency", "4"];
  const { stdout } = await runProgram(["sh", "-c", 'ulimit -n 200; exec "$@"', "sh", ...sweep]);
  await Promise.all(servers.map((server) => server.close()));
  assert.match(stdout, /100 targets: 100 passed/);
});
