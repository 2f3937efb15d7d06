import canonicalize from "canonicalize";
import type { JWK } from "jose";
import { tryParse } from "../../document/json/parse.ts";
import { isObject } from "../../document/json/value.ts";
import type { Bytes } from "../../io/streams.ts";
import { onDemand } from "../on_demand.ts";

/** A JWS whose payload travels apart from it. `protected` and `signature` are base64url, as written. */
export interface DetachedJws {
  protected: string;
  signature: string;
  payload: Uint8Array;
  /** A public key. It is imported once for each such object, so pass the same one again. */
  jwk: object;
}

/** "unsupported" is neither: its algorithm or one of its `crit` extensions cannot be checked. */
export type SignatureValidity = "valid" | "invalid" | "unsupported";

const jose = onDemand(() => import("jose"));

const ASYMMETRIC_ALGORITHM = /^(?:[EPR]S(?:256|384|512)|EdDSA|Ed25519)$/;
/** In base64url characters. */
const COORDINATE_LENGTHS = new Map<unknown, number>([["P-256", 43], ["P-384", 64], ["P-521", 88]]);
const importedKeys = new WeakMap<object, Map<string, Promise<CryptoKey | Uint8Array>>>();

/** The RFC 8785 form. Undefined where there is none: a lone surrogate, an infinite number, or too deep a nesting. */
export function canonicalBytes(value: unknown): Bytes | undefined {
  try {
    return new TextEncoder().encode(canonicalize(value));
  } catch {
    return undefined;
  }
}

/** Undefined unless the text is the base64url of a JSON object. */
export function decodeHeader(base64url: string): Record<string, unknown> | undefined {
  if (!/^[\w-]+$/.test(base64url)) return undefined;
  try {
    const bytes = Uint8Array.from(
      atob(base64url.replaceAll("-", "+").replaceAll("_", "/")),
      (byte) => byte.charCodeAt(0),
    );
    const header = tryParse(new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes));
    return isObject(header) ? header : undefined;
  } catch {
    return undefined;
  }
}

/** A key that is malformed, or does not suit the header's algorithm, makes the signature invalid. */
export async function verifyDetached(jws: DetachedJws): Promise<SignatureValidity> {
  const header = decodeHeader(jws.protected);
  const algorithm = header?.alg;
  if (!header || typeof algorithm !== "string") return "invalid";
  if (!isForVerifying(jws.jwk, algorithm)) return "invalid";
  if (!ASYMMETRIC_ALGORITHM.test(algorithm)) return "unsupported";
  // An unknown extension keeps a signature from passing, but does not excuse one that is wrong.
  const unknown = Array.isArray(header.crit) ? header.crit.filter((name) => name !== "b64") : [];
  const crit = Object.fromEntries(unknown.map((name) => [name, true]));
  const { base64url, flattenedVerify } = await jose();
  const payload = header.b64 === false ? jws.payload : base64url.encode(jws.payload);
  try {
    const key = await importOnce(jws.jwk, algorithm);
    await flattenedVerify({ protected: jws.protected, signature: jws.signature, payload }, key, { crit });
    return unknown.length > 0 ? "unsupported" : "valid";
  } catch (error) {
    const isBeyondRuntime = error instanceof Error && error.name === "NotSupportedError";
    return isBeyondRuntime ? "unsupported" : "invalid";
  }
}

/** Whether the JWK is a well-formed key that may verify with this algorithm. */
export async function isUsableKey(jwk: JWK, algorithm: string): Promise<boolean> {
  // Deno imports an EC key whose coordinates are cut short.
  const isWhole = (coordinate?: string): boolean => coordinate?.length === COORDINATE_LENGTHS.get(jwk.crv);
  if (jwk.kty === "EC" && !(isWhole(jwk.x) && isWhole(jwk.y))) return false;
  return isForVerifying(jwk, algorithm) && await importOnce(jwk, algorithm).then(() => true, () => false);
}

/** Whether the limits that a JWK sets on its own use allow it to verify with this algorithm. */
function isForVerifying({ use, key_ops: operations, alg }: JWK, algorithm: string): boolean {
  if (use !== undefined && use !== "sig") return false;
  if (operations !== undefined && !(Array.isArray(operations) && operations.includes("verify"))) return false;
  const oneName = (name: string): string => name === "Ed25519" ? "EdDSA" : name;
  return alg === undefined || oneName(alg) === oneName(algorithm);
}

function importOnce(jwk: JWK, algorithm: string): Promise<CryptoKey | Uint8Array> {
  let byAlgorithm = importedKeys.get(jwk);
  if (!byAlgorithm) importedKeys.set(jwk, byAlgorithm = new Map());
  let key = byAlgorithm.get(algorithm);
  if (!key) {
    const { kty, crv, x, y, n, e } = jwk;
    const publicPart = kty === "RSA" ? { kty, n, e } : { kty, crv, x, y };
    byAlgorithm.set(algorithm, key = jose().then(({ importJWK }) => importJWK(publicPart, algorithm)));
  }
  return key;
}
