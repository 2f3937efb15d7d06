import { isObject, type JsonObject, member, type Path } from "../../document/json/value.ts";
import { quote } from "../../text/phrases.ts";
import type { TrustManifest } from "./coverage.ts";
import { absoluteId, type DidDocument, didDocumentUrl, methodOf, resolveDid } from "./did_web.ts";
import { canonicalBytes, isUsableKey, verifyDetached } from "./jws.ts";
import { didDocument, signatureCoverage, signatureValid } from "./rules.ts";
import {
  checkTimes,
  DETACHED_FIX,
  type Holder,
  leaveUnverified,
  parseDetached,
  reportValid,
  SIGN_AGAIN,
  without,
} from "./signing.ts";

/** One reading of what a signature string signs. */
interface Form {
  name: string;
  signed: JsonObject;
  /** Where that is, from the holder. */
  path: Path;
  covered: string;
  coversArtifact: boolean;
}

/** Checks the signature string of a trust manifest. ARD allows any scheme, so a fault is only a warning. */
export async function checkSignatureString(trust: TrustManifest, holder: Holder): Promise<void> {
  const { manifest, path } = trust;
  const inManifest = holder.inspection.at(...path);
  const at = inManifest.at("signature");
  function warn(message: string, fix: string): void {
    at.report({ rule: signatureValid, severity: "warning", message, fix });
    leaveUnverified(message, at);
  }
  const { identity } = manifest;
  const isInForce = checkTimes(manifest, inManifest);
  const jws = parseDetached(manifest.signature as string);
  const algorithm = jws?.header.alg;
  if (typeof algorithm === "string" && /^(?:none|HS\d{3})$/i.test(algorithm)) {
    const message = `the signature says alg ${quote(algorithm)}, which no public key can verify`;
    return warn(message, "sign with ES256, or remove the signature");
  }
  if (typeof identity !== "string" || !didDocumentUrl(identity)) {
    return leaveUnverified("keys are looked up only for a did:web identity", at);
  }
  if (!jws) return warn("the signature is a placeholder, or otherwise not a detached JWS", DETACHED_FIX);

  const document = await resolveDid(identity, "warning", inManifest.at("identity"));
  if ("reason" in document) return leaveUnverified(document.reason, at);
  const method = namedMethod(document, jws.header.kid);
  if (typeof method === "string") {
    return warn(`the identity's DID document ${method}`, "sign with a kid that names one public key in that document");
  }
  const jwk = method.publicKeyJwk;
  if (!isObject(jwk)) return leaveUnverified("its key is not given as publicKeyJwk", at);

  for (const form of formsOf(trust, holder)) {
    const payload = canonicalBytes(form.signed);
    const verdict = payload ? await verifyDetached({ ...jws, payload, jwk }) : "invalid";
    if (verdict === "unsupported") return leaveUnverified("its algorithm or a crit extension is not supported", at);
    if (verdict === "invalid") continue;
    if (holder.hasRepeatedKeys(form.path)) {
      return warn("the signed JSON repeats a key", "keep only one of them, and sign again");
    }
    if (isInForce) reportValid(identity, form.name, form.covered, holder, at);
    if (holder.kind !== "entry") return;
    at.ran(signatureCoverage);
    if (form.coversArtifact) return;
    return at.report({
      rule: signatureCoverage,
      message: "the signature covers no digest of the artifact, so it stays valid if the artifact is swapped",
      fix: "add a subject with the entry's identifier, type and digest to the trust manifest, and sign again",
    });
  }
  if (typeof algorithm === "string" && !await isUsableKey(jwk, algorithm)) {
    inManifest.report({
      rule: didDocument,
      path: ["identity"],
      severity: "warning",
      message: `the key in the identity's DID document is malformed, or is not for ${algorithm} signatures`,
      fix: "export the public half of the signing key as a JWK, and publish it unchanged as publicKeyJwk",
    });
    return leaveUnverified("its key cannot be used", at);
  }
  warn(`the signature verifies neither over the trust manifest nor over the whole ${holder.kind}`, SIGN_AGAIN);
}

function namedMethod(document: DidDocument, kid: unknown): JsonObject | string {
  const { did, methods } = document;
  if (typeof kid === "string") return methodOf(document, absoluteId(kid.includes("#") ? kid : `#${kid}`, did));
  if (methods.size !== 1) return "does not have exactly one key, and the signature has no kid";
  return methodOf(document, [...methods.keys()][0]);
}

function formsOf({ manifest, path, maySignHolder }: TrustManifest, { kind, value }: Holder): Form[] {
  const unsigned = without(manifest, "signature");
  const hasSubjectDigest = typeof member(manifest.subject, "digest") === "string";
  const overManifest: Form = {
    name: "IETF draft form",
    signed: unsigned,
    path,
    covered: `this trust manifest${hasSubjectDigest ? " with its subject" : ""}, and nothing else of the ${kind}`,
    coversArtifact: hasSubjectDigest,
  };
  if (!maySignHolder) return [overManifest];
  return [overManifest, {
    name: `whole-${kind} form`,
    signed: { ...value, trustManifest: unsigned },
    path: [],
    covered: `the whole ${kind}`,
    coversArtifact: hasSubjectDigest || typeof value.digest === "string" || value.url === undefined,
  }];
}
