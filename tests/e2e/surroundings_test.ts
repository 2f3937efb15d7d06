import assert from "node:assert/strict";
import { cli, cliJson, folder, outcomeOf, runProgram } from "../support/cli.ts";
import { site, status } from "../support/http.ts";
import { manifestOf } from "../support/manifest.ts";

const old = (name) => ({ identifier: `urn:ai:example.com:${name}` });

Deno.test("a baseline gives one verdict, whether or not its old port is in use", async () => {
  using work = folder();
  const before = await site({ "/": manifestOf(old("a"), old("b")) });
  await using after = await site({ "/": manifestOf(old("a")) });
  await using clean = await site({ "/": manifestOf({}) });
  const gate = async (url, flag) => (await cli(["manifest", url, "--baseline", work.file("known.json"), flag])).code;
  const codes = () => Promise.all([after, clean].map(({ url }) => gate(url, "--strict")));
  await gate(before.url, "--update-baseline");
  const whileInUse = await codes();
  await before.close();
  assert.deepEqual([whileInUse, await codes()], [[1, 0], [1, 0]]);
});

const [STRANGER, ME] = [54321, 0];
for (
  const [name, { file = STRANGER, link, parent = ME, mode = 0o1777, project = ME }, isUsed] of [
    ["another user's file in a folder open to all", {}, false],
    ["another user's file in their own folder, open to all", { parent: STRANGER }, false],
    ["another user's link to my file", { file: ME, link: STRANGER }, false],
    ["my file in a folder open to all", { file: ME }, true],
    ["the file of the user whose project is checked", { project: STRANGER }, true],
    ["the file of the only user who can write to its folder", { parent: STRANGER, mode: 0o755 }, true],
  ]
) {
  Deno.test(`${name} is ${isUsed ? "used" : "passed over"}`, { ignore: Deno.uid() !== ME }, async () => {
    const settings = link ? "mine.json" : "ard-check.json";
    using work = folder({
      [settings]: '{"rules": {"identifier-urn": "note"}}',
      "project/ard.json": JSON.stringify(manifestOf(old("a"))),
    });
    Deno.chownSync(work.file(settings), file, null);
    if (link) {
      Deno.symlinkSync(settings, work.file("ard-check.json"));
      await runProgram(["chown", "-h", String(link), work.file("ard-check.json")]);
    }
    Deno.chownSync(work.file("project"), project, null);
    Deno.chownSync(work.path, parent, null);
    Deno.chmodSync(work.path, mode);
    const cwd = work.file("project");
    const { code, stderr } = await cli(["manifest", "ard.json"], { cwd });
    assert.deepEqual([code, /\.\.\/ard-check\.json was passed over.*54321/.test(stderr)], [isUsed ? 0 : 1, !isUsed]);
    if (!isUsed) assert.equal((await cli(["manifest", "ard.json", "--config", "../ard-check.json"], { cwd })).code, 0);
  });
}

const ALLOW = "access-control-allow-origin";
const good = JSON.stringify(manifestOf({}));
const allowing = (value) => status(200, good, { "content-type": "application/json", ...value && { [ALLOW]: value } });
const toLogin = ({ url }) => status(302, "", { [ALLOW]: "*", location: `http://me:pw@${new URL(url).host}/m` })();
for (
  const [name, answer, expected] of [
    ["a doubled header", allowing("*, https://consumer.example"), /a list/],
    ["no header", allowing(), /there is no/],
    ["a refusal", status(403), /gets 403/],
    ["a page", status(200, "<html></html>", { "content-type": "text/html", [ALLOW]: "*" }), /gets no manifest/],
    ["a loop", status(302, "", { [ALLOW]: "*", location: "/.well-known/ard.json" }), /fails \(it redirects in a loop/],
    ["a redirect with a password", toLogin, /user name or password/],
    ["a busy server", status(503)],
  ]
) {
  Deno.test(`${name}, for browsers alone, touches publisher-cors alone`, async () => {
    const route = (request) => (request.headers.has("origin") ? answer : allowing("*"))(request);
    await using server = await site({ "/.well-known/ard.json": route, "/m": good });
    const { code, target } = await cliJson(["publisher", server.url, "--strict"]);
    assert.equal(code, 0);
    if (expected) assert.match(target.findings.find(({ rule }) => rule === "publisher-cors").message, expected);
    assert.equal(outcomeOf(target, "publisher-cors"), expected ? "failed" : "not-verified");
  });
}

Deno.test("HTTPS to a host name delivers a large reply, and checks the certificate", async () => {
  using work = folder();
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2";
  const names = "-subj /CN=server -addext subjectAltName=DNS:named.localhost -addext basicConstraints=CA:FALSE";
  await runProgram(["openssl", ...`${request} ${names} -keyout key.pem -out cert.pem`.split(" ")], { cwd: work.path });
  const options = { hostname: "127.0.0.1", port: 0, cert: work.read("cert.pem"), key: work.read("key.pem") };
  await using server = Deno.serve({ ...options, onListen() {} }, () => new Response(" ".repeat(3e6) + good));
  const trusting = { DENO_CERT: work.file("cert.pem"), NO_PROXY: "*" };
  const ask = (host, env) => cli(["manifest", `https://${host}.localhost:${server.addr.port}/`], { env });
  const [named, other, untrusted] = await Promise.all([ask("named", trusting), ask("other", trusting), ask("named")]);
  assert.equal(named.code, 0, named.stdout + named.stderr);
  assert.match(other.stdout + other.stderr, /the certificate is for another host name/);
  assert.match(untrusted.stdout + untrusted.stderr, /no trusted authority/);
});
