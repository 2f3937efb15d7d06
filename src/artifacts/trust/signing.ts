import { isDateTime } from "../../document/json/formats.ts";
import type { JsonObject, Path } from "../../document/json/value.ts";
import { quote } from "../../text/phrases.ts";
import type { Inspection } from "../inspection.ts";
import type { HolderKind } from "./coverage.ts";
import { decodeHeader } from "./jws.ts";
import { signatureTime, signatureValid, signerNote } from "./rules.ts";

/** An entry, a host or a catalog's root: something that holds signatures. */
export interface Holder {
  kind: HolderKind;
  value: JsonObject;
  /** The domain in an entry's identifier. */
  publisher?: string;
  /** Whether the JSON below this path from the holder repeats a key. */
  hasRepeatedKeys(path: Path): boolean;
  /** Its paths start at the holder. */
  inspection: Inspection;
}

export interface CompactJws {
  protected: string;
  header: JsonObject;
  signature: string;
}

export const DETACHED_FIX = "sign, and write the result as header..signature, both in base64url";
export const SIGN_AGAIN = "sign again after every edit, over the RFC 8785 form, with the key that kid names";

export function parseDetached(text: string): CompactJws | undefined {
  const [, encoded, signature] = /^([\w-]+)\.\.([\w-]*)$/.exec(text) ?? [];
  const header = encoded === undefined ? undefined : decodeHeader(encoded);
  return header && { protected: encoded, header, signature };
}

export function without(object: JsonObject, name: string): JsonObject {
  const { [name]: _, ...rest } = object;
  return rest;
}

/** In milliseconds. Undefined unless the value is an RFC 3339 timestamp. */
export function instantOf(value: unknown): number | undefined {
  if (typeof value !== "string" || !isDateTime(value)) return undefined;
  // Date knows no leap second.
  return Date.parse(value.toUpperCase().replace(" ", "T").replace(":60", ":59"));
}

export function leaveUnverified(reason: string, at: Inspection): void {
  at.notVerified(`a signature was not verified: ${reason}`, signatureValid);
}

/** Whether now is within the times of the object at `at`. A signature outside them is never a pass. */
export function checkTimes(times: JsonObject, at: Inspection): boolean {
  function refuse(name: string, message: string, fix: string): false {
    at.report({ rule: signatureTime, path: [name], message, cause: name, fix });
    leaveUnverified("it is not in force", at);
    return false;
  }
  if (times.issuedAt === undefined && times.expiresAt === undefined) return true;
  at.ran(signatureTime);
  const now = at.now.getTime();
  for (const name of ["issuedAt", "expiresAt"]) {
    if (times[name] === undefined || instantOf(times[name]) !== undefined) continue;
    return refuse(name, `${name} is not a timestamp`, 'write it like "2027-01-31T12:00:00Z", and sign again');
  }
  if (now < (instantOf(times.issuedAt) ?? -Infinity)) {
    const message = `the signature is not valid before ${quote(String(times.issuedAt))}`;
    return refuse("issuedAt", message, "check the signer's clock, and sign again");
  }
  if (now < (instantOf(times.expiresAt) ?? Infinity)) return true;
  const message = `the signature expired at ${quote(String(times.expiresAt))}`;
  return refuse("expiresAt", message, "sign again with a later expiresAt");
}

/** Records a pass for the signature at `at`, and says who signed what. */
export function reportValid(signer: string, form: string, covered: string, holder: Holder, at: Inspection): void {
  let authority = "";
  if (holder.kind === "entry") {
    const isPublisher = holder.publisher !== undefined && signer === `did:web:${holder.publisher.toLowerCase()}`;
    authority = isPublisher ? ", the publisher" : ", who is not the publisher";
  }
  at.ran(signatureValid);
  at.report({
    rule: signerNote,
    message: `validly signed by ${quote(signer)}${authority}; the signature (${form}) covers ${covered}`,
  });
}
