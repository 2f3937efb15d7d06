import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { existsSync } from "node:fs";
import * as fc from "fast-check";
import { assessDownload } from "../../src/ard/walk/download.ts";
import { manifestDownload } from "../../src/ard/walk/manifest_target.ts";
import { Recording } from "../../src/cli/checking/recording.ts";
import { TargetRunner } from "../../src/cli/checking/target_runner.ts";
import { Invocation } from "../../src/cli/usage/command.ts";
import { faultKey } from "../../src/engine/known_finding.ts";
import { credentialsIn } from "../../src/io/credentials.ts";
import { HttpClient } from "../../src/io/http/client.ts";
import { Secrets } from "../../src/io/secrets.ts";
import { folder } from "../support/cli.ts";
import { redirect, serve, site, status } from "../support/http.ts";
import { manifestOf } from "../support/manifest.ts";
import { property } from "../support/property.ts";

// The ends mark a leak in any spelling that keeps letters.
const secretOf = (middle) =>
  fc.array(fc.constantFrom(...middle), { maxLength: 8 }).map((chosen) => `Qz7w${chosen.join("")}k9Jv`);
const LEAK = /Qz7w|k9Jv/i;
const SPELLINGS = [
  (text) => text,
  encodeURIComponent,
  (text) => encodeURIComponent(encodeURIComponent(text)),
  (text) => new URLSearchParams({ a: text }).toString().slice(2),
  (text) => JSON.stringify(text).slice(1, -1).replaceAll("/", "\\/"),
  (text) => text.replace(/\W/g, (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, "0")}`),
  (text) => text.replace(/\W/g, (each) => `&#${each.charCodeAt(0)};`),
  (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;"),
  (text) => Buffer.from(text).toString("base64url"),
];
const spelling = fc.constantFrom(...SPELLINGS);

property("a typed token is masked in any spelling, and nothing around it", [
  secretOf("a1+/=@&<\"' é目"),
  spelling,
], (secret, spell) => {
  const secrets = new Secrets();
  secrets.addQuery(`token=${encodeURIComponent(secret)}`);
  assert.equal(secrets.mask(`%20 &lt; (${spell(secret)}) \\n`), "%20 &lt; (***) \\n");
});

Deno.test("a short word of a query is masked in an address, and is left alone in other text", () => {
  const secrets = new Secrets();
  secrets.addQuery("open&view=json");
  assert.equal(secrets.mask("open /moved?open&view=json as json"), "open /moved?*** as json");
});

async function check(url, flags) {
  const runner = await TargetRunner.of(new Invocation({}, [], new Map(Object.entries(flags))), [url]);
  const seen = await runner.run(
    url,
    (http) => assessDownload(new URL(url), new HttpClient(http, new URL(url)), manifestDownload({})),
  );
  await runner.saveRecording();
  return seen;
}

const CARRIERS = [
  (url, secret) => ({ url: `${url}/?api_key=${secret}` }),
  (url, secret) => ({ url: url.replace("//", `//ada:${encodeURIComponent(secret)}@`) }),
  (url, secret) => ({ url, header: [`Authorization: Bearer ${secret}`] }),
  (url, secret) => ({ url, header: [`Authorization: Basic ${btoa(`ada:${secret}`)}`] }),
  (url, secret) => ({ url, header: [`Cookie: consent=true; sid=${secret}`] }),
];

property("no echo reaches a report or a recording, and the replay has the same findings", [
  secretOf("a1+/@"),
  spelling,
  fc.constantFrom(...CARRIERS),
], async (secret, spell, carry) => {
  using work = folder();
  await using server = await serve(() => Response.json(manifestOf({ updatedAt: `at ${spell(secret)}` })));
  const { url, header = [] } = carry(server.url, secret);
  const live = await check(url, { header, record: [work.file("a.har")], format: ["html"] });
  const replayed = await check(url, { replay: [work.file("a.har")] });
  assert.ok(live.findings.length > 0);
  assert.deepEqual(replayed.findings, live.findings);
  const outputs = JSON.stringify(live) + work.read("a.har");
  assert.doesNotMatch(outputs, LEAK);
  assert.ok(!outputs.includes(spell(secret)));
}, { runs: 80 });

Deno.test("a recording past the limit is not written, and an interrupted one says so", () => {
  using work = folder();
  const recording = new Recording(work.file("a.har"), 220);
  const entry = { comment: "é".repeat(20), request: { url: "" }, response: { headers: [], content: {} } };
  recording.add([entry]);
  recording.save([], true);
  assert.equal(JSON.parse(work.read("a.har")).log._ardCheck.isIncomplete, true);
  Deno.removeSync(work.file("a.har"));
  recording.add([entry]);
  assert.throws(() => recording.save([], false), /was not written: it is past the limits/);
  assert.ok(!existsSync(work.file("a.har")));
});

Deno.test("a text that was searched before is masked once its secret is known", () => {
  const secrets = new Secrets();
  secrets.add("first-secret");
  const text = "first-secret second-secret third-secret";
  assert.equal(secrets.mask(text), "*** second-secret third-secret");
  secrets.add("second-secret");
  assert.equal(secrets.mask(text), "*** *** third-secret");
  secrets.addHeader("x-token", "third-secret");
  assert.equal(secrets.mask(text), "*** *** ***");
});

async function recordAndReplay(url, header = []) {
  using work = folder();
  const live = await check(url, { header, record: [work.file("a.har")], format: ["html"] });
  const replayed = await check(url, { replay: [work.file("a.har")], format: ["html"] });
  assert.deepEqual([replayed.findings, replayed.exchanges], [live.findings, live.exchanges]);
  return { live, outputs: JSON.stringify(live) + work.read("a.har") };
}

Deno.test("what a redirect's address holds reaches no output, whatever it is called", async () => {
  for (const rest of ["?X-Amz-Signature=Qz7w&b=k9Jv", "?h=Qz7w%2Fk9Jv", "?Qz7w", "?q=Qz7w k9Jv'", "#token=Qz7w"]) {
    const routes = { "/end": manifestOf({ updatedAt: "today" }) };
    await using server = await site(routes);
    const location = `${server.url.replace("//", "//ci:k9Jv@")}/end${rest}`;
    routes["/"] = status(302, `<a href="${location.replaceAll("&", "&amp;")}">`, { location });
    const { live, outputs } = await recordAndReplay(server.url);
    assert.equal(live.findings[0].pointer, "/entries/0/updatedAt");
    assert.doesNotMatch(outputs, LEAK, rest);
  }
});

Deno.test("redirects that differ only in their queries get different stand-ins", () => {
  const secrets = new Secrets();
  const standIns = ["?id=a", "?id=A", "?id=b", "?id=%61"].map((query) => secrets.standInFor(query));
  assert.deepEqual(standIns, ["?masked-1", "?masked-2", "?masked-3", "?masked-1"]);
});

Deno.test("a query that a redirect only hands on stays readable", () => {
  const secrets = new Secrets();
  secrets.addReply(new URL("https://example.com/a?pageSize=5"), new Headers({ location: "/b?pageSize=5" }));
  secrets.addReply(new URL("https://example.com/a"), new Headers({ location: "/b?page=1234" }));
  assert.equal(secrets.mask("/a?pageSize=5 /b?page=1234 /c?page=12345"), "/a?pageSize=5 /b?*** /c?page=12345");
});

Deno.test("a value that only stands in a header, cookie or query garbles no other text", async () => {
  const identifier = "urn:ai:kilnworks.example:glazing:2026-03-04:stoneware:porcelain:earthenware";
  const cookies = [["set-cookie", "brand=kilnworks"], ["set-cookie", "session=glazing"]];
  await using server = await site({
    "/": redirect("/end?key=earthenware"),
    "/end": () => Response.json(manifestOf({ identifier }), { headers: cookies }),
  });
  const headers = ["Api-Version: 2026-03-04", "Cookie: line=porcelain"];
  const { live } = await recordAndReplay(`${server.url}/?keyword=stoneware`, headers);
  assert.equal(live.findings[0].subject, identifier);
});

Deno.test("a cookie that a server sets garbles nothing in a run with a credential", async () => {
  const identifier = "urn:ai:example.com:glazing";
  const headers = [["set-cookie", "site_key=glazing"], ["set-cookie", "session=glazing"]];
  await using server = await serve(() => Response.json(manifestOf({ identifier }), { headers }));
  const { live } = await recordAndReplay(server.url, ["Authorization: Bearer Qz7w-k9Jv"]);
  assert.equal(live.findings[0].subject, identifier);
});

Deno.test("a token from a redirect or a reply's header reaches no report or recording", async () => {
  for (const rest of ["?a=1&X-Amz-Signature=Qz7w-k9Jv", ";v=1;jsessionid=Qz7w-k9Jv"]) {
    for (const isRefused of [true, false]) {
      await using server = await serve(({ url }) => {
        if (!url.includes("/end")) return new Response(null, { status: 302, headers: { location: `/end${rest}` } });
        if (isRefused) return new Response("<Provided>Qz7w-k9Jv</Provided>", { status: 403 });
        return Response.json(manifestOf({ tags: 1 }), { headers: { "x-auth-token": "k9Jv-other" } });
      });
      assert.doesNotMatch((await recordAndReplay(server.url, [])).outputs, LEAK);
    }
  }
});

Deno.test("a name with other uses marks a credential only if its value is no plain word", () => {
  const counts = (queries) => queries.map((query) => credentialsIn(`https://example.com/?${query}`).length);
  assert.deepEqual(counts(["sort_key=name", "groupKey=createdAt", "key=last_name", "code=2026"]), [0, 0, 0, 0]);
  assert.deepEqual(counts(["api_key=glazing", "key=Qz7wk9Jv", "app_key=0a1b2c3d", "token=glazing"]), [1, 1, 1, 1]);
});

Deno.test("a header or cookie that is quoted with its name is masked", () => {
  const secrets = new Secrets();
  secrets.addHeader("X-Tenant", "kilnworks");
  secrets.addQuery("a=1&t=glazing");
  secrets.addReply(new URL("https://example.com"), new Headers({ "set-cookie": "id=stoneware; Path=/" }));
  assert.equal(secrets.mask("x-tenant: kilnworks, t=glazing, id=stoneware, glazing"), "***, ***, ***, glazing");
});

Deno.test("a value from a file is a credential under any header's name", async () => {
  using work = folder({ token: "Qz7w-k9Jv\n" });
  await using server = await site({ "/": manifestOf({ updatedAt: "Qz7w-k9Jv" }) });
  assert.doesNotMatch((await recordAndReplay(server.url, [`X-Acme: @${work.file("token")}`])).outputs, LEAK);
});

Deno.test("a replay keeps a placeholder that has the shape of a secret", async () => {
  await using server = await site({ "/": manifestOf({ updatedAt: "xxxx-xxxx-xxxx for Qz7w-abcd-k9Jv" }) });
  const { live } = await recordAndReplay(server.url, ["Authorization: Bearer Qz7w-abcd-k9Jv"]);
  assert.match(live.findings[0].place.excerpt.text, /xxxx-xxxx-xxxx for \*\*\*/);
});

Deno.test("a secret is masked where a text was cut at its start, its end, or both", () => {
  const secrets = new Secrets();
  secrets.add("open-sesame-for-the-kiln");
  const masked = ["a open-ses…", "…the-kiln b", "…sesame-for…", "a open-sesame%2…"].map((text) => secrets.mask(text));
  assert.deepEqual(masked, ["a ***…", "…*** b", "…***…", "a ***…"]);
});

Deno.test("a credential in an entry's url is warned of and masked, also in a cut excerpt", async () => {
  const long = "Qz7wk9Jv".repeat(30);
  const urls = [`?v=2&X-Amz-Signature=${long}`, "?apiKey=Qz7w", "#access_token=Qz7w"].map((rest) =>
    `https://example.com/a${rest}`
  );
  for (
    const url of [
      ...urls,
      `https://${long}@example.com/a`,
      `https://ci:${long}@example.com/a`,
      "https://Qz7w:@example.com",
    ]
  ) {
    await using server = await serve(() =>
      Response.json({ entries: [{ url, tags: 1, ...manifestOf({ url }).entries[0] }] })
    );
    const seen = await check(server.url, {});
    assert.deepEqual(seen.findings.map(({ rule }) => rule.id).sort(), ["term-type", "url-credential"]);
    assert.doesNotMatch(JSON.stringify(seen), LEAK, url);
  }
});

Deno.test("an entry's url with an ordinary query is no credential", () => {
  const queries = ["keyword=travel", "country_code=DE-BY", "pageToken=abcdef", "auth=true", "monkey=business"];
  for (const url of [`https://example.com/@kiln/a?${queries.join("&")}`, "docker://kiln:latest@sha256:abcd"]) {
    assert.deepEqual(credentialsIn(url), []);
  }
});

Deno.test("a baseline that holds an address in full matches the masked one", () => {
  const keyOf = (address) =>
    faultKey({ rule: "a", subject: address, cause: `${address} is gone` }, { repairedSubject: (name) => name });
  assert.equal(keyOf("https://Qz7w@example.com/a?sig=k9Jv"), keyOf("https://***@example.com/a?***"));
  assert.notEqual(keyOf("https://example.com/a?***"), keyOf("https://example.com/b?***"));
});
