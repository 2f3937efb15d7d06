import assert from "node:assert/strict";
import * as fc from "fast-check";
import { EXAMPLE_CARD } from "../../src/artifacts/a2a/rules.ts";
import { factsOf } from "../../src/artifacts/a2a/facts.ts";
import { checkCard, CORPUS, HAS_CORPUS, labels, OLD_CARD, worstOf } from "../support/a2a.ts";
import { checkBytes } from "../support/artifact.ts";
import { property } from "../support/property.ts";

const card = (changes) => ({ ...EXAMPLE_CARD, ...changes });
const old = (changes) => ({ ...OLD_CARD, ...changes });
const endpoint = (changes) => card({ supportedInterfaces: [{ ...EXAMPLE_CARD.supportedInterfaces[0], ...changes }] });
const both = (changes) => old({ supportedInterfaces: EXAMPLE_CARD.supportedInterfaces, ...changes });
const [INTERFACE] = EXAMPLE_CARD.supportedInterfaces;
const alsoSpeaking = (protocolBinding) => card({ supportedInterfaces: [INTERFACE, { ...INTERFACE, protocolBinding }] });
const [SKILL] = EXAMPLE_CARD.skills;
const TAGGED = { token: { type: "http", scheme: "bearer" } };
const WRAPPED = { token: { httpAuthSecurityScheme: { scheme: "bearer" } } };
const ONLY_OLD = "note a2a-protocol-version /url";
const FIRST = "/supportedInterfaces/0";

const CASES = {
  "a 1.0 card": [card({ unknown: 1, iconUrl: null })],
  "a 0.3 card, which may leave values empty": [old({ skills: [], description: "" }), ONLY_OLD],
  "a card of both versions": [old({ supportedInterfaces: EXAMPLE_CARD.supportedInterfaces })],
  "an array": [[], "error a2a-card "],
  "capabilities as an array": [card({ capabilities: [] }), "error a2a-card /capabilities"],
  "a skill without tags": [old({ skills: [{ ...SKILL, tags: undefined }] }), "error a2a-card /skills/0"],
  "half a provider": [card({ provider: { organization: "Port" } }), "error a2a-card /provider"],
  "snake case": [
    card({ defaultInputModes: undefined, default_input_modes: ["text/plain"] }),
    "warning a2a-unread-member /default_input_modes",
  ],
  "snake case in 0.3": [
    old({ defaultInputModes: undefined, default_input_modes: ["text/plain"] }),
    "error a2a-card /default_input_modes",
  ],
  "interfaces in snake case": [
    card({ supportedInterfaces: undefined, supported_interfaces: [] }),
    "error a2a-endpoint /supported_interfaces",
    "warning a2a-unread-member /supported_interfaces",
  ],
  "no endpoint": [card({ supportedInterfaces: undefined }), "error a2a-endpoint "],
  "no interfaces": [card({ supportedInterfaces: [] }), "error a2a-endpoint /supportedInterfaces"],
  "a relative endpoint": [endpoint({ url: "/a2a" }), `error a2a-endpoint ${FIRST}/url`],
  "host and port for gRPC": [
    endpoint({ url: "tides.example.com:443", protocolBinding: "GRPC" }),
    `note a2a-transport ${FIRST}/protocolBinding`,
  ],
  "host and port for JSON-RPC": [endpoint({ url: "tides.example.com:443" }), `error a2a-endpoint ${FIRST}/url`],
  "an additional interface without a transport": [
    old({ additionalInterfaces: [{ url: OLD_CARD.url }] }),
    "error a2a-endpoint /additionalInterfaces/0",
  ],
  "only the older of two shapes holds": [old({ supportedInterfaces: [] }), "warning a2a-endpoint /supportedInterfaces"],
  "only the newer of two shapes holds": [
    old({ url: "/a2a", supportedInterfaces: EXAMPLE_CARD.supportedInterfaces }),
    "warning a2a-endpoint /url",
  ],
  "neither shape holds": [
    old({ url: "/a2a", supportedInterfaces: [] }),
    "error a2a-endpoint /supportedInterfaces",
    "error a2a-endpoint /url",
  ],
  "no protocol version": [old({ protocolVersion: undefined }), "warning a2a-protocol-version "],
  "a patch number": [endpoint({ protocolVersion: "1.0.1" }), `warning a2a-protocol-version ${FIRST}/protocolVersion`],
  "no transport": [old({ preferredTransport: undefined }), ONLY_OLD, "warning a2a-transport "],
  "no transport in 0.2": [
    old({ preferredTransport: undefined, protocolVersion: "0.2.5" }),
    ONLY_OLD,
    "note a2a-transport ",
  ],
  "only an unknown binding": [endpoint({ protocolBinding: "REST" }), `warning a2a-transport ${FIRST}/protocolBinding`],
  "an unknown binding": [alsoSpeaking("REST"), "note a2a-transport /supportedInterfaces/1/protocolBinding"],
  "a binding named by a URI": [alsoSpeaking("https://example.com/bindings/ws")],
  "null in 0.3": [old({ protocolVersion: null }), "warning a2a-endpoint /protocolVersion"],
  "null for a required member in 0.3": [
    old({ capabilities: { extensions: [{ uri: null }] } }),
    "error a2a-card /capabilities/extensions/0/uri",
  ],
  "two kinds in one scheme": [
    card({ securitySchemes: { token: { ...WRAPPED.token, mtlsSecurityScheme: {} } } }),
    "error a2a-card /securitySchemes/token/mtlsSecurityScheme",
  ],
  "a key that goes nowhere": [
    card({ securitySchemes: { key: { apiKeySecurityScheme: { location: "body", name: "key" } } } }),
    "warning a2a-security /securitySchemes/key/apiKeySecurityScheme/location",
  ],
  "a scheme that only 1.0 reads, in both versions": [
    both({ securitySchemes: WRAPPED }),
    "warning a2a-security /securitySchemes/token",
  ],
  "a scheme that neither version reads": [
    both({ securitySchemes: { token: { httpAuthSecurityScheme: {} } } }),
    "error a2a-card /securitySchemes/token/httpAuthSecurityScheme",
    "warning a2a-security /securitySchemes/token",
  ],
  "a fault that both versions share": [both({ name: 7 }), "error a2a-card /name"],
  "credentials in the oldest form": [
    old({ authentication: { schemes: ["Bearer"] } }),
    ONLY_OLD,
    "warning a2a-unread-member /authentication",
  ],
  "no credentials in the oldest form": [
    old({ authentication: { schemes: ["none"] } }),
    ONLY_OLD,
    "note a2a-unread-member /authentication",
  ],
  "credentials in both forms": [
    old({ authentication: { schemes: ["Bearer"] }, securitySchemes: TAGGED }),
    ONLY_OLD,
    "note a2a-unread-member /authentication",
  ],
  "an extended card announced as in 0.3": [
    card({ supportsAuthenticatedExtendedCard: true, protocolVersion: "1.0" }),
    "note a2a-unread-member /protocolVersion",
    "warning a2a-unread-member /supportsAuthenticatedExtendedCard",
  ],
  "an endpoint listed as in 0.3": [
    card({ additionalInterfaces: [{ url: "https://tides.example.com/rest", transport: "HTTP+JSON" }] }),
    "warning a2a-unread-member /additionalInterfaces",
  ],
  "a 0.1 card on loopback": [
    old({ url: "http://localhost:10000/", protocolVersion: undefined, preferredTransport: undefined }),
    "warning a2a-endpoint-address /url",
    "warning a2a-protocol-version ",
    "warning a2a-transport ",
  ],
  "empty tags": [card({ skills: [{ ...SKILL, tags: [] }] }), "warning a2a-empty-value /skills/0/tags"],
  "a repeated skill": [card({ skills: [SKILL, SKILL] }), "warning a2a-skill-id /skills/1/id"],
  "0.3 security": [old({ securitySchemes: TAGGED, security: [{ token: [] }] }), ONLY_OLD],
  "1.0 security": [card({ securitySchemes: WRAPPED, securityRequirements: [{ schemes: { token: {} } }] })],
  "a 0.3 scheme in 1.0": [card({ securitySchemes: TAGGED }), "warning a2a-security /securitySchemes/token"],
  "a 1.0 scheme in 0.3": [old({ securitySchemes: WRAPPED }), "warning a2a-security /securitySchemes/token"],
  "0.3 requirements in 1.0": [card({ security: [{ token: [] }] }), "warning a2a-security /security"],
  "0.3 requirements under the 1.0 name": [
    card({ securitySchemes: WRAPPED, securityRequirements: [{ token: [] }] }),
    "warning a2a-security /securityRequirements",
  ],
  "an undeclared scheme": [
    old({ skills: [{ ...SKILL, security: [{ constructor: [] }] }] }),
    ONLY_OLD,
    "warning a2a-security /skills/0/security/0/constructor",
  ],
};

for (const [name, [value, ...expected]] of Object.entries(CASES)) {
  Deno.test(`agent card: ${name}`, async () => {
    const { findings } = await checkCard(value);
    assert.deepEqual(findings.map((each) => `${each.severity} ${each.rule.id} ${each.pointer}`).sort(), expected);
    assert.ok(findings.every(({ fix, place }) => fix && place));
  });
}

Deno.test("an endpoint that others cannot use safely gets one warning that says why", async () => {
  const reasons = {
    "http://0.0.0.0:8000/": /to listen on/,
    "https://[::]/": /to listen on/,
    "https://localhost/": /own machine/,
    "http://127.1/": /own machine/,
    "https://[::1]/": /own machine/,
    "http://localhost.example.com/": /not encrypted/,
  };
  for (const [url, reason] of Object.entries(reasons)) {
    const result = await checkCard(endpoint({ url }));
    assert.deepEqual(labels(result), ["warning a2a-endpoint-address"]);
    assert.match(result.findings[0].message, reason);
  }
});

Deno.test("a card's facts are what it states", () => {
  const skills = [{ ...SKILL, examples: ["when is high tide", 1, ""] }];
  assert.deepEqual(factsOf(card({ skills, provider: { url: "https://port.example.org" } })), {
    name: "Tide tables",
    description: "Answers questions about tides.",
    version: "1.0.0",
    capabilities: ["tides", "Tides", "sea"],
    exampleQueries: ["when is high tide"],
    hosts: ["port.example.org", "tides.example.com"],
  });
});

Deno.test("real cards are recognised and get their expected verdicts", { ignore: !HAS_CORPUS }, async () => {
  const rows = Deno.readTextFileSync(`${CORPUS}/EXPECTED.tsv`).split("\n").filter((row) => row.startsWith("a2a/"));
  assert.ok(rows.length > 0);
  for (const [name, , verdict] of rows.map((row) => row.split("\t"))) {
    const result = await checkBytes(Deno.readTextFileSync(`${CORPUS}/${name}`), { name });
    assert.ok(result.checks.some(({ rule }) => rule.id === "a2a-card"), name);
    assert.equal(worstOf(result), verdict, name);
  }
});

const KEYS = [
  ...Object.keys(OLD_CARD),
  ...Object.keys(SKILL),
  ...["securitySchemes", "security", "securityRequirements", "schemes", "additionalInterfaces", "provider"],
  ...["signatures", "protected", "signature", "protocolBinding", "extensions", "__proto__"],
];
const { members } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.jsonValue({ maxDepth: 1 }),
    fc.array(tie("value"), { maxLength: 2 }),
    tie("members"),
  ),
  members: fc.dictionary(fc.constantFrom(...KEYS), tie("value"), { maxKeys: 4 }),
}));

property(
  "any JSON in a card gives findings with a place and a fix",
  [fc.constantFrom({}, EXAMPLE_CARD, OLD_CARD, card({ signatures: [{}] })), members],
  async (base, changes) =>
    assert.ok(
      (await checkCard({ ...base, ...changes })).findings.every((f) =>
        f.fix && (f.place || f.rule.id === "artifact-type")
      ),
    ),
);
