import assert from "node:assert/strict";
import { cli, cliJson, folder, outcomeOf, ruleIds, statusOf } from "../support/cli.ts";
import { freePort, serve, site, status } from "../support/http.ts";
import { entry, manifestOf } from "../support/manifest.ts";

const [ARD, OLD] = ["/.well-known/ard.json", "/.well-known/ai-catalog.json"];
const [good, bad] = [manifestOf({}), manifestOf({ tags: 1 })];
const ELSEWHERE = "publisher-well-known";
const CONTEXT = "https://agenticresourcediscovery.org/context/v1";
const script = (value) => `<html><head>\n<script type="application/ld+json">\n${JSON.stringify(value)}</script>`;
const labelled = (type) => status(200, JSON.stringify(good), { "content-type": type });

// A row: name, what the site serves, the errors, the warnings.
const sites = [
  ["the well-known path", { [ARD]: good }, [], []],
  ["the predecessor path", { [OLD]: good }, [], [ELSEWHERE]],
  [
    "a link",
    { "/": '<head><base href="/x/"><LINK REL="alternate ARD" href="m.json?a&amp;b">', "/x/m.json": good },
    [],
    [ELSEWHERE],
  ],
  ["a predecessor link", { "/": '<link rel="ai-catalog" href="m">', "/m": good }, [], [ELSEWHERE]],
  ["a Link header", { "/": status(404, "", { link: '</a>; rel=next, </m>; rel="describedby ARD"' }), "/m": good }, [], [
    ELSEWHERE,
  ]],
  ["an Agentmap", { "/robots.txt": "User-agent: *\r\nAGENTMAP : /m # ours\r\n", "/m": good }, [], [ELSEWHERE]],
  ["in-page entries", { "/": script({ "@context": CONTEXT, "@graph": [entry()] }) }, [], [ELSEWHERE]],
  ["a broken in-page entry", { "/": script([entry({ tags: 1 })]) }, ["term-type"], [ELSEWHERE]],
  ["ordinary schema.org markup", { "/": script({ "@context": "https://schema.org", identifier: "x" }) }, [
    "publisher-discovery",
  ], []],
  ["a link in a comment", { "/": '<!-- <link rel="ard" href="/m"> -->', "/m": good }, ["publisher-discovery"], []],
  ["a link in the body", { "/": '<body><link rel="ard" href="/m">', "/m": good }, ["publisher-discovery"], []],
  ["a link that leads nowhere", { [ARD]: good, "/": '<link rel="ard" href="/gone">' }, [], ["publisher-link"]],
  ["a blocked well-known path", { [ARD]: status(403), [OLD]: good }, [], [ELSEWHERE]],
  [
    "identical copies",
    { [ARD]: bad, [OLD]: JSON.stringify(bad), "/": `<link rel="ard" href="${ARD}">` },
    ["term-type"],
    [],
  ],
  ["a stale predecessor", { [ARD]: good, [OLD]: bad }, [], ["publisher-predecessor", "term-type"]],
  ["a broken ard.json beside a good predecessor", { [ARD]: bad, [OLD]: good }, ["term-type"], [
    "publisher-predecessor",
  ]],
  ["a second, broken manifest", { [ARD]: good, "/robots.txt": "Agentmap: /m", "/m": bad }, ["term-type"], []],
  ["JSON-LD as the media type", { [ARD]: labelled("application/LD+json; charset=utf-8") }, [], []],
  ["another media type", { [ARD]: labelled("text/html") }, [], ["publisher-media-type"]],
];
for (const [name, routes, errors, warnings] of sites) {
  Deno.test(`publisher with ${name}`, async () => {
    await using server = await site(routes);
    const { code, target } = await cliJson(["publisher", server.url]);
    assert.deepEqual([code, ruleIds(target, "error"), ruleIds(target, "warning")], [
      errors.length > 0 ? 1 : 0,
      errors,
      warnings,
    ]);
    assert.equal(statusOf(target, "ard/manifest") === "passed", errors.length === 0);
  });
}

Deno.test("a fault in an in-page entry is located in the page", async () => {
  await using server = await site({ "/": script({ ...entry(), tags: 1 }) });
  const { line, pointer } = (await cliJson(["publisher", server.url])).target.findings.find(({ rule }) =>
    rule === "term-type"
  );
  assert.deepEqual([line, pointer], [3, "/tags"]);
});

Deno.test("blocked, missing, catch-all and unreachable are kept apart", async () => {
  const wall = "<title>Just a moment...</title>";
  const answers = [status(401), status(503, wall), status(404), status(200, "\n<!doctype html>")];
  const servers = await Promise.all(answers.map(serve));
  const { report } = await cliJson(["publisher", ...servers.map(({ url }) => url), `http://127.0.0.1:${freePort()}`]);
  await Promise.all(servers.map((server) => server.close()));
  const states = ["blocked", "blocked", "missing", "catch-all", "unreachable"];
  assert.deepEqual(report.targets.map(({ sources }) => sources[0].state), states);
  report.targets.forEach(({ findings }, index) => assert.ok(findings[0].message.includes(states[index])));
});

Deno.test("all sources are asked at once, and shown in a table", async () => {
  const allArrived = Promise.withResolvers();
  await using server = await serve(async ({ url }) => {
    if (server.requests.length === 4) allArrived.resolve();
    await allArrived.promise;
    return url.endsWith(ARD) ? Response.json(good) : new Response(null, { status: 404 });
  });
  const { code, stdout } = await cli(["publisher", server.url]);
  assert.equal(code, 0);
  assert.match(stdout, /ard\.json +found +200 OK\n[^]*Agentmap +missing +404/);
});

Deno.test("a bare domain means HTTPS", async () => {
  await using server = await site({ [ARD]: good });
  const { target } = await cliJson(["publisher", new URL(server.url).host]);
  assert.match(target.findings[0].message, /TLS failed/);
});

Deno.test("a site folder goes through the same logic, with no network", async () => {
  await using server = await site({ "/far.json": good });
  using built = folder({
    "site/index.html":
      `<link rel="ard" href="my%20catalog.json"><link rel="ard" href="${server.url}/far.json"><link rel="ard" href="/..%2Foutside.json">`,
    "site/my catalog.json": JSON.stringify(bad),
    "outside.json": JSON.stringify(good),
  });
  const { target } = await cliJson(["publisher", "site"], { cwd: built.path });
  assert.deepEqual(ruleIds(target), [ELSEWHERE, "publisher-link", "term-type"]);
  assert.equal(target.findings.at(-1).document, "site/my catalog.json");
  assert.deepEqual([server.requests, outcomeOf(target, "publisher-media-type")], [[], "not-verified"]);
});

Deno.test("a folder that was never built is not looked up as a domain", async () => {
  const { code, report } = await cliJson(["publisher", "unbuilt", "./out/site"]);
  assert.equal(code, 1);
  for (const { findings } of report.targets) assert.match(findings[0].message, /neither a folder nor a domain/);
});
