import assert from "node:assert/strict";
import { FAULTS } from "../../src/ard/mock/faults/all.ts";
import { mockHandler } from "../../src/ard/mock/mock.ts";
import { cli, cliJson, findProgram, folder, outcomeOf, ruleIds, statusOf } from "../support/cli.ts";
import { freePort, redirect, serve, site, status } from "../support/http.ts";
import { manifestOf } from "../support/manifest.ts";
import { makePrivateCa } from "../support/private_ca.ts";

// Other tests change these variables in this process.
const NO_EXEMPTION = { NO_PROXY: "", no_proxy: "" };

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
  // Deno itself would ask the proxy whether there is a newer Deno.
  const env = { HTTP_PROXY: proxy.url, HTTPS_PROXY: proxy.url, ...NO_EXEMPTION, DENO_NO_UPDATE_CHECK: "1" };
  // A case for each way to the suite's servers: a push and a pull, a parent, a workflow's task, and the listener.
  const cases = "oci-roundtrip,child-widens-forbid-fails,workflow-runs-tasks,runner-egress-enforced";
  for (const args of [["demo"], ["agentrc", "suite", "--seed", "1", "--only", cases]]) {
    assert.equal((await cli([...args, "--offline"], { env })).code, 0);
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
  const env = { HTTPS_PROXY: `http://127.0.0.1:${proxy.addr.port}`, ...NO_EXEMPTION, DENO_CERT: keys.file("ca.pem") };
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
    "/.well-known/ard.json": redirect("/moved.json"),
    "/moved.json": status(200, new Uint8Array([0x7b, 0x22, 0xe9]), { "set-cookie": "session=hunter3" }),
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
  const [{ request, response }] = JSON.parse(har).log.entries;
  assert.deepEqual(replayed.target.findings, []);
  assert.equal(request.headers.find(({ name }) => name === "x-tenant").value, "***");
  assert.deepEqual(JSON.parse(response.content.text), manifestOf({}));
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

Deno.test("a stored recording of format 2 replays with the findings of its live run", async () => {
  const stored = ["--offline", "--replay", "tests/stored/recording-2.har"];
  const { code, target } = await cliJson(["publisher", "http://127.0.0.1:45689", ...stored]);
  assert.deepEqual([code, ruleIds(target), statusOf(target, "ard/publisher")], [
    0,
    ["ai-catalog-version", "url-public"],
    "passed",
  ]);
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

Deno.test("everyday values in headers and queries leave the recorded manifest as it was", async () => {
  const manifest = JSON.stringify(manifestOf({ metadata: { consent: true, size: 1000, format: "json" } }));
  await using server = await site({ "/": manifest });
  const headers = ["X-Debug: true", "X-Tenant-Id: 1000", "Cookie: consent=true"];
  const { live, replayed, har } = await recordThenReplay(["manifest", `${server.url}/?format=json`], headers);
  assert.deepEqual([live.code, replayed.target], [0, live.target]);
  assert.equal(JSON.parse(har).log.entries[0].response.content.text, manifest);
});

Deno.test("a recording whose replay would differ is not written", async () => {
  using work = folder();
  await using server = await site({ "/": manifestOf({}) });
  const { code, stderr } = await cli([
    "manifest",
    server.url,
    "-H",
    "X-Key: representativeQueries",
    "--record",
    work.file("a.har"),
  ]);
  assert.deepEqual([code, [...Deno.readDirSync(work.path)]], [2, []]);
  assert.match(stderr, /a.har was not written/);
});

Deno.test("targets that differ only in secrets keep their own names and replies", async () => {
  using work = folder();
  await using server = await site({ "/": ({ url }) => Response.json(url.endsWith("good") ? manifestOf({}) : []) });
  const targets = [`${server.url}/?t=good`, `${server.url}/?t=bad`];
  const verdicts = async (...args) =>
    (await cliJson(["manifest", ...args])).report.targets.map(({ target, verdict }) => [target, verdict]);
  const expected = [[`${server.url}/?***`, "pass"], [`${server.url}/?***#2`, "fail"]];
  assert.deepEqual(await verdicts(...targets, "--record", work.file("a.har")), expected);
  assert.deepEqual(await verdicts(...targets, "--replay", work.file("a.har")), expected);
  assert.equal((await verdicts(targets[1], "--replay", work.file("a.har")))[0][1], "fail");
});

Deno.test("a registry is sent the typed query, and its replay needs no real token", async () => {
  using work = folder();
  await using server = await serve(mockHandler({ faults: [FAULTS.get("first-value-only").layer] }));
  const live = await cliJson(["registry", `${server.url}?jwt=hunter2+a/b=`, "--record", work.file("a.har")]);
  assert.ok(server.requests.every(({ url }) => url.search.startsWith("?jwt=hunter2+a/b=")));
  const replayed = await cliJson(["registry", `${server.url}?x`, "--replay", work.file("a.har")]);
  assert.deepEqual(replayed.target, live.target);
  assert.doesNotMatch(live.stdout + work.read("a.har"), /hunter|jwt/);
});

Deno.test("a mistyped command line is quoted without its secrets", async () => {
  const lines = [
    ["manifest", "ada:hunter@127.0.0.1/ard.json?q=hunter"],
    ["registry", "http://ada:hunter/hunter@127.0.0.1"],
    ["https://127.0.0.1/?q=hunter"],
    ["agentrc", "pull", "ada:hunter@127.0.0.1:1/a"],
  ];
  for (const args of lines) {
    const { stdout, stderr } = await cli([...args, "--offline"]);
    assert.match(stdout + stderr, /127\.0\.0\.1/);
    assert.doesNotMatch(stdout + stderr, /hunter/);
  }
});

Deno.test("a browser's recording and a masked one of format 1 replay; a missing body is not verified", async () => {
  const url = "http://127.0.0.1:9010/?token=hunter2&v=2";
  const text = JSON.stringify(manifestOf({}));
  async function replay(recordedUrl, content, _ardCheck) {
    const response = { status: 200, headers: [{ name: ":status", value: "200" }], content };
    const entries = [{ request: { method: "GET", url: recordedUrl }, response }];
    using work = folder({ "a.har": JSON.stringify({ log: { version: "1.2", entries, _ardCheck } }) });
    return await cliJson(["manifest", url, "--replay", work.file("a.har")]);
  }
  assert.equal((await replay(url, { text })).code, 0);
  assert.equal((await replay(url.replace("hunter2", "***"), { text }, { formatVersion: 1, headers: [] })).code, 0);
  const { target } = await replay(url, { size: 120 });
  assert.deepEqual(new Set(target.profiles.map((profile) => profile.status)), new Set(["not-verified"]));
  assert.match(target.findings[0].message, /does not hold the body/);
});
