import assert from "node:assert/strict";
import { canonicalizeAgentCard, generateAgentCardSignature } from "@a2a-js/sdk";
import canonicalize from "canonicalize";
import * as fc from "fast-check";
import { base64url, exportJWK, FlattenedSign, generateKeyPair } from "jose";
import { pythonJson } from "../../src/artifacts/a2a/python_json.ts";
import { readingsOf } from "../../src/artifacts/a2a/readings.ts";
import { EXAMPLE_CARD } from "../../src/artifacts/a2a/rules.ts";
import { MOST_SIGNATURES } from "../../src/artifacts/a2a/signatures.ts";
import { checkCard, CORPUS, HAS_CORPUS, labels, OLD_CARD, worstOf } from "../support/a2a.ts";
import { clientFor, hostsTransport, site } from "../support/http.ts";
import { property } from "../support/property.ts";

const HEADER = { alg: "ES256", kid: "one", typ: "JOSE", jku: "https://keys.example.com/jwks.json" };
const { privateKey, publicKey } = await generateKeyPair("ES256");
const keySetOf = async (key) => ({ keys: [{ ...await exportJWK(key), kid: "one" }] });
const KEY_SET = await keySetOf(publicKey);
const SIGNED = await generateAgentCardSignature(privateKey, HEADER)(EXAMPLE_CARD);

/** Serves the key set on loopback in place of its host. No request leaves the machine. */
async function verify(card, { keySet = KEY_SET, jku = HEADER.jku, mayFollow = true } = {}) {
  const { hostname, pathname } = new URL(jku);
  await using server = await site({ [pathname]: keySet });
  const client = clientFor(jku, { transport: hostsTransport({ [hostname]: server }) });
  const result = await checkCard(card, { client, mayFollow });
  const check = result.checks.find(({ rule }) => rule.id === "a2a-signature");
  return { ...result, check, requests: server.requests };
}

async function signAsServed(card, header = HEADER) {
  const payload = new TextEncoder().encode(canonicalize(card));
  const jws = await new FlattenedSign(payload).setProtectedHeader(header).sign(privateKey);
  return { ...card, signatures: [{ protected: jws.protected, signature: jws.signature }] };
}

const withSignature = (changes) => ({ ...SIGNED, signatures: [{ ...SIGNED.signatures[0], ...changes }] });
const withHeader = (changes) =>
  withSignature({ protected: base64url.encode(JSON.stringify({ ...HEADER, ...changes })) });
const messageOf = ({ findings }, id) => findings.find(({ rule }) => rule.id === id).message;

Deno.test("a card that the SDK signed verifies, and the note names the key and its host", async () => {
  for (const alg of ["ES256", "RS256", "EdDSA"]) {
    const pair = await generateKeyPair(alg);
    const card = { ...EXAMPLE_CARD, name: "Marées", capabilities: { streaming: false } };
    const signed = await generateAgentCardSignature(pair.privateKey, { ...HEADER, alg })(card);
    const result = await verify(signed, { keySet: await keySetOf(pair.publicKey) });
    assert.deepEqual(labels(result), ["note a2a-signer"]);
    assert.equal(result.check.outcome, "passed");
    assert.match(messageOf(result, "a2a-signer"), /key "one" from keys.example.com; .* except its signatures$/);
  }
});

Deno.test("the second reading gives the SDK's own bytes", () => {
  const flow = {
    tokenUrl: "https://example.com/t",
    refreshUrl: "",
    scopes: { read: "", write: "W" },
    pkceRequired: false,
  };
  const card = {
    ...EXAMPLE_CARD,
    unknown: 1,
    icon_url: "https://example.com/icon.png",
    documentationUrl: null,
    provider: { organization: "Port", url: "" },
    capabilities: {
      streaming: false,
      stateTransitionHistory: true,
      extensions: [{ uri: "urn:x", required: false, params: { a: 0, b: false, c: [[], "", null, 1] } }, {}],
    },
    securitySchemes: {
      key: { apiKeySecurityScheme: { location: "header", name: "K" }, mtlsSecurityScheme: { description: "M" } },
      oauth: { oauth2SecurityScheme: { flows: { authorizationCode: flow } } },
      tagged: { type: "http", scheme: "bearer" },
    },
    securityRequirements: [{ schemes: { key: { list: [] } } }, { schemes: { oauth: { list: ["read"] } } }],
  };
  assert.equal(canonicalize(readingsOf(card)[2].signed), canonicalizeAgentCard(card));
});

Deno.test("each kind of tampering is an error", async () => {
  const [endpoint] = SIGNED.supportedInterfaces;
  const { signature } = SIGNED.signatures[0];
  const tampered = [
    { ...SIGNED, name: "Other" },
    { ...SIGNED, supportedInterfaces: [{ ...endpoint, url: "https://other.example.com/" }] },
    { ...SIGNED, supportedInterfaces: [endpoint, endpoint] },
    { ...SIGNED, capabilities: { streaming: false } },
    withHeader({ typ: "JWT" }),
    withSignature({ signature: (signature[0] === "A" ? "B" : "A") + signature.slice(1) }),
    withSignature({ signature: "" }),
    JSON.stringify(SIGNED).replace("{", '{"name":"Other",'),
  ];
  for (const card of tampered) {
    const found = labels(await verify(card)).filter((label) => label.includes("a2a-"));
    assert.deepEqual(found, ["error a2a-signature"], JSON.stringify(card));
  }
  const keySet = await keySetOf((await generateKeyPair("ES256")).publicKey);
  assert.deepEqual(labels(await verify(SIGNED, { keySet })), ["error a2a-signature"]);
});

Deno.test("a member that only the SDKs' reading drops is named as unsigned", async () => {
  const result = await verify({ ...SIGNED, paymentAddress: "added later" });
  assert.deepEqual(labels(result), ["note a2a-signer", "warning a2a-signature"]);
  assert.match(messageOf(result, "a2a-signature"), /as it is served, and clients .* leaves paymentAddress unsigned/);
  assert.match(messageOf(result, "a2a-signer"), /except its signatures and paymentAddress/);
});

Deno.test("a card signed as served names those who drop its default values", async () => {
  const result = await verify(await signAsServed({ ...EXAMPLE_CARD, capabilities: { extensions: [] } }));
  assert.match(messageOf(result, "a2a-signature"), /only: clients .* and Python SDKs will reject it$/);
});

Deno.test("a failure in 0.3 is a warning, and the card is not verified", async () => {
  const signed = await signAsServed(OLD_CARD);
  assert.equal((await verify(signed)).standing, "conforming");
  for (const card of [{ ...signed, name: "Other" }, JSON.stringify(signed).replace("{", '{"name":"Other",')]) {
    const result = await verify(card);
    assert.ok(labels(result).includes("warning a2a-signature"));
    assert.deepEqual([worstOf(result), result.standing], ["warning", "not-verified"]);
    assert.match(result.check.gaps[0].reason, /does not verify/);
  }
});

Deno.test("Python's form escapes all but printable ASCII, sorts by code point and writes floats", () => {
  assert.equal(
    pythonJson({ "😀": [1, 0.5, 1e-5, 1e16, 0], "\uffee": "é\x7f\n", a: true }),
    String.raw`{"a":true,"\uffee":"\u00e9\u007f\n","\ud83d\ude00":[1.0,0.5,1e-05,1e+16,0.0]}`,
  );
});

Deno.test("a signature over Python's escaped form is a warning, and an error once the card is edited", async () => {
  const card = { ...EXAMPLE_CARD, name: "Marées" };
  const payload = new TextEncoder().encode(canonicalizeAgentCard(card).replace("é", "\\u00e9"));
  const { protected: header, signature } = await new FlattenedSign(payload).setProtectedHeader(HEADER).sign(privateKey);
  const signed = { ...card, signatures: [{ protected: header, signature }] };
  const result = await verify(signed);
  assert.deepEqual(labels(result), ["note a2a-signer", "warning a2a-signature"]);
  assert.match(messageOf(result, "a2a-signature"), /only in the escaped form .* Python SDK/);
  assert.deepEqual(labels(await verify({ ...signed, version: "9" })), ["error a2a-signature"]);
});

Deno.test("a key's key_ops must allow verifying", async () => {
  const withOperations = (key_ops) => verify(SIGNED, { keySet: { keys: [{ ...KEY_SET.keys[0], key_ops }] } });
  assert.deepEqual(labels(await withOperations(["verify"])), ["note a2a-signer"]);
  assert.deepEqual(labels(await withOperations(["deriveKey"])), ["error a2a-signature"]);
});

Deno.test("a sound signature with an unknown extension is not verified", async () => {
  const jws = await new FlattenedSign(new TextEncoder().encode(canonicalizeAgentCard(EXAMPLE_CARD)))
    .setProtectedHeader({ ...HEADER, crit: ["x"], x: 1 }).sign(privateKey, { crit: { x: true } });
  const result = await verify(withSignature({ protected: jws.protected, signature: jws.signature }));
  assert.deepEqual([labels(result), result.standing], [[], "not-verified"]);
});

Deno.test("an unknown algorithm is an error if the key is for another, and else leaves the card not verified", async () => {
  const card = withHeader({ alg: "XY1" });
  assert.equal((await verify(card)).standing, "not-verified");
  const keySet = { keys: [{ ...KEY_SET.keys[0], alg: "ES256" }] };
  assert.deepEqual(labels(await verify(card, { keySet })), ["error a2a-signature"]);
});

const inFront = (items) => (card) => ({ ...card, signatures: [...items, ...card.signatures] });
const keyless = withHeader({ jku: undefined }).signatures[0];
const SECOND_FAULTS = [
  (card) => ({ ...card, description: "Marées" }),
  (card) => ({ ...card, note: "\ud800" }),
  (card) => ({ ...card, padding: "x".repeat(2 ** 20) }),
  (card) => ({ ...card, ...OLD_CARD, name: card.name, supportedInterfaces: [{ url: "/a2a" }] }),
  (card) => ({ ...card, signatures: withHeader({ crit: ["x"], x: 1 }).signatures }),
  inFront([keyless]),
  inFront(withHeader({ alg: "XY1" }).signatures),
  inFront(Array(MOST_SIGNATURES).fill(keyless)),
];
property(
  "no second fault lets an edited card pass",
  [fc.shuffledSubarray(SECOND_FAULTS, { minLength: 1, maxLength: 2 }), fc.boolean()],
  async (faults, repeatsKey) => {
    const text = JSON.stringify(faults.reduce((card, fault) => fault(card), { ...SIGNED, name: "Other" }));
    const result = await verify(repeatsKey ? text.replace("{", '{"version":"0",') : text);
    assert.ok(labels(result).includes("error a2a-signature"));
  },
  { runs: 60 },
);

Deno.test("a header needs an algorithm, in 1.0 a key id, and should have a type", async () => {
  const broken = [{ alg: "none" }, { alg: undefined }, { kid: undefined }].map(withHeader);
  for (const card of [...broken, withSignature({ protected: "!" })]) {
    assert.deepEqual(labels(await verify(card)), ["error a2a-signature-header"]);
  }
  const untyped = await signAsServed(EXAMPLE_CARD, { ...HEADER, typ: undefined });
  assert.ok(labels(await verify(untyped)).includes("warning a2a-signature-header"));
  const unnamed = await signAsServed(OLD_CARD, { ...HEADER, kid: undefined });
  assert.deepEqual(labels(await verify(unnamed)), [
    "note a2a-protocol-version",
    "note a2a-signer",
    "warning a2a-signature",
  ]);
});

Deno.test("without a usable key or algorithm a signature is not verified", async () => {
  const cases = [
    [withHeader({ jku: undefined }), {}, /no "jku"/],
    [withHeader({ jku: "https://keys.example.com/gone" }), {}, /404/],
    [withHeader({ alg: "HS256" }), {}, /not supported/],
    [SIGNED, { keySet: "<html>" }, /"keys" array/],
    [SIGNED, { mayFollow: false }, /--follow/],
  ];
  for (const [card, options, reason] of cases) {
    const result = await verify(card, options);
    assert.deepEqual(labels(result), []);
    assert.equal(result.check.outcome, "not-verified");
    assert.match(result.check.gaps[0].reason, reason);
    assert.equal(result.standing, options.mayFollow === false ? "conforming" : "not-verified");
  }
});

Deno.test("a malformed jku, and a key set that lacks the kid, are errors", async () => {
  for (const jku of [4, null, "/jwks.json", `data:,${JSON.stringify(KEY_SET)}`]) {
    assert.deepEqual(labels(await verify(withHeader({ jku }))), ["error a2a-signature-header"]);
  }
  const result = await verify(withHeader({ kid: "two" }));
  assert.deepEqual(labels(result), ["error a2a-signature"]);
  assert.match(messageOf(result, "a2a-signature"), /no key "two"/);
});

Deno.test("signatures share one request, and more than the limit are an error", async () => {
  const result = await verify({ ...SIGNED, signatures: Array(MOST_SIGNATURES + 1).fill(SIGNED.signatures[0]) });
  assert.equal(result.requests.length, 1);
  assert.match(messageOf(result, "a2a-signature"), /more signatures than the limit of 16/);
  assert.equal(result.check.outcome, "failed");
});

Deno.test("the published vectors verify under the readings that they name", { ignore: !HAS_CORPUS }, async () => {
  const read = (name) => JSON.parse(Deno.readTextFileSync(`${CORPUS}/signed/a2a-tck/${name}.json`));
  const options = { keySet: read("testkey_jwks"), jku: "https://example.com/a2a-card-sign-v01/testkey_jwks.json" };
  const rejectedBy = {
    "S0-001": undefined,
    "S1-001": /only: the JavaScript and Python SDKs will/,
    "S1-007": /only: clients that take the card as it is served will/,
  };
  for (const [name, readers] of Object.entries(rejectedBy)) {
    const card = read(name).served_card;
    const result = await verify(card, options);
    assert.ok(labels(result).includes("note a2a-signer"), name);
    assert.equal(worstOf(result), readers ? "warning" : "clean");
    if (readers) assert.match(messageOf(result, "a2a-signature"), readers);
    assert.equal(worstOf(await verify({ ...card, version: "2" }, options)), "error");
  }
});

Deno.test("a huge card, key set, key or signature is no pass", async () => {
  const huge = "A".repeat(2 ** 19);
  const rsa = { keys: [{ kty: "RSA", kid: "one", n: `_${huge}_w`, e: `_${huge}_w` }] };
  for (
    const [card, keySet, outcome] of [
      [await signAsServed({ ...EXAMPLE_CARD, description: huge + huge }), KEY_SET, "failed"],
      [SIGNED, `{"keys":${"[".repeat(15 * 2 ** 20)}`, "not-verified"],
      [withHeader({ alg: "RS256" }), rsa, "failed"],
      [withSignature({ signature: huge }), KEY_SET, "failed"],
    ]
  ) assert.equal((await verify(card, { keySet })).check.outcome, outcome);
});

Deno.test("a signature that fails names what was left out of it", async () => {
  const [skill] = EXAMPLE_CARD.skills;
  const skills = [skill, { ...skill, id: "currents" }];
  const signed = await signAsServed({ ...EXAMPLE_CARD, skills });
  const securitySchemes = { mutual: { mtlsSecurityScheme: { description: "A certificate." } } };
  const securityRequirements = [{ schemes: { mutual: { list: ["all"] } } }];
  const additions = {
    "securitySchemes was": { securitySchemes },
    "securitySchemes and securityRequirements were": { securitySchemes, securityRequirements },
    "capabilities.pushNotifications was": { capabilities: { streaming: true, pushNotifications: true } },
    "skills[2] was": { skills: [...skills, { ...skill, id: "winds" }] },
    "skills[0].examples and skills[1].examples were": { skills: skills.map((each) => ({ ...each, examples: ["x"] })) },
  };
  for (const [words, addition] of Object.entries(additions)) {
    const result = await verify({ ...signed, ...addition });
    assert.deepEqual(labels(result), ["error a2a-signature"]);
    assert.ok(messageOf(result, "a2a-signature").includes(`: ${words} left out of what was signed`), words);
  }
  assert.match(messageOf(await verify({ ...signed, name: "Other" }), "a2a-signature"), /under any reading/);
});
