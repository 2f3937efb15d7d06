import type { JsonObject } from "../../document/json/value.ts";
import { type Rule, type RuleExample, rulesOf } from "../../engine/rule.ts";
import { artifactExample } from "../content_rules.ts";
import { A2A_CARD_TYPE } from "./card.ts";

const rule = rulesOf("artifact/a2a");

const INTERFACE = { url: "https://tides.example.com/a2a", protocolBinding: "JSONRPC", protocolVersion: "1.0" };
const SKILL = { id: "tides", name: "Tides", description: "Gives the times of high and low water.", tags: ["sea"] };
export const EXAMPLE_CARD = {
  name: "Tide tables",
  description: "Answers questions about tides.",
  version: "1.0.0",
  supportedInterfaces: [INTERFACE],
  capabilities: { streaming: true },
  defaultInputModes: ["text/plain"],
  defaultOutputModes: ["text/plain"],
  skills: [SKILL],
};

function cardExample(bad: JsonObject, good: JsonObject = {}): RuleExample {
  return artifactExample(A2A_CARD_TYPE, { ...EXAMPLE_CARD, ...bad }, { ...EXAMPLE_CARD, ...good });
}

function interfaceExample(bad: JsonObject): RuleExample {
  return cardExample({ supportedInterfaces: [{ ...INTERFACE, ...bad }] });
}

export const a2aCard: Rule = rule({
  id: "a2a-card",
  severity: "error",
  core: true,
  requirement: "An agent card has each member that its version requires, at any depth, and every member has its type.",
  why: "A client that parses the card strictly refuses it when a member is missing or has another type.",
  spec: "A2A 1.0 §4.4 and A2A 0.3 §5.5",
  example: () => cardExample({ capabilities: ["streaming"] }, { capabilities: { streaming: true } }),
});

export const a2aEndpoint: Rule = rule({
  id: "a2a-endpoint",
  severity: "error",
  core: true,
  requirement: 'An agent card names an absolute endpoint, in "supportedInterfaces" (1.0) or in "url" (0.3).',
  why: "The card is all that a client has to find the agent by.",
  spec: "A2A 1.0 §4.4.6 and A2A 0.3 §5.6",
  example: () => interfaceExample({ url: "/a2a" }),
});

export const a2aEndpointAddress: Rule = rule({
  id: "a2a-endpoint-address",
  severity: "warning",
  requirement: "An agent's endpoint uses HTTPS, and is neither a loopback address nor a bind address such as 0.0.0.0.",
  why: "Such an address is usually left over from development, and other machines cannot use it, or not safely.",
  spec: "A2A 1.0 §4.4.6 and §7.1",
  example: () => interfaceExample({ url: "http://0.0.0.0:8000/" }),
});

export const a2aProtocolVersion: Rule = rule({
  id: "a2a-protocol-version",
  severity: "warning",
  requirement:
    'A 0.3 card has "protocolVersion", and a 1.0 interface gives it as Major.Minor. A card of 0.3 alone is noted.',
  why: "A client picks how to speak to the agent by this version.",
  spec: "A2A 1.0 §3.6 and A2A 0.3 §5.5",
  example: () => interfaceExample({ protocolVersion: "1.0.1" }),
});

export const a2aTransport: Rule = rule({
  id: "a2a-transport",
  severity: "warning",
  requirement:
    'A 0.3 card has "preferredTransport". A 1.0 card offers JSONRPC, GRPC or HTTP+JSON. Other bindings are noted.',
  why: "A client uses an endpoint only if it knows the binding that is spoken there.",
  spec: "A2A 1.0 §4.4.6 and A2A 0.3 §5.6.1",
  example: () => {
    const older = { supportedInterfaces: undefined, url: INTERFACE.url, protocolVersion: "0.3.0" };
    return cardExample(older, { ...older, preferredTransport: "JSONRPC" });
  },
});

export const a2aEmptyValue: Rule = rule({
  id: "a2a-empty-value",
  severity: "warning",
  requirement: "A required string, array or map of a 1.0 card is not empty.",
  why: "Protocol Buffers cannot tell an empty value from a missing one, so some clients refuse the card.",
  spec: "A2A 1.0 §5.7",
  example: () => cardExample({ skills: [] }),
});

export const a2aSkillId: Rule = rule({
  id: "a2a-skill-id",
  severity: "warning",
  requirement: "No two skills of an agent card have the same id.",
  why: "A client that keeps skills by their id loses one of them.",
  spec: "A2A 1.0 §4.4.5",
  example: () => cardExample({ skills: [SKILL, SKILL] }),
});

export const a2aSecurity: Rule = rule({
  id: "a2a-security",
  severity: "warning",
  requirement: "Security schemes are written as the card's version writes them, and each one that is used is declared.",
  why: "A client ignores what it cannot read, and then calls the agent without credentials.",
  spec: "A2A 1.0 §4.5 and A2A 0.3 §5.5.3",
  example: () =>
    cardExample(
      { securitySchemes: { token: { type: "http", scheme: "bearer" } } },
      { securitySchemes: { token: { httpAuthSecurityScheme: { scheme: "bearer" } } } },
    ),
});

export const a2aUnreadMember: Rule = rule({
  id: "a2a-unread-member",
  severity: "warning",
  requirement: "An agent card does not rely on a member that its version has dropped, or on a name in the wrong case.",
  why: "Clients pass over such a member without a word, and miss the credentials or the endpoint that it names.",
  spec: "A2A 1.0 §4.4.1 and A2A 0.3 §5.5",
  example: () => cardExample({ authentication: { schemes: ["Bearer"] } }),
});

export const a2aSignatureHeader: Rule = rule({
  id: "a2a-signature-header",
  severity: "error",
  requirement:
    'The protected header of a card\'s signature is base64url JSON with a real "alg", a "kid" and a "typ". Any "jku" is an absolute address.',
  why: "A client needs the header to choose the key and the algorithm.",
  spec: "A2A 1.0 §8.4.2",
  example: () => cardExample({ signatures: [{ protected: "eyJhbGciOiJub25lIn0", signature: "" }] }),
});

export const a2aSignature: Rule = rule({
  id: "a2a-signature",
  severity: "error",
  requirement: 'A card\'s signature verifies with the key at "jku", under each reading of what is signed.',
  why: "A client that checks signatures refuses the card otherwise, and the SDKs disagree on which members are signed.",
  spec: "A2A 1.0 §8.4",
  example: () => ({
    kind: "description",
    bad: "A card whose endpoint was changed after it was signed.",
    good: "A card that was signed after its last change.",
  }),
});

export const a2aSigner: Rule = rule({
  id: "a2a-signer",
  informs: true,
  severity: "note",
  requirement: "A valid signature is reported with its key, the host of that key and what it covers.",
  why: 'Whoever can edit a card can also sign it anew and change "jku", so a signature is worth what its host is.',
  spec: "A2A 1.0 §8.4.3",
  example: () => ({
    kind: "description",
    bad: "A card with a valid signature, which gets this note.",
    good: "A card without signatures.",
  }),
});

export const A2A_RULES: Rule[] = [
  a2aCard,
  a2aEndpoint,
  a2aEndpointAddress,
  a2aProtocolVersion,
  a2aTransport,
  a2aEmptyValue,
  a2aSkillId,
  a2aSecurity,
  a2aUnreadMember,
  a2aSignatureHeader,
  a2aSignature,
  a2aSigner,
];
