import type { Rule, Severity } from "../../engine/rule.ts";
import { hex } from "../../io/digest.ts";
import type { Bytes } from "../../io/streams.ts";
import { kindOf, quote } from "../../text/phrases.ts";
import type { Inspection } from "../inspection.ts";
import { digestForm } from "./rules.ts";

/** The bytes that a digest is about, or why they are not at hand. With a `doubt`, a match is still no pass. */
export type Content = { bytes: Bytes; name: string; doubt?: string } | { reason: string };

/** Why the bytes that a digest is about cannot exist. */
export type Impossible = { fault: string };

const HEX_LENGTHS = new Map([["sha256", 64], ["sha384", 96], ["sha512", 128]]);
const WEAK_ALGORITHM = /^(?:md[245]|sha-?(?:1|224))$/;
const FORM_FIX = 'write "sha256:" and the 64 lower-case hex digits that sha256sum prints';

export const algorithmOf = (digest: string): string => digest.split(":", 1)[0];

// Many entries may point at one large file.
const digestsTaken = new WeakMap<Bytes, Record<string, Promise<string>>>();

function digestOf(bytes: Bytes, algorithm: string): Promise<string> {
  const taken = digestsTaken.get(bytes) ?? {};
  digestsTaken.set(bytes, taken);
  return taken[algorithm] ??= crypto.subtle.digest(algorithm.replace("sha", "SHA-"), bytes)
    .then((digest) => `${algorithm}:${hex(new Uint8Array(digest))}`);
}

/** `at` points at the digest. True when it is well formed and not known to be weak. */
export function checkDigestForm(digest: unknown, whenMalformed: Severity, at: Inspection): digest is string {
  function refuse(message: string, severity: Severity): false {
    at.report({ rule: digestForm, severity, message, fix: FORM_FIX });
    return false;
  }
  at.ran(digestForm);
  if (typeof digest !== "string") return refuse(`the digest is ${kindOf(digest)}, not a string`, whenMalformed);
  if (!/^[a-z][a-z0-9_-]*:[0-9a-f]+$/.test(digest)) {
    return refuse("the digest is not an algorithm, a colon and hex digits, all in lower case", whenMalformed);
  }
  const algorithm = algorithmOf(digest);
  if (WEAK_ALGORITHM.test(algorithm)) return refuse(`the digest uses ${algorithm}, which is too weak`, "warning");
  const expected = HEX_LENGTHS.get(algorithm);
  const length = digest.length - algorithm.length - 1;
  if (expected === undefined || length === expected) return true;
  return refuse(`a ${algorithm} digest has ${expected} hex digits, but this one has ${length}`, whenMalformed);
}

/** Checks a digest's form and then its value, under `rule`. False only when the value is known to be wrong. */
export async function checkDigest(
  digest: unknown,
  content: Content | Impossible,
  { rule, whenMalformed }: { rule: Rule; whenMalformed: Severity },
  at: Inspection,
): Promise<boolean> {
  function notCompared(reason: string): true {
    at.notVerified(`a digest was not compared: ${reason}`, rule);
    return true;
  }
  const isWellFormed = checkDigestForm(digest, whenMalformed, at);
  // Capitals or white space must not turn a wrong digest into a warning about its form.
  const meant = typeof digest === "string" ? digest.trim().toLowerCase() : "";
  const algorithm = algorithmOf(meant);
  const isLegible = whenMalformed !== "error" && /^sha\d+:[0-9a-f]+$/.test(meant) &&
    meant.length === algorithm.length + 1 + (HEX_LENGTHS.get(algorithm) ?? 0);
  if (!isWellFormed && !isLegible) return notCompared("it is malformed or weak");
  if (!HEX_LENGTHS.has(algorithm)) return notCompared(`its algorithm ${quote(algorithm)} is unknown`);
  if ("reason" in content) return notCompared(content.reason);
  at.ran(rule);
  if ("fault" in content) {
    const fix = "remove lone surrogates and numbers too large for a double, and take the digest again";
    at.report({ rule, message: `no digest can match, because ${content.fault}`, fix });
    return false;
  }
  const actual = await digestOf(content.bytes, algorithm);
  if (actual === meant) {
    const doubt = isWellFormed ? content.doubt : "it is malformed or weak";
    return doubt === undefined || notCompared(doubt);
  }
  at.report({
    rule,
    message: `the digest does not match ${content.name}, whose digest is ${actual}`,
    fix: `if the content is what you meant to publish, write "${actual}", and renew any signature over it`,
  });
  return false;
}
