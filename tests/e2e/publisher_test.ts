import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { cli, cliJson, folder, outcomeOf, ruleIds, statusOf } from "../support/cli.ts";
import { freePort, serve, site, status } from "../support/http.ts";
import { entry, manifestOf } from "../support/manifest.ts";

const [ARD, OLD] = ["/.well-known/ard.json", "/.well-known/ai-catalog.json"];
const [good, bad] = [manifestOf({}), manifestOf({ tags: 1 })];
const ELSEWHERE = "publisher-well-known";
const UNVERSIONED = "ai-catalog-version";
const BARE = "publisher-page-context";
const CONTEXT = "https://agenticresourcediscovery.org/context/v1";
const script = (value) => `<html><head>\n<script type="application/ld+json">\n${JSON.stringify(value)}</script>`;
const labelled = (type) => status(200, JSON.stringify(good), { "content-type": type });

// A row: name, what the site serves, the errors, the warnings.
const sites = [
  ["the well-known path", { [ARD]: good }, [], []],
  ["the predecessor path", { [OLD]: good }, [], [ELSEWHERE, UNVERSIONED]],
  [
    "a link",
    { "/": '<head><base href="/x/"><LINK REL="alternate ARD" href="m.json?a&amp;b">', "/x/m.json": good },
    [],
    [ELSEWHERE],
  ],
  ["a predecessor link", { "/": '<link rel="ai-catalog" href="m">', "/m": good }, [], [ELSEWHERE, UNVERSIONED]],
  ["a Link header", { "/": status(404, "", { link: '</a>; rel=next, </m>; rel="describedby ARD"' }), "/m": good }, [], [
    ELSEWHERE,
  ]],
  ["an Agentmap", { "/robots.txt": "User-agent: *\r\nAGENTMAP : /m # ours\r\n", "/m": good }, [], [ELSEWHERE]],
  ["in-page entries", { "/": script({ "@context": CONTEXT, "@graph": [entry()] }) }, [], [ELSEWHERE]],
  ["a broken in-page entry", { "/": script([entry({ "@context": CONTEXT, tags: 1 })]) }, ["term-type"], [ELSEWHERE]],
  ["an in-page entry without a context", { "/": script(entry()) }, [], [ELSEWHERE, BARE]],
  ["an in-page entry under another context", { "/": script(entry({ "@context": "https://schema.org" })) }, [], [
    ELSEWHERE,
    BARE,
  ]],
  ["an in-page entry that undoes its context", { "/": script(entry({ "@context": [CONTEXT, null] })) }, [], [
    ELSEWHERE,
    BARE,
  ]],
  [
    "an in-page entry that adds to an outer context",
    { "/": script({ "@context": CONTEXT, "@graph": [entry({ "@context": { x: "https://example.com/x#" } })] }) },
    [],
    [ELSEWHERE],
  ],
  ["ordinary schema.org markup", { "/": script({ "@context": "https://schema.org", identifier: "x" }) }, [
    "publisher-discovery",
  ], []],
  ["a link in a comment", { "/": '<!-- <link rel="ard" href="/m"> -->', "/m": good }, ["publisher-discovery"], []],
  ["a link in the body", { "/": '<body><link rel="ard" href="/m">', "/m": good }, [], [ELSEWHERE]],
  ["a link in the body beside ard.json", { [ARD]: good, "/": `<body><link rel="ard" href="${ARD}">` }, [], []],
  ["a dead link in the body", { [ARD]: good, "/": '<body><link rel="ard" href="/gone">' }, [], ["publisher-link"]],
  ["a page in an encoding that browsers refuse", { [ARD]: good, "/": '<meta charset="iso-2022-kr">' }, [], []],
  ["ARD's own media type", { [ARD]: labelled("application/ard+json") }, [], []],
  ["a link that leads nowhere", { [ARD]: good, "/": '<link rel="ard" href="/gone">' }, [], ["publisher-link"]],
  ["a blocked well-known path", { [ARD]: status(403), [OLD]: good }, [], [ELSEWHERE, UNVERSIONED]],
  [
    "identical copies",
    { [ARD]: bad, [OLD]: JSON.stringify(bad), "/": `<link rel="ard" href="${ARD}">` },
    ["term-type"],
    [UNVERSIONED],
  ],
  ["a stale predecessor", { [ARD]: good, [OLD]: bad }, [], ["publisher-predecessor", UNVERSIONED, "term-type"]],
  ["a broken ard.json beside a good predecessor", { [ARD]: bad, [OLD]: good }, ["term-type"], [
    "publisher-predecessor",
    UNVERSIONED,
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

/** Runs a row for each home page, which may point to the manifest at `path`, and says whether it is found. */
async function assertFound(rows, isFound = true) {
  const servers = await Promise.all(rows.map(([home, path = "/m"]) => site({ "/": home, [encodeURI(path)]: good })));
  const { report } = await cliJson(["publisher", ...servers.map(({ url }) => url)]);
  await Promise.all(servers.map((server) => server.close()));
  const errors = isFound ? [] : ["publisher-discovery"];
  assert.deepEqual(report.targets.map((target) => ruleIds(target, "error")), rows.map(() => errors));
}

const linking = (link) => status(200, "", { link });

Deno.test("a Link header is read in every legal form", () =>
  assertFound([
    [linking('</f.woff2>; rel=preload; crossorigin, </m>; rel="ard"')],
    [linking("</m>; crossorigin; rel=ard")],
    [linking(', </a>;rel=next,,</m>\t; REL = "a\\rd" ;')],
    [linking('</m>; title="a, \\"b\\"; rel=next <c>"; rel=ard; title*=UTF-8\'\'%e2%82%ac')],
    [linking('broken; x, </m>; rel=ard; anchor="#top"')],
    [linking("</m,a;b=c>; rel=ard"), "/m,a;b=c"],
    [linking(Buffer.from("</目録à.json>; rel=ard").toString("latin1")), "/目録à.json"],
  ]));

Deno.test("a Link header that only resembles an ARD link is not followed", () =>
  assertFound([
    [linking('</a>; title="x, </m>; rel=ard"')],
    [linking("</m>; rel=next; rel=ard")],
    [linking("</m>; rel=standard")],
    [linking("</m>; rel, </a>; rel=ard")],
    [linking('</m>; rel=ard; anchor="https://other.example/"')],
  ], false));

const link = (href) => `<link rel="ard" href="${href}">`;
const encoded = (text, encoding, type = "text/html") =>
  status(200, Buffer.from(text, encoding), { "content-type": type });
const NIHON_IN_SHIFT_JIS = "\x93\xfa\x96\x7b";

Deno.test("a page is read in its own encoding", () =>
  assertFound([
    [encoded(link(NIHON_IN_SHIFT_JIS), "latin1", "text/html; charset=Shift_JIS"), "/日本"],
    [encoded(`<meta charset="shift_jis">${link(NIHON_IN_SHIFT_JIS)}`, "latin1"), "/日本"],
    [encoded(`<!--${" ".repeat(2000)}--><meta charset="latin1">${link("é")}`, "latin1"), "/é"],
    [encoded(`<meta charset="utf-8">${link("é")}`, "latin1", 'text/html; charset="ISO-8859-1"'), "/é"],
    [encoded(`\ufeff${link("é")}`, "utf16le"), "/é"],
    [encoded(link("é"), "utf8", "text/html; charset=nonsense"), "/é"],
  ]));

Deno.test("a page that merely uses a bot wall's words is read", () =>
  assertFound(
    ["<title>Just a moment...</title>", "<p>Verify you are human", "<code>window._cf_chl_opt = {}</code>"]
      .map((words) => [link("/m") + words]),
  ));

Deno.test("a bot wall is known by its header, its script or the title of a refusal", async () => {
  const rows = [
    [status(202, "", { "x-amzn-waf-action": "challenge" }), "blocked"],
    [status(200, "<html><script>(function(){window._cf_chl_opt = {}})()</script>"), "blocked"],
    [status(200, '<script src="https://ct.captcha-delivery.com/c.js"></script>'), "blocked"],
    [status(200, "<title>Just a moment...</title>"), "catch-all"],
    [encoded("\ufeff<!doctype html>", "utf16le"), "catch-all"],
    [status(503, "<title>Maintenance</title>Back in just a moment..."), "failed"],
  ];
  const servers = await Promise.all(rows.map(([answer]) => serve(answer)));
  const { report } = await cliJson(["publisher", ...servers.map(({ url }) => url)]);
  await Promise.all(servers.map((server) => server.close()));
  assert.deepEqual(report.targets.map(({ sources }) => sources[0].state), rows.map(([, state]) => state));
});

Deno.test("the warning says when the only link is outside the head", async () => {
  for (const [page, isOutside] of [[`<body>${link("/m")}`, true], [`${link("/m")}<body>${link("/m")}`, false]]) {
    await using server = await site({ "/": page, "/m": good });
    const { message } = (await cliJson(["publisher", server.url])).target.findings.find(({ rule }) =>
      rule === ELSEWHERE
    );
    assert.equal(message.includes("outside the page's head"), isOutside);
  }
});

Deno.test("a fault in an in-page entry is located in the page", async () => {
  await using server = await site({ "/": encoded(`\ufeff${script({ ...entry(), tags: 1 })}`, "utf16le") });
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
