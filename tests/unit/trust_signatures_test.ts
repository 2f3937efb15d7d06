import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import * as fc from "fast-check";
import { isCovered } from "../../src/artifacts/trust/coverage.ts";
import { canonicalBytes } from "../../src/artifacts/trust/jws.ts";
import { property } from "../support/property.ts";
import { checkCatalog, newKey, sha256 } from "../support/trust.ts";

const DID = "did:web:harbour.example";
const DID_URL = "https://harbour.example/.well-known/did.json";
const kid = `${DID}#key`;
const key = await newKey();
const method = { id: "#key", controller: DID, publicKeyJwk: key.jwk };
const didJson = { id: DID, verificationMethod: [method], assertionMethod: [kid] };
const FILES = { [DID_URL]: didJson };
const subject = { identifier: "urn:air:harbour.example:tides", type: "a/b", digest: sha256("{}") };
const entry = { ...subject, data: {} };

async function withObject({ header, signature: changes, manifest: more, entry: extra } = {}) {
  const signature = { signer: DID, profile: "did-web-v1", issuedAt: "2026-01-01T00:00:00Z", ...changes };
  const manifest = { contributor: DID, subject, signature, ...more };
  const jws = await key.sign({ alg: "ES256", kid, typ: "ai-catalog-trust-manifest+jws", ...header }, manifest);
  return { entries: [{ ...entry, ...extra, trustManifests: [{ ...manifest, signature: { jws, ...signature } }] }] };
}

async function withString(more = { subject }, header = {}) {
  const manifest = { identity: DID, ...more };
  const signature = await key.sign({ alg: "ES256", kid, ...header }, manifest);
  return { entries: [{ ...entry, trustManifest: { ...manifest, signature } }] };
}

function assertNoPass(result, faults) {
  assert.deepEqual([result.faults, result.notes], [faults, []]);
  assert.notEqual(result.outcome("trust-signature"), "passed");
}

Deno.test("a valid signature passes, and a note says who signed and in which form", async () => {
  for (const [catalog, form] of [[await withObject(), "AI Catalog"], [await withString(), "IETF draft"]]) {
    const result = await checkCatalog(catalog, FILES);
    assert.deepEqual([result.faults, result.outcome("trust-signature")], [[], "passed"]);
    assert.match(result.notes[0], new RegExp(`"${DID}", the publisher.*${form}`));
  }
});

Deno.test("a signer is the publisher only if the whole domain is the same", async () => {
  for (
    const publisher of ["other.example", "harbour.exam", "harbour.example.org", "a.harbour.example", "our.example"]
  ) {
    const identifier = `urn:air:${publisher}:tides`;
    const catalog = await withObject({ entry: { identifier }, manifest: { subject: { ...subject, identifier } } });
    assert.match((await checkCatalog(catalog, FILES)).notes[0], /not the publisher/, publisher);
  }
});

for (
  const [name, changes] of Object.entries({
    "another alg": { header: { alg: "ES384" } },
    "the root's typ": { header: { typ: "ai-catalog+jws" } },
    "a foreign kid": { header: { kid: "did:web:other.example#key" } },
    "a kid that only begins like the signer": { header: { kid: `${DID}.org#key` } },
    "a contributor that only begins like the signer": { manifest: { contributor: `${DID}.org` } },
    "a contributor that the signer only begins like": { manifest: { contributor: DID.slice(0, -1) } },
    "a key in the header": { header: { jwk: key.jwk } },
    "crit": { header: { crit: ["x"], x: 1 } },
    "another contributor": { manifest: { contributor: "did:web:other.example" } },
    "a port": { signature: { signer: `${DID}%3A8443` }, manifest: { contributor: `${DID}%3A8443` } },
    "a date for a time": { signature: { issuedAt: "2026-01-01" } },
    "expiry before issue": { signature: { expiresAt: "2025-01-01T00:00:00Z" } },
    "a made-up profile": { signature: { profile: "mine" } },
    "a placeholder": { signature: { jws: "eyJ..." } },
    "a DER signature": { signature: { jws: `${(await withObject()).entries[0].trustManifests[0].signature.jws}AAAA` } },
  })
) {
  Deno.test(`a signature object with ${name} is an error, even without the network`, async () => {
    assertNoPass(await checkCatalog(await withObject(changes), {}, { mayFollow: false }), ["error trust-signature"]);
  });
}

const withMethod = (changes) => ({ ...didJson, verificationMethod: [{ ...method, ...changes }] });
for (
  const [name, document] of Object.entries({
    "is missing": 404,
    "is a web page": "<html></html>",
    "has another id": { ...didJson, id: "did:web:other.example" },
    "does not let the key sign": { ...didJson, assertionMethod: [] },
    "has the key twice": { ...didJson, assertionMethod: [method] },
    "names another controller": withMethod({ controller: "did:web:other.example" }),
    "has a key for encryption": withMethod({ publicKeyJwk: { ...key.jwk, use: "enc" } }),
    "has a key whose key_ops lack verify": withMethod({ publicKeyJwk: { ...key.jwk, key_ops: ["deriveKey"] } }),
    "repeats a key": JSON.stringify(didJson).replace("{", '{"assertionMethod":[],'),
    "has an id that only begins like the signer": { ...didJson, id: `${DID}.org` },
    "names a controller that only begins like the signer": withMethod({ controller: `${DID}.org` }),
    "holds a private key": withMethod({ publicKeyJwk: { ...key.jwk, d: "AA" } }),
  })
) {
  Deno.test(`a signature object fails when the DID document ${name}`, async () => {
    assertNoPass(await checkCatalog(await withObject(), { [DID_URL]: document }), ["error trust-did-document"]);
  });
}

Deno.test("a signature object's subject must repeat the entry exactly", async () => {
  for (const changes of [{ entry: { version: "2" } }, { entry: { digest: undefined } }, { entry: { type: "a/c" } }]) {
    assert.deepEqual((await checkCatalog(await withObject(changes), FILES)).faults, ["error trust-subject"]);
  }
});

Deno.test("what cannot be checked is not verified", async () => {
  const anyAlgorithm = { ...key.jwk, alg: undefined };
  for (
    const [catalog, files] of [
      [await withObject(), { [DID_URL]: 503 }],
      [await withObject({ signature: { profile: "https://other.example/v1" } }), FILES],
      [await withString({ identity: "spiffe://harbour.example/a" }), FILES],
      [await withString({ subject }, { alg: "ES256K" }), { [DID_URL]: withMethod({ publicKeyJwk: anyAlgorithm }) }],
      [await withString({ subject }, { crit: ["x"], x: 1 }), FILES],
      [{ additionalSignatures: [{}] }, FILES],
    ]
  ) {
    const result = await checkCatalog(catalog, files);
    assert.deepEqual([result.faults, result.outcome("trust-signature")], [[], "not-verified"]);
  }
});

Deno.test("a signature holds from issuedAt until before expiresAt", async () => {
  const times = { issuedAt: "2026-01-01T01:00:00+01:00", expiresAt: "2026-06-01T00:00:00Z" };
  for (const catalog of [await withObject({ signature: times }), await withString({ subject, ...times })]) {
    const at = (now) => checkCatalog(catalog, FILES, { now });
    assert.equal((await at("2026-01-01T00:00:00Z")).outcome("trust-signature"), "passed");
    assertNoPass(await at("2025-12-31T23:59:59Z"), ["warning trust-signature-time"]);
    assertNoPass(await at(times.expiresAt), ["warning trust-signature-time"]);
  }
});

Deno.test("a repeated key, or another key pair, spoils a signature", async () => {
  const otherKey = { [DID_URL]: withMethod({ publicKeyJwk: (await newKey()).jwk }) };
  for (const [catalog, severity] of [[await withObject(), "error"], [await withString(), "warning"]]) {
    const text = JSON.stringify(catalog).replace('"subject":', '"subject":0,"subject":');
    assertNoPass(await checkCatalog(text, FILES), [`${severity} trust-signature`]);
    assertNoPass(await checkCatalog(catalog, otherKey), [`${severity} trust-signature`]);
  }
});

Deno.test("alg none, a placeholder and an unknown kid in a signature string are warnings", async () => {
  const placeholder = { host: { trustManifest: { identity: DID, signature: "TODO" } } };
  for (const catalog of [await withString({}, { alg: "none" }), await withString({}, { kid: "#old" }), placeholder]) {
    assertNoPass(await checkCatalog(catalog, FILES), ["warning trust-signature"]);
  }
});

Deno.test("an EdDSA signature over a whole entry or host verifies, and warns if the artifact is left out", async () => {
  const edKey = await newKey({ name: "Ed25519" });
  const files = { [DID_URL]: withMethod({ publicKeyJwk: edKey.jwk }) };
  async function signed(value) {
    const header = { alg: "EdDSA", kid, b64: true, crit: ["b64"] };
    const signature = await edKey.sign(header, { ...value, trustManifest: { identity: DID } });
    return { ...value, trustManifest: { identity: DID, signature } };
  }
  const inline = await signed({ data: {} });
  const result = await checkCatalog({ host: await signed({ displayName: "Harbour" }), entries: [inline] }, files);
  assert.deepEqual([result.faults, result.notes.length], [[], 2]);
  assertNoPass(await checkCatalog({ entries: [{ ...inline, data: [] }] }, files), ["warning trust-signature"]);
  const linked = { entries: [await signed({ url: "https://harbour.example/card.json" })] };
  assert.deepEqual((await checkCatalog(linked, files)).faults, ["warning trust-signature-coverage"]);
  assert.deepEqual((await checkCatalog(await withString({}), FILES)).faults, ["warning trust-signature-coverage"]);
});

Deno.test("an unsigned did:web identity draws a warning only when its document is known to be missing", async () => {
  const catalog = { entries: [{ trustManifest: { identity: `${DID}%3A8443:team` } }] };
  const missing = await checkCatalog(catalog);
  assert.deepEqual(missing.faults, ["warning trust-did-document"]);
  assert.deepEqual(missing.requests, ["https://harbour.example:8443/team/did.json"]);
  const unfetched = await checkCatalog(catalog, {}, { mayFollow: false });
  assert.deepEqual([unfetched.faults, unfetched.outcome("trust-did-document")], [[], undefined]);
});

function leafPaths(value, path = []) {
  if (typeof value !== "object" || value === null) return [path];
  return Object.keys(value).flatMap((name) => leafPaths(value[name], [...path, name]));
}

function replaced(value, [step, ...rest], change) {
  if (step === undefined) return change(value);
  return Object.assign(Array.isArray(value) ? [] : {}, value, { [step]: replaced(value[step], rest, change) });
}

const { trustManifest } = (await withString({ subject, attestations: [{ uri: "data:,a", digest: sha256("a") }] }))
  .entries[0];
const full = { entry: { ...(await withObject()).entries[0], trustManifest }, didJson };
const places = leafPaths(full).flatMap((path) => path.slice(1).map((_, index) => path.slice(0, index + 2)))
  .filter((path) => path.join() !== "entry,identifier");
property("any JSON value anywhere is survived", [fc.constantFrom(...places), fc.jsonValue()], async (path, value) => {
  const changed = replaced(full, path, () => value);
  const result = await checkCatalog({ entries: [changed.entry], host: changed.entry }, { [DID_URL]: changed.didJson });
  assert.ok(result.findings.every(({ severity, fix }) => severity === "note" || fix));
});

const inManifest = (changes) => (each) => ({
  ...each,
  trustManifests: each.trustManifests.map((manifest) => ({ ...manifest, ...changes })),
});
const FIRST_FAULTS = [
  inManifest({ note: "added after signing" }),
  (each) => ({ ...each, data: { swapped: true } }),
  (each) => ({ ...each, version: "2" }),
  (each) => ({ ...each, trustManifest: { attestations: [{ uri: "data:,a", digest: sha256("b") }] } }),
];
// Each edits the entry's text.
const SECOND_FAULTS = [
  ['"data":{', '"data":{"a":1,"a":1,'],
  ['"data":{', '"data":{"b":"\\ud800",'],
  ['"data":{', '"data":{"c":1e999,'],
  ['"contributor":', '"d":"é","d":"\\ud800","contributor":'],
  ['"contributor":', '"additionalSignatures":[{}],"contributor":'],
  ['"contributor":', '"identity":"did:key:z6Mk","contributor":'],
  ['"signer":', '"expiresAt":"2026-02-01T00:00:00Z","signer":'],
  ['"trustManifests":[', '"trustManifests":[0,{"signature":"x","identity":"did:key:z6Mk"},'],
  [sha256("b"), sha256("b").toUpperCase()],
];
const [soundEntry] = (await withObject()).entries;
property(
  "no second fault lets a failing signed entry pass",
  [fc.constantFrom(...FIRST_FAULTS), fc.subarray(SECOND_FAULTS, { maxLength: 2 })],
  async (first, seconds) => {
    const text = seconds.reduce((text, edit) => text.replace(...edit), JSON.stringify(first(soundEntry)));
    const { faults } = await checkCatalog(`{"entries":[${text.replace(",}", "}")}]}`, FILES);
    assert.ok(faults.some((fault) => fault.startsWith("error")), text);
  },
  { runs: 200 },
);

Deno.test("a digest that matches data with a repeated key is no pass", async () => {
  const text = `{"entries":[{"digest":"${sha256('{"a":1}')}","data":{"a":0,"a":1}}]}`;
  const result = await checkCatalog(text);
  assert.deepEqual([result.faults, result.outcome("trust-digest")], [[], "not-verified"]);
});

Deno.test("isCovered names exactly the values whose edit the verifier notices", async () => {
  const signHolder = async (value) => {
    const signature = await key.sign({ alg: "ES256", kid }, { ...value, trustManifest: { identity: DID } });
    return { ...value, trustManifest: { identity: DID, signature } };
  };
  const plain = { displayName: "Tides", tags: ["sea"] };
  const root = {
    host: plain,
    entries: [plain],
    signature: { ...soundEntry.trustManifests[0].signature, jws: undefined },
  };
  const jws = await key.sign({ alg: "ES256", kid, typ: "ai-catalog+jws" }, root);
  const inList = { ...soundEntry, ...plain, trustManifests: [...soundEntry.trustManifests, { note: "unsigned" }] };
  for (
    const catalog of [
      { ...root, signature: { ...root.signature, jws } },
      { host: await signHolder(plain), entries: [plain, inList, await signHolder({ ...plain, data: { a: "b" } })] },
      {
        host: plain,
        entries: [{ ...plain, data: { a: "b" }, trustManifest: { subject: { digest: sha256('{"a":"b"}') } } }],
      },
    ]
  ) {
    const verdictOn = async (value) => (({ faults, notes }) => [faults, notes])(await checkCatalog(value, FILES));
    const before = await verdictOn(catalog);
    assert.deepEqual(before[0], []);
    for (const path of leafPaths(catalog).filter((path) => path.at(-1) !== "digest")) {
      const after = await verdictOn(replaced(catalog, path, (text) => `${text}x`));
      assert.equal(isCovered(catalog, path), String(after) !== String(before), path.join("/"));
    }
  }
});

const CORPUS = new URL("../../../shared/corpus/artifacts/signed/", import.meta.url);
const ignore = !existsSync(CORPUS);
const read = (name) => Deno.readTextFileSync(new URL(name, CORPUS));

Deno.test("the RFC 8785 vectors give their exact bytes", { ignore }, () => {
  for (const name of ["arrays", "french", "structures", "unicode", "values", "weird"]) {
    const bytes = canonicalBytes(JSON.parse(read(`jcs/input/${name}.json`)));
    assert.equal(new TextDecoder().decode(bytes), read(`jcs/output/${name}.json`));
  }
});

Deno.test("a real catalog's 13 signatures verify, and no edit of a value goes unnoticed", { ignore }, async () => {
  const catalog = JSON.parse(read("probity/ai-catalog.json"));
  const files = { "https://probityai.github.io/.well-known/did.json": read("probity/did.json") };
  const result = await checkCatalog(catalog, files);
  assert.deepEqual([result.faults, result.notes.length, result.requests.length], [[], 13, 1]);
  assert.equal(result.outcome("trust-digest"), "passed");
  for (const path of leafPaths({ ...catalog, entries: catalog.entries.slice(0, 1) })) {
    const edited = await checkCatalog(replaced(catalog, path, (text) => `${text}x`), files);
    const spoiled = path[2]?.startsWith("trustManifest") ? 2 : 1;
    assert.equal(edited.notes.length, 13 - spoiled, path.join("/"));
  }
});

Deno.test("real catalogs whose keys are out of reach are judged on the rest", { ignore }, async () => {
  const check = (name) => checkCatalog(read(name), {}, { mayFollow: false });
  const expired = await check("agentavow/ai-catalog.json");
  assertNoPass(expired, ["warning trust-signature-time"]);
  assert.deepEqual([expired.outcome("trust-digest"), expired.outcome("trust-attestation")], ["passed", "passed"]);
  assertNoPass(await check("modelmarket/ard.json"), []);
});

Deno.test("a malformed key is blamed on the DID document, not on the signature", async () => {
  for (const damage of [{ kty: "ec" }, { x: "AAAA" }]) {
    const files = { [DID_URL]: withMethod({ publicKeyJwk: { ...key.jwk, ...damage } }) };
    assertNoPass(await checkCatalog(await withObject(), files), ["error trust-did-document"]);
    assertNoPass(await checkCatalog(await withString(), files), ["warning trust-did-document"]);
  }
});

Deno.test("a huge DID document is not verified, and a huge id is not copied into every key's", async () => {
  const check = async (changes) => checkCatalog(await withObject(), { [DID_URL]: { ...didJson, ...changes } });
  assertNoPass(await check({ padding: "x".repeat(2 ** 20) }), []);
  const assertionMethod = Array.from({ length: 50_000 }, (_, n) => `#${n}`);
  const { findings } = await check({ id: "x".repeat(16_000), assertionMethod });
  assert.match(findings[0].message, /an id past the limit of 1,024 characters/);
});
