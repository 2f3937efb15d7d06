import assert from "node:assert/strict";
import { mockHandler } from "../../src/ard/mock/mock.ts";
import { cli, cliJson, mockProcess, ruleIds } from "../support/cli.ts";
import { freePort, serve, status } from "../support/http.ts";

const statuses = (target) => target.profiles.map((profile) => profile.status);

Deno.test("the mock passes at the root, under /api and as people paste it, and stops on Ctrl-C", async () => {
  await using mock = await mockProcess();
  assert.match(mock.url, /^http:\/\/127\.0\.0\.1:\d+$/);
  const { code, report } = await cliJson([
    "registry",
    ...["", "/api", "/api/", "/api/search"].map((path) => mock.url + path),
  ]);
  assert.equal(code, 0);
  for (const target of report.targets) {
    assert.deepEqual([target.findings, statuses(target)], [[], ["passed", "passed", "passed"]]);
  }
  assert.equal((await cli(["publisher", mock.url])).code, 0);
  assert.equal((await mock.stop("SIGINT")).code, 0);
});

Deno.test("serve-mock names a port that is taken", async () => {
  await using taken = await serve(status(204));
  const { code, stderr } = await cli(["serve-mock", "--port", new URL(taken.url).port]);
  assert.equal(code, 1);
  assert.match(stderr, /cannot listen on .*address already in use/);
});

Deno.test("404 and 501 on the optional routes are not offered, and headers go on every request", async () => {
  const mock = mockHandler();
  await using server = await serve((request) => {
    const { pathname } = new URL(request.url);
    return pathname === "/search" ? mock(request) : new Response(null, { status: pathname === "/explore" ? 501 : 404 });
  });
  const { code, target } = await cliJson(["registry", server.url, "--header", "X-One: 1", "-H", "X-Two: a:b"]);
  assert.deepEqual([code, statuses(target)], [0, ["passed", "not-offered", "not-offered"]]);
  for (const { headers } of server.requests) {
    assert.deepEqual([headers.get("x-one"), headers.get("x-two")], ["1", "a:b"]);
  }
});

Deno.test("401 fails the run unverified, suggests --header, and an echoed token stays hidden", async () => {
  await using server = await serve((request) =>
    new Response(`bad: ${request.headers.get("authorization")}`, { status: 401 })
  );
  const { code, stdout, target } = await cliJson([
    "registry",
    server.url,
    "--header",
    "Authorization: Bearer hunter2hunter2",
  ]);
  assert.deepEqual([code, ruleIds(target), statuses(target)[0]], [1, ["registry-reachable"], "not-verified"]);
  assert.match(target.findings[0].fix, /--header/);
  assert.doesNotMatch(stdout, /hunter2/);
});

Deno.test("a refused connection is one finding", async () => {
  const { code, target } = await cliJson(["registry", `http://127.0.0.1:${freePort()}`]);
  assert.deepEqual([code, ruleIds(target)], [1, ["registry-reachable"]]);
  assert.match(target.findings[0].message, /connection was refused/);
});
