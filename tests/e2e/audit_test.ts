import assert from "node:assert/strict";
import { FAULTS } from "../../src/ard/mock/faults/all.ts";
import { mockHandler } from "../../src/ard/mock/mock.ts";
import { cli, cliJson, findProgram, folder, outcomeOf, ruleIds, statusOf } from "../support/cli.ts";
import { freePort, redirect, serve, site, status } from "../support/http.ts";
import { manifestOf } from "../support/manifest.ts";
import { makePrivateCa } from "../support/private_ca.ts";

Deno.test("--offline makes each attempt an error, and sends nothing", async () => {
  await using server = await site({});
  const stdin = JSON.stringify(manifestOf({ url: `${server.url}/card` }));
  const commands = [["manifest", server.url], ["manifest", "-", "--follow"], ["publisher", server.url], [
    "registry",
    server.url,
  ], ["agentrc", "pull", `${server.url}/a`]];
  for (const args of commands) {
    const { code, stderr } = await cli([...args, "--offline"], { stdin });
    assert.deepEqual([code, /--offline forbids/.test(stderr)], [1, true], args[0]);
  }
  assert.deepEqual(server.requests, []);
});

Deno.test("a command's own servers need no network and no proxy", async () => {
  await using proxy = await site({});
  for (const args of [["demo"], ["agentrc", "suite"]]) {
    assert.equal(
      (await cli([...args, "--offline"], { env: { HTTP_PROXY: proxy.url, HTTPS_PROXY: proxy.url } })).code,
      0,
    );
  }
  assert.deepEqual(proxy.requests, []);
});

Deno.test("HTTPS_PROXY and a private CA work together", { ignore: !findProgram("openssl") }, async () => {
  using keys = folder();
  await makePrivateCa(keys.path);
  const options = {
    hostname: "127.0.0.1",
    port: 0,
    cert: keys.read("server.pem"),
    key: keys.read("server.key"),
    onListen() {},
  };
  await using secure = Deno.serve(options, () => Response.json(manifestOf({})));
  using proxy = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const asked = proxy.accept().then(async (client) => {
    const head = new Uint8Array(4096);
    const line = new TextDecoder().decode(head.subarray(0, await client.read(head))).split("\r\n")[0];
    const upstream = await Deno.connect(secure.addr);
    await client.write(new TextEncoder().encode("HTTP/1.1 200 OK\r\n\r\n"));
    await Promise.allSettled([client.readable.pipeTo(upstream.writable), upstream.readable.pipeTo(client.writable)]);
    return line;
  });
  // Nothing listens on this port, so only the proxy can have led to the server.
  const port = freePort();
  const env = { HTTPS_PROXY: `http://127.0.0.1:${proxy.addr.port}`, NO_PROXY: "", DENO_CERT: keys.file("ca.pem") };
  assert.equal((await cli(["manifest", `https://127.0.0.1:${port}/ard.json`], { env })).code, 0);
  assert.equal(await asked, `CONNECT 127.0.0.1:${port} HTTP/1.1`);
});

async function recordThenReplay(args, headers = []) {
  using work = folder();
  const live = await cliJson([
    ...args,
    ...headers.flatMap((header) => ["--header", header]),
    "--record",
    work.file("run.har"),
  ]);
  const replayed = await cliJson([...args, "--offline", "--replay", work.file("run.har")]);
  return { live, replayed, har: work.read("run.har") };
}

Deno.test("a replay of a registry gives the same findings, with no token in the recording", async () => {
  const faults = ["first-value-only", "list-lose-entries", "plain-errors"].map((name) => FAULTS.get(name).layer);
  await using server = await serve(mockHandler({ token: "hunter2hunter2", faults }));
  const { live, replayed, har } = await recordThenReplay(["registry", server.url], [
    "Authorization: Bearer hunter2hunter2",
  ]);
  assert.deepEqual(ruleIds(live.target, "error"), ["list-paging", "search-filter-or"]);
  assert.deepEqual([replayed.target.findings, replayed.target.checks], [live.target.findings, live.target.checks]);
  assert.deepEqual([JSON.parse(har).log.entries.length, /hunter2/.test(har)], [server.requests.length, false]);
});

Deno.test("redirects, failures, bytes that are not text, cookies and echoes replay alike", async () => {
  await using server = await site({
    "/.well-known/ard.json": redirect("/moved"),
    "/moved": status(200, new Uint8Array([0x7b, 0x22, 0xe9]), { "set-cookie": "session=hunter3" }),
    "/.well-known/ai-catalog.json": `\ufeff${JSON.stringify(manifestOf({}))}`,
    "/robots.txt": `Agentmap: http://127.0.0.1:${freePort()}/`,
    "/": ({ headers }) => new Response(`you sent ${headers.get("x-api-key")}`),
  });
  const { live, replayed, har } = await recordThenReplay(["publisher", `${server.url}/?access_token=hunter4`], [
    "X-Api-Key: hunter2",
  ]);
  assert.deepEqual(replayed.target, live.target);
  assert.ok(["json-encoding", "json-bom", "publisher-link"].every((id) => ruleIds(live.target).includes(id)));
  assert.doesNotMatch(har + live.stdout, /hunter/);
});

Deno.test("a header whose value is also data does not change a replay's verdict", async () => {
  await using server = await site({ "/": manifestOf({}) });
  const { replayed, har } = await recordThenReplay(["manifest", server.url], ["X-Tenant: example.com"]);
  assert.deepEqual([replayed.target.findings, /example\.com/.test(har)], [[], false]);
});

const STORED = ["--replay", "tests/stored/recording-1.har"];

Deno.test("a stored recording of format 1 replays, and what it lacks is not verified", async () => {
  const { code, target } = await cliJson(["publisher", "http://127.0.0.1:9010", "--follow", ...STORED]);
  assert.deepEqual(
    [code, ruleIds(target), statusOf(target, "ard/publisher"), outcomeOf(target, "artifact-reachable")],
    [0, [], "passed", "not-verified"],
  );
  for (const command of ["publisher", "registry", "manifest"]) {
    const { target } = await cliJson([command, "http://127.0.0.1:9011", ...STORED]);
    assert.deepEqual(new Set(target.profiles.map((profile) => profile.status)), new Set(["not-verified"]));
  }
});

const entry = (response) =>
  JSON.stringify({ log: { version: "1.2", entries: [{ request: { method: "GET", url: "u" }, response }] } });
for (
  const content of [
    "",
    '{"log": {"version": "1.2", "entries": [',
    "[]",
    entry({}),
    entry({ status: 200, headers: [{ name: "a b", value: "" }], content: {} }),
  ]
) {
  Deno.test(`a damaged recording is a clear error: ${content.slice(-40)}`, async () => {
    using work = folder({ "run.har": content });
    const { code, stdout, stderr } = await cli(["manifest", "examples/ard.json", "--replay", work.file("run.har")]);
    assert.deepEqual([code, stdout], [2, ""]);
    assert.match(stderr, /run.har is damaged, or is not a recording: /);
  });
}
