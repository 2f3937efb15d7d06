import assert from "node:assert/strict";
import { exampleEntry } from "../../src/ard/manifest/examples.ts";
import { assessDocument } from "../../src/ard/walk/manifest_target.ts";
import { judge } from "../../src/engine/verdict.ts";
import { clientFor } from "../support/http.ts";
import { newKey, sha256 } from "../support/trust.ts";

const PROFILE = "ai-catalog/structure";

async function check(root, { name = "ard.json", gate, options = {} } = {}) {
  const bytes = new TextEncoder().encode(JSON.stringify(root));
  return judge(await assessDocument({ name, bytes }, options), gate);
}
const catalog = (entry = {}, root = {}) => ({ specVersion: "0.9", ...root, entries: [exampleEntry(entry)] });
const status = (result, profile = PROFILE) => result.profiles.find(({ name }) => name === profile)?.status;
const faults = ({ findings }) => findings.filter(({ severity }) => severity !== "note");
const places = (result) => faults(result).map(({ rule, pointer }) => `${rule.id} ${pointer}`);
const notes = ({ findings }) =>
  findings.filter(({ rule, severity }) => rule.profile === PROFILE && severity === "note").map(({ message }) =>
    message
  );

Deno.test("the profile applies by member or by name, and to nested catalogs", async () => {
  const plain = { entries: [exampleEntry()] };
  assert.deepEqual(status(await check(plain)), undefined);
  assert.deepEqual(places(await check(plain, { name: "site/ai-catalog.json" })), ["ai-catalog-version "]);
  const nested = catalog({ type: "application/ai-catalog+json", url: undefined, data: plain });
  assert.deepEqual(places(await check(nested)), ["ai-catalog-version /entries/0/data"]);
});

Deno.test("a fault warns, leaves ARD's verdict alone, and can be raised", async () => {
  const root = catalog({ publisher: "Harbour" });
  const result = await check(root);
  assert.deepEqual(places(result), ["ai-catalog-parties /entries/0/publisher"]);
  assert.deepEqual([status(result), status(result, "ard/manifest")], ["failed", "passed"]);
  assert.deepEqual([result.verdict, result.standing], ["pass", "conforming"]);
  const raised = await check(root, { gate: { severities: new Map([["ai-catalog-parties", "error"]]) } });
  assert.deepEqual([raised.verdict, status(raised, "ard/manifest")], ["fail", "passed"]);
});

Deno.test("a note gives the level or the draft, and says what only ARD refuses", async () => {
  assert.deepEqual(notes(await check(catalog())), ["this is a valid AI Catalog at the Minimal level"]);
  const unnamed = await check(catalog({ displayName: undefined }, { host: { displayName: "Harbour" } }));
  assert.deepEqual([status(unnamed), status(unnamed, "ard/manifest")], ["passed", "failed"]);
  assert.match(notes(unnamed)[0], /Discoverable level; the errors on "displayName" are ARD's/);
  const older = await check(catalog({}, { specVersion: "1.0" }), { gate: { strict: true } });
  assert.deepEqual(notes(older), ['"1.0" is an AI Catalog draft older than "0.9"']);
  assert.deepEqual([status(older), older.verdict], ["not-offered", "pass"]);
});

Deno.test("a repeated identifier fails both profiles with one finding", async () => {
  const result = await check({ specVersion: "0.9", entries: [exampleEntry(), exampleEntry()] });
  assert.deepEqual([places(result), status(result)], [["identifier-unique /entries/1/identifier"], "failed"]);
});

Deno.test("a wrong type in any member gives one finding, and fails the profile", async () => {
  const texts = (...names) => Object.fromEntries(names.map((name) => [name, "https://example.com/x"]));
  const rich = catalog({
    description: "Tides",
    version: "1",
    updatedAt: "2026-08-26T09:30:00Z",
    tags: ["sea"],
    publisher: texts("identifier", "displayName", "identityType"),
    extensions: { "https://ai-catalog.org/extensions/policy-urls": texts("privacyPolicyUrl", "termsOfServiceUrl") },
    trustManifests: [{
      contributor: "did:web:example.com",
      extensions: {},
      trustSchema: { ...texts("identifier", "version", "governanceUri"), verificationMethods: ["did"] },
      attestations: [{ ...texts("type", "uri", "description"), size: 3 }],
      provenance: [texts("relation", "sourceId", "registryUri", "statementUri", "signatureRef")],
    }],
  }, { host: texts("displayName", "identifier", "documentationUrl", "logoUrl"), extensions: {} });
  assert.deepEqual(places(await check(rich)), []);
  async function spoil(owner) {
    for (const [key, value] of Object.entries(owner)) {
      if (key === "representativeQueries") continue;
      for (const wrong of [true, null]) {
        owner[key] = wrong;
        const result = await check(rich);
        assert.deepEqual([faults(result).length, status(result)], [1, "failed"], `${key}: ${places(result)}`);
      }
      owner[key] = value;
      if (typeof value === "object") await spoil(value);
    }
  }
  await spoil(rich);
  for (const name of ["digest", "signature", "subject"]) {
    const trustManifests = [{ contributor: "did:web:example.com", extensions: { "com.example.a": 1 }, [name]: 7 }];
    const result = await check(catalog(name === "digest" ? { digest: 7 } : { trustManifests }));
    assert(faults(result).length > 0 && faults(result).every(({ rule }) => rule.profile !== PROFILE), name);
    assert.deepEqual(status(result), "failed");
  }
});

Deno.test("findings past the profile's own limit are counted", async () => {
  const entries = Array.from(
    { length: 1002 },
    (_, at) => exampleEntry({ identifier: `urn:air:example.com:tools:t${at}`, publisher: 1 }),
  );
  const result = await check({ specVersion: "0.9", entries });
  assert.deepEqual(faults(result).length, 1000);
  assert.deepEqual(notes(result), ["only the first 1,000 of 1,002 AI Catalog findings are shown"]);
});

const CASES = new URL("../../../shared/specs/ai-catalog-cases.jsonl", import.meta.url);
const cases = await Deno.readTextFile(CASES).catch(() => undefined);

Deno.test({ name: "the shared AI Catalog cases get their verdicts", ignore: !cases }, async () => {
  for (const { name, want, pointer, manifest } of cases.trim().split("\n").map((line) => JSON.parse(line))) {
    const found = faults(await check(manifest, { name: "ai-catalog.json" }));
    assert.deepEqual(found.map((each) => each.pointer.startsWith(pointer)), want === "clean" ? [] : [true], name);
  }
});

function following(files) {
  const transport = ({ url }) => {
    const body = new TextEncoder().encode(JSON.stringify(files[url.href]));
    const headers = new Headers({ "content-type": "application/json" });
    return Promise.resolve({ status: url.href in files ? 200 : 404, headers, body });
  };
  return { options: { mayFollow: true, client: clientFor(undefined, { transport }) } };
}

Deno.test("a catalog that an AI Catalog links to needs its own specVersion", async () => {
  const url = "https://example.com/more.json";
  const root = catalog({ type: "application/ai-catalog+json", url });
  const result = await check(root, following({ [url]: { entries: [] } }));
  assert.deepEqual(faults(result).filter(({ rule }) => rule.profile === PROFILE).map(({ document }) => document), [
    url,
  ]);
});

Deno.test("a catalog is Trusted only once its publisher's signatures have verified", async () => {
  const [key, did] = [await newKey(), "did:web:example.com"];
  const subject = { identifier: exampleEntry().identifier, type: "a/b", digest: sha256("{}") };
  const signature = { signer: did, profile: "did-web-v1", issuedAt: "2026-01-01T00:00:00Z" };
  const trust = { contributor: did, subject, signature };
  signature.jws = await key.sign({ alg: "ES256", kid: `${did}#k`, typ: "ai-catalog-trust-manifest+jws" }, trust);
  const root = catalog({ ...subject, url: undefined, data: {}, trustManifests: [trust] }, {
    host: { displayName: "H" },
  });
  const withKey = ({ jwk }) =>
    following({
      "https://example.com/.well-known/did.json": {
        id: did,
        verificationMethod: [{ id: "#k", controller: did, publicKeyJwk: jwk }],
        assertionMethod: [`${did}#k`],
      },
    });
  assert.match(notes(await check(root, withKey(key)))[0], /Trusted/);
  assert.match(notes(await check(root, withKey(await newKey())))[0], /Discoverable/);
  assert.match(notes(await check(root))[0], /Discoverable/);
});

Deno.test("a catalog of another draft without entries never passes the profile", async () => {
  const data = { specVersion: "1.0", records: [] };
  assert.equal(status(await check(data)), "not-offered");
  assert.equal(status(await check(catalog({ type: "application/ai-catalog+json", url: undefined, data }))), "failed");
});

Deno.test("a number with a dot is no reversed domain name", async () => {
  const extensions = { "1.2": {}, "com.3m.tape": {} };
  assert.deepEqual(places(await check(catalog({}, { extensions }))), ["ai-catalog-structure /extensions/1.2"]);
});

Deno.test("the note on an unknown version names the one that is checked", async () => {
  assert.deepEqual(notes(await check(catalog({}, { specVersion: "0.91" }))), [
    '"0.91" is not a known version of AI Catalog; the current one is "0.9"',
  ]);
});
