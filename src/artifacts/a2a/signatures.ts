import { nameOfPath } from "../../document/json/schema_fault.ts";
import { type JsonObject, member } from "../../document/json/value.ts";
import { utf8 } from "../../io/streams.ts";
import { LIMITS, sizeInWords } from "../../limits.ts";
import { listed, quote } from "../../text/phrases.ts";
import type { Inspection } from "../inspection.ts";
import {
  canonicalBytes,
  decodeHeader,
  type DetachedJws,
  type SignatureValidity,
  verifyDetached,
} from "../trust/jws.ts";
import { type CardVersion, isEmpty } from "./card.ts";
import { findKeys } from "./key_set.ts";
import { findOmission } from "./omissions.ts";
import { pythonJson } from "./python_json.ts";
import { type Reading, readingsOf } from "./readings.ts";
import { a2aCard, a2aSignature, a2aSignatureHeader, a2aSigner } from "./rules.ts";

export const MOST_SIGNATURES = 16;

interface SignedCard {
  card: JsonObject;
  version: CardVersion;
  hasRepeatedKeys: boolean;
}

interface Payload extends Reading {
  /** Absent when the card has no RFC 8785 form. */
  bytes?: Uint8Array;
}

/** Returns the hosts that the signatures name for their keys. */
export async function checkSignatures(signed: SignedCard, inspection: Inspection): Promise<string[]> {
  const { signatures } = signed.card;
  if (signatures == null || isEmpty(signatures)) {
    inspection.notOffered("the card is not signed", a2aSignatureHeader, a2aSignature, a2aSigner);
    return [];
  }
  if (!Array.isArray(signatures)) {
    inspection.notVerified('"signatures" is not an array', a2aSignature);
    return [];
  }
  // The card is hashed once for each signature, key and reading.
  if (utf8(JSON.stringify(signed.card)).length > LIMITS.signedCardBytes) {
    const fault = `the card is larger than the limit of ${sizeInWords(LIMITS.signedCardBytes)} for signed cards`;
    refusePastLimit(fault, "shorten the card, and sign it again", inspection);
    return [];
  }
  if (signatures.length > MOST_SIGNATURES) {
    const fault = `the card has more signatures than the limit of ${MOST_SIGNATURES}`;
    refusePastLimit(fault, "remove the signatures of keys that are out of use", inspection);
  }
  const payloads = readingsOf(signed.card).map((reading) => ({ ...reading, bytes: canonicalBytes(reading.signed) }));
  const hosts = await Promise.all(
    signatures.slice(0, MOST_SIGNATURES).map((signature, index) =>
      new SignatureCheck(signed, payloads, index, inspection.at("signatures", index)).run(signature)
    ),
  );
  return [...new Set(hosts.flatMap((host) => host ?? []))];
}

/** An error, because padding would otherwise hide a signature that does not verify. */
function refusePastLimit(message: string, fix: string, inspection: Inspection): void {
  inspection.report({ rule: a2aSignature, path: ["signatures"], message, fix, blocks: true });
  inspection.notVerified(message, a2aSignatureHeader, a2aSignature);
}

/** The check of one item of `signatures`. */
class SignatureCheck {
  constructor(
    private readonly signed: SignedCard,
    private readonly payloads: Payload[],
    private readonly index: number,
    private readonly inspection: Inspection,
  ) {}

  /** Returns the host that the signature names for its key. */
  async run(item: unknown): Promise<string | undefined> {
    const encodedHeader = member(item, "protected");
    const signature = member(item, "signature");
    if (typeof encodedHeader !== "string" || typeof signature !== "string") {
      return void this.#notVerified('it lacks the strings "protected" and "signature"');
    }
    const header = this.#usableHeader(encodedHeader);
    if (!header) return void this.#notVerified("its header is unusable");
    if (signature === "") return void this.#reportBroken("the signature is empty", "invalid");
    if (this.signed.hasRepeatedKeys) this.#reportRepeatedKeys();
    const { url, keys, reason, fault } = await findKeys(header, this.inspection);
    if (fault === "jku") this.#reportKeySetAddress(reason);
    else if (fault === "kid") this.#reportBroken(`the signature cannot verify: ${reason}`, "no such key");
    else if (!keys) this.#notVerified(reason);
    else if (!this.signed.hasRepeatedKeys) {
      await this.#verify({ protected: encodedHeader, signature }, keys, header, url);
    }
    return url?.hostname;
  }

  #usableHeader(encoded: string): JsonObject | undefined {
    const rule = a2aSignatureHeader;
    const report = (fault: string, fix: string, severity = rule.severity): undefined =>
      void this.inspection.report({ rule, severity, path: ["protected"], message: `the header ${fault}`, fix });
    this.inspection.ran(rule);
    const header = decodeHeader(encoded);
    if (!header) return report("is not the base64url of a JSON object", "sign the card again with a JWS library");
    const states = (key: string): boolean => typeof header[key] === "string" && header[key] !== "";
    const useAlgorithm = 'sign the card with a private key, and name its algorithm, such as "alg": "ES256"';
    if (!states("alg")) return report('names no algorithm in "alg"', useAlgorithm);
    if (/^none$/i.test(header.alg as string)) return report('has "alg": "none", which signs nothing', useAlgorithm);
    if (!states("typ")) {
      report('has no "typ", so the JavaScript SDK refuses it', 'sign again with "typ": "JOSE"', "warning");
    }
    if (states("kid") || this.signed.version === "0.3") return header;
    return report('names no key in "kid"', 'sign again with "kid" set to the id of the key');
  }

  async #verify(
    jws: Pick<DetachedJws, "protected" | "signature">,
    keys: JsonObject[],
    { alg, kid }: JsonObject,
    keySet: URL,
  ): Promise<void> {
    const verdictsOn = (payload: Uint8Array): Promise<SignatureValidity[]> =>
      Promise.all(keys.map((jwk) => verifyDetached({ ...jws, payload, jwk })));
    const accepted: Payload[] = [];
    for (const payload of this.payloads) {
      const verdicts = payload.bytes ? await verdictsOn(payload.bytes) : [];
      if (verdicts.includes("valid")) accepted.push(payload);
      else if (verdicts.includes("unsupported")) {
        return this.#doubtCard(`its algorithm ${quote(String(alg))}, or an extension in "crit", is not supported`);
      }
    }
    const key = `${typeof kid === "string" ? `the key ${quote(kid)}` : "a key"} from ${keySet.host}`;
    this.inspection.ran(a2aSignature);
    if (accepted.length > 0) return this.#reportValid(key, accepted);
    const ofSdks = this.payloads.at(-1)!;
    const isPythons = ofSdks.bytes && (await verdictsOn(utf8(pythonJson(ofSdks.signed)))).includes("valid");
    if (isPythons) return this.#reportEscaped(key, ofSdks);
    const { card } = this.signed;
    const sharers = keys.length * (card.signatures as unknown[]).length;
    const omitted = await findOmission(card, async (payload) => (await verdictsOn(payload)).includes("valid"), sharers);
    const fault = `the signature does not verify with ${key}`;
    if (!omitted) return this.#reportBroken(`${fault}, under any reading of what is signed`, "invalid");
    const members = listed(omitted.map(nameOfPath));
    this.#reportBroken(
      `${fault}: ${members} ${omitted.length > 1 ? "were" : "was"} left out of what was signed, or added afterwards`,
      "invalid",
      `check that the publisher wrote ${members}, and sign the whole card again`,
    );
  }

  #reportKeySetAddress(reason: string): void {
    this.inspection.report({
      rule: a2aSignatureHeader,
      path: ["protected"],
      message: `the signature's key cannot be found: ${reason}`,
      fix: 'sign again with "jku" set to the full https:// address of the key set',
    });
    this.#notVerified(reason);
  }

  #reportRepeatedKeys(): void {
    const message = "the card repeats a key, so a client may read a value that the signature does not cover";
    this.#reportBroken(message, message, "keep each key once, and sign the card again");
  }

  #reportBroken(
    message: string,
    cause: string,
    fix = "sign the card again after its last change, and publish the matching public key",
  ): void {
    const problem = { rule: a2aSignature, path: ["signature"], message, cause, fix };
    if (this.signed.version !== "0.3") return this.inspection.report(problem);
    const doubt = "A2A 0.3 does not define what is signed";
    this.inspection.report({ ...problem, severity: "warning", blocks: true, message: `${message}; ${doubt}` });
    this.#doubtCard(`it does not verify, but ${doubt}`);
  }

  #reportEscaped(key: string, payload: Payload): void {
    const unsigned = listed(payload.unsigned.map(nameOfPath));
    this.#reportSigner(key, unsigned);
    this.inspection.report({
      rule: a2aSignature,
      severity: "warning",
      path: ["signature"],
      message: "the signature verifies only in the escaped form that some releases of the Python SDK sign: " +
        `clients that follow RFC 8785 will reject it${unsigned && `; it leaves ${unsigned} unsigned`}`,
      cause: "some readings",
      fix: "sign the card again over its RFC 8785 form, which leaves text outside ASCII unescaped",
    });
  }

  #reportSigner(key: string, unsigned: string): void {
    this.inspection.ran(a2aSigner);
    this.inspection.report({
      rule: a2aSigner,
      path: ["signature"],
      message: `signed with ${key}; the signature covers the whole card except ${
        unsigned ? `its signatures and ${unsigned}` : "its signatures"
      }`,
      cause: "signed",
      fix: 'trust it only if that host is the publisher\'s: whoever can edit the card can also edit "jku"',
    });
  }

  #reportValid(key: string, accepted: Payload[]): void {
    const [fullest] = accepted;
    const unsigned = listed(fullest.unsigned.map(nameOfPath));
    this.#reportSigner(key, unsigned);
    const rejecting = this.payloads.filter((payload) => !accepted.includes(payload));
    if (rejecting.length === 0) return;
    const disputed = listed([...new Set(this.payloads.flatMap((payload) => payload.unsigned.map(nameOfPath)))]);
    this.inspection.report({
      rule: a2aSignature,
      severity: "warning",
      path: ["signature"],
      message: `the signature verifies under some readings only: ${
        rejecting.map(({ readers }) => readers).join(", and ")
      } will reject it${unsigned && `; it leaves ${unsigned} unsigned`}`,
      cause: "some readings",
      fix: disputed
        ? `remove or fill in what the readings disagree on (${disputed}), and sign the card again`
        : "write each member's name in camelCase, and sign the card again",
    });
  }

  /** The signature may be hiding an edit, so the card as a whole does not count as conforming. */
  #doubtCard(reason: string): void {
    this.inspection.notVerified(`signatures[${this.index}]: ${reason}`, a2aSignature, a2aCard);
  }

  /** Once keys may be fetched, a card cannot escape by naming one that is not to be had. */
  #notVerified(reason: string): void {
    if (this.inspection.mayFollow) return this.#doubtCard(reason);
    this.inspection.notVerified(`signatures[${this.index}]: ${reason}`, a2aSignature);
  }
}
