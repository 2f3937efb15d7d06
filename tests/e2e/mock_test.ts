import assert from "node:assert/strict";
import { cli, cliJson, findProgram, folder, mockProcess, outcomeOf, ruleIds, runProgram } from "../support/cli.ts";
import { freePort, post, serve, site } from "../support/http.ts";
import { manifestOf } from "../support/manifest.ts";

const tides = (name) => JSON.stringify(manifestOf({ identifier: `urn:air:example.com:${name}` }));
const search = async (url, request) => (await post(`${url}/search`, { query: { text: "tide" }, ...request })).json();
const names = ({ results }) => results.map(({ identifier }) => identifier.split(":").at(-1)).sort();

Deno.test("an invalid or clashing --manifest is refused with its findings", async () => {
  using files = folder({ "a.json": tides("a"), "again.json": tides("a") });
  const invalid = await cli(["serve-mock", "--port", "0", "--manifest", "examples/broken/early-draft.json"]);
  assert.deepEqual([invalid.code, invalid.stdout], [1, ""]);
  assert.match(invalid.stderr, /error\[identifier-urn\][^]*was not started/);
  const clashing = await cli(["serve-mock", "--port", "0", "--manifest", "a.json", "--manifest", "again.json"], {
    cwd: files.path,
  });
  assert.match(clashing.stderr, /also in an earlier --manifest[^]*again\.json:1:/);
});

Deno.test("federation merges a chain, and survives a loop, a dead upstream and a malformed one", async () => {
  using files = folder({ "a.json": tides("a"), "b.json": tides("b"), "c.json": tides("c") });
  const start = (name, ...upstreams) =>
    mockProcess(["--manifest", files.file(`${name}.json`), ...upstreams.flatMap((url) => ["--upstream", url])]);
  await using backToA = await serve(async (request) =>
    post(`${a.url}/search`, await request.text(), { via: request.headers.get("via") })
  );
  await using malformed = await site({ "/search": { results: [{ identifier: 7 }, null] } });
  await using c = await start("c", backToA.url);
  await using b = await start("b", c.url, `http://127.0.0.1:${freePort()}`);
  await using a = await start("a", b.url, malformed.url);

  assert.deepEqual(names(await search(a.url)), ["a", "b", "c"]);
  assert.equal(backToA.requests.length, 1);
  assert.deepEqual(names(await search(a.url, { federation: "none" })), ["a"]);
  const referred = await search(a.url, { federation: "referrals" });
  assert.deepEqual([names(referred), referred.referrals.map(({ url }) => url)], [["a"], [
    `${b.url}/search`,
    `${malformed.url}/search`,
  ]]);
  const first = await search(a.url, { pageSize: 2 });
  assert.deepEqual([...names(first), ...names(await search(a.url, { pageSize: 2, pageToken: first.pageToken }))], [
    "a",
    "b",
    "c",
  ]);

  const { target } = await cliJson(["registry", a.url]);
  assert.deepEqual([ruleIds(target), outcomeOf(target, "search-referral")], [[], "passed"]);
  assert.ok(malformed.requests.every(({ headers }) => headers.has("via")), "the suite follows no referral");
});

Deno.test("--token guards the API, CORS is open, and the log holds no secret", async () => {
  await using mock = await mockProcess(["--token", "hunter2hunter2"]);
  const denied = await fetch(`${mock.url}/agents?key=hunter2hunter2`);
  assert.deepEqual([denied.status, (await denied.json()).errorCode], [401, "UNAUTHENTICATED"]);
  const preflight = await fetch(`${mock.url}/search`, { method: "OPTIONS" });
  assert.deepEqual([
    preflight.status,
    ...[denied, preflight].map(({ headers }) => headers.get("access-control-allow-origin")),
  ], [204, "*", "*"]);
  assert.equal((await cli(["registry", mock.url, "--header", "Authorization: Bearer hunter2hunter2"])).code, 0);
  const { log } = await mock.stop("SIGTERM");
  assert.match(log, /^GET \/agents 401 \d+ ms$[^]*^POST \/search 200/m);
  assert.doesNotMatch(log, /hunter2/);
});

Deno.test("a malformed or oversized request gets its 4xx, and the server goes on", async () => {
  await using mock = await mockProcess();
  for (const [body, status] of [["{", 400], ["[".repeat(50_000), 400], [`"${"x".repeat(3_000_000)}"`, 413]]) {
    const response = await post(`${mock.url}/search`, body);
    assert.deepEqual([response.status, (await response.json()).errorCode], [status, "INVALID_ARGUMENT"]);
  }
  assert.ok((await search(mock.url)).results.length > 0);
});

Deno.test("an unknown fault gets a suggestion and the names, which --help leaves out", async () => {
  assert.doesNotMatch((await cli(["serve-mock", "--help"])).stdout, /tampered-artifact/);
  const { stderr } = await cli(["serve-mock", "--fault", "ignore-filters"]);
  assert.match(stderr, /Did you mean "ignore-filter".*Publisher faults: .*tampered-artifact/s);
});

Deno.test("a finding's curl command shows the fault, once its masked secret is filled in", {
  ignore: !findProgram("curl"),
}, async () => {
  await using mock = await mockProcess(["--fault", "fractional-scores", "--token", "hunter2hunter2"]);
  const { code, stdout, target } = await cliJson([
    "registry",
    mock.url,
    "--header",
    "Authorization: Bearer hunter2hunter2",
    "--query",
    "it's a tide",
  ]);
  assert.deepEqual([code, /hunter2/.test(stdout)], [1, false]);
  const command = target.findings[0].reproduce[0].replace("***", "Bearer hunter2hunter2");
  assert.match((await runProgram(["sh", "-c", command])).stdout, /"score":0\.\d+/);
});
