import assert from "node:assert/strict";
import { HAS_CASES, runCase } from "../support/cases.ts";
import { cli, cliJson, folder, ruleIds } from "../support/cli.ts";
import { freePort, redirect, site, status } from "../support/http.ts";
import { manifestOf } from "../support/manifest.ts";

const ARD = "/.well-known/ard.json";
const good = JSON.stringify(manifestOf({}));
const ALLOW = "access-control-allow-origin";
const allowing = (value) => status(200, good, { "content-type": "application/json", ...value && { [ALLOW]: value } });
const wordsOf = (target, id) =>
  target.findings.filter(({ rule }) => rule === id).map(({ message, fix }) => `${message} => ${fix}`).join("\n");

const cases = [
  ["cors-header-doubled", 0, /"\*, \*.*browsers reject/],
  ["dns-only", 1, /DNS +not checked/],
  ["dot-folder-dropped-live", 1, /often drop dot-folders.*include-hidden-files/],
  ["jekyll-drops-dot-folder", 0, /warning.*Jekyll will not publish/],
  ["locale-redirect", 1, /redirected to \/en\/\.well-known\/ard\.json.*404/],
  ["project-site-subpath", 1, /sits at \/tides\/\.well-known\/ard\.json/],
];
for (const [name, code, expected] of cases) {
  Deno.test(`the case ${name}`, { ignore: !HAS_CASES }, async () => {
    const result = await runCase(name);
    assert.match(result.text, expected);
    assert.equal(result.code, code);
  });
}

const from = (server, code) => ({ [ARD]: status(code, "", { server }) });
const hidden = [
  ["GitHub Pages", from("GitHub.com", 404), /\.nojekyll.*include:.*SKILL\.md.*upload-pages-artifact/],
  ["Netlify", from("Netlify", 404), /publish directory/],
  ["S3", from("AmazonS3", 403), /s3:GetObject/],
  ["nginx", from("nginx/1.26", 403), /location ~ \S+\(\?!well-known/],
  ["Apache", from("Apache/2.4", 404), /\(\?!well-known/],
  ["IIS", from("Microsoft-IIS/10.0", 404), /mimeMap/],
  ["a password", from("nginx", 401), /bots fetch \S+$/],
  ["the root", { "/ard.json": good }, /move \/ard\.json to/],
  ["the root and a 403", { ...from("nginx", 403), "/ard.json": good }, /move \/ard\.json to.*in nginx/],
  ["a lost dot", { "/well-known/ard.json": good }, /move \/well-known\/ard\.json to/],
  ["other JSON at the root", { "/ard.json": { error: 1 } }, /=> serve the manifest at \S+$/],
  ["a project path", { [`/p${ARD}`]: good }, /sits at \/p\/\.well.*root of a host/, "/p/docs/index.html"],
  ["a login", { [ARD]: redirect("/login?t=abc"), "/login": "<p>" }, /to \/login, a login page: 200.*from the login/],
  ["a JSON login", { [ARD]: redirect("/api/login"), "/api/login": { error: "login" } }, /no manifest.*from the login/],
  ["another JSON reply", { [ARD]: redirect("/session"), "/session": { error: 1 } }, /is no manifest/],
  ["a failing server", from("nginx", 502), /error log/],
  ["a redirect to nowhere", from("nginx", 302), /302 has no Location/],
  ["broken JSON at the root", { "/ard.json": good.slice(0, -1) }, /not JSON.*move \/ard\.json to.*repair/],
  ["Cloudflare", { [ARD]: status(403, "", { "cf-mitigated": "challenge" }) }, /action Skip/],
  ["a password form", { [ARD]: redirect("/gate"), "/gate": "<input type=password>" }, /\/gate, a login page/],
  ["a locale", { [ARD]: redirect(`/pt-BR${ARD}`) }, /locale prefix: 404.*adds a locale/],
  ["the home page", { [ARD]: redirect("/"), "/": "<p>" }, /to \/, the home page: 200/],
  ["a loop", { [ARD]: redirect("/a"), "/a": redirect(ARD) }, /in a loop, from \S+ back to/],
  ["a dead server", { [ARD]: redirect(`http://127.0.0.1:${freePort()}/m`) }, /redirected to http:\S+\/m: /],
];
for (const [name, routes, expected, path = ""] of hidden) {
  Deno.test(`a manifest hidden by ${name} is explained`, async () => {
    await using server = await site(routes);
    const { code, target } = await cliJson(["publisher", server.url + path]);
    assert.deepEqual([code, target.findings.length], [1, 1]);
    assert.match(wordsOf(target, target.findings[0].rule), expected);
  });
}

Deno.test("a redirect to a broken manifest is still discovery", async () => {
  await using server = await site({ [ARD]: redirect("/m"), "/m": good.slice(0, -1) });
  const { code, target } = await cliJson(["publisher", server.url]);
  assert.deepEqual([code, target.sources[0].state], [1, "found"]);
});

const echo = (request) => allowing(request.headers.get("origin"))();
const cors = [
  ["no header", { [ARD]: allowing() }, /^there is no/],
  ["a list", { [ARD]: allowing("https://a.example, https://b.example") }, /a list/],
  ["one other origin", { [ARD]: allowing("https://a.example") }, /admits no other origin/],
  ["a bare redirect", { [ARD]: redirect("/m"), "/m": good }, /302 redirect from \S+ towards \/m, there is no/],
  ["a refused Origin", { [ARD]: (r) => r.headers.has("origin") ? status(403)() : allowing()() }, /gets 403/],
  ["an echoed Origin", { [ARD]: echo }, /^$/],
  ["an open redirect", { [ARD]: status(302, "", { location: "/m", [ALLOW]: "*" }), "/m": good }, /^$/],
];
for (const [name, routes, expected] of cors) {
  Deno.test(`CORS with ${name}, live and replayed`, async () => {
    await using server = await site(routes);
    using work = folder({});
    for (const flag of ["--record", "--replay"]) {
      const { target } = await cliJson(["publisher", server.url, flag, work.file("r.har")]);
      assert.match(wordsOf(target, "publisher-cors"), expected);
    }
  });
}

Deno.test("after a redirect to another origin, the Origin is null", async () => {
  await using other = await site({ "/m": echo });
  await using server = await site({ [ARD]: status(302, "", { location: `${other.url}/m`, [ALLOW]: "*" }) });
  const { target } = await cliJson(["publisher", server.url]);
  assert.deepEqual([wordsOf(target, "publisher-cors"), other.requests.at(-1).headers.get("origin")], ["", "null"]);
});

Deno.test("the verdict rests on a request without an Origin, as registries send it", async () => {
  for (const [hasOrigin, code] of [[true, 0], [false, 1]]) {
    await using server = await site({
      [ARD]: (r) => r.headers.has("origin") === hasOrigin ? status(404)() : allowing()(),
    });
    assert.equal((await cliJson(["publisher", server.url])).code, code);
  }
});

Deno.test("a clean site gets five requests, and passes --strict with DNS not checked", async () => {
  await using server = await site({ [ARD]: good });
  const { code, target } = await cliJson(["publisher", server.url, "--strict"]);
  const { source, state } = target.sources.at(-1);
  assert.deepEqual([code, server.requests.length, source, state], [0, 5, "DNS", "not checked"]);
});

Deno.test("one busy answer with a short Retry-After is waited out", async () => {
  const rows = [[503, "0", 1, 0], [429, "0", 1, 0], [503, "0", 2, 1], [503, "600", 1, 1], [429, "", 1, 1]];
  for (const [busy, pause, times, code] of rows) {
    let asked = 0;
    const refuse = status(busy, "", { "retry-after": pause });
    await using server = await site({ [ARD]: () => asked++ < times ? refuse() : allowing("*")() });
    assert.equal((await cli(["publisher", server.url])).code, code);
  }
});

const workflow = (uses, inputs = "") => ({
  ".github/workflows/site.yml": `jobs:\n  a:\n    steps:\n      - uses: actions/${uses}\n        with: {${inputs}}\n`,
});
const firebase = (pattern) => ({ "firebase.json": JSON.stringify({ hosting: { public: "docs", ignore: [pattern] } }) });
const folders = [
  ["Jekyll", { "docs/_config.yml": "\ufeff# include: [.well-known]\r\ntitle: x\r\n" }, /Jekyll will not/],
  ["Jekyll with an include", { "docs/_config.yml": "include:\n  - .well-known\n" }],
  ["Jekyll and a slash", { "docs/_config.yml": "include: [.well-known/]" }, /only in Jekyll 4/],
  ["Jekyll 4 and a slash", { "docs/_config.yml": "include: [.well-known/]", "Gemfile": 'gem "jekyll", "~> 4.3"' }],
  ["Jekyll 4 on a Pages branch", {
    "docs/_config.yml": "include: [.well-known/]",
    "docs/Gemfile.lock": "    jekyll (4.3.1)",
    "docs/CNAME": "example.com",
  }, /only in Jekyll 4/],
  ["Jekyll and an exclude", { "docs/_config.yml": "include: [.well-known]\nexclude: ['*.json']" }, /an exclude/],
  ["Jekyll and faulty YAML", { "docs/_config.yml": "a: [" }, /Jekyll will not/],
  ["Jekyll and a repeated key", { "docs/_config.yml": "a: 1\na: 2\ninclude: [.well-known]" }],
  ["Jekyll turned off", { "docs/_config.yml": "title: x", "docs/.nojekyll": "" }],
  ["a Pages branch", { "docs/CNAME": "example.com" }, /Jekyll will not/],
  ["an Apache redirect", { "docs/.htaccess": "RedirectMatch 404 /\\..*$\r\n" }, /Apache will not/],
  ["an Apache rewrite", { "docs/.htaccess": 'RewriteRule "(^|/)\\." - [F]' }, /Apache will not/],
  ["an Apache exemption", { "docs/.htaccess": 'RewriteRule ^\\.well-known/ - [L]\nRewriteRule "(^|/)\\." - [F]' }],
  ["an Apache rule for .git", { "docs/.htaccess": "RedirectMatch 404 /\\.git" }],
  ["an upload", workflow("upload-pages-artifact@v4", "path: ./docs/"), /include-hidden-files/],
  ["a pinned upload", workflow("upload-pages-artifact@abc123 # v5.0.0", "path: docs"), /include-hidden-files/],
  ["an upload with hidden files", workflow("upload-pages-artifact@v5", "path: docs, include-hidden-files: true")],
  ["an older upload", { ...workflow("upload-pages-artifact@v3", "path: docs"), "docs/CNAME": "example.com" }],
  ["an upload of another folder", workflow("upload-pages-artifact@v5")],
  ["Firebase's default", firebase("**/.*")],
  ["Firebase ignoring dot-folders", firebase("**/.*/**"), /Firebase will not/],
  ["a project path", {}, /served at \/p\/\.well-known/, ["--base-url", "https://example.com/p/"]],
];
for (const [name, files, expected = /^$/, flags = []] of folders) {
  Deno.test(`a site folder with ${name}`, async () => {
    using work = folder({ ".git/HEAD": "", [`docs${ARD}`]: good, ...files });
    const { target } = await cliJson(["publisher", "docs", ...flags], { cwd: work.path });
    assert.match(wordsOf(target, "publisher-well-known"), expected);
  });
}

Deno.test("a manifest one folder down is pointed out", async () => {
  using work = folder({ [`public${ARD}`]: good });
  const { target } = await cliJson(["publisher", "."], { cwd: work.path });
  assert.deepEqual(ruleIds(target), ["publisher-discovery"]);
  assert.match(wordsOf(target, "publisher-discovery"), /sits at \/public\/.*name the folder/);
});
