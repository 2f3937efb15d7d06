import { isObject, type JsonObject, member, type Path } from "../../document/json/value.ts";
import type { Fetched } from "../fetcher.ts";
import type { Inspection } from "../inspection.ts";
import { checkEvidence } from "./attestations.ts";
import { type TrustManifest, trustManifestsOf } from "./coverage.ts";
import { resolveDid } from "./did_web.ts";
import { checkDigest, type Content, type Impossible } from "./digest.ts";
import { canonicalBytes } from "./jws.ts";
import { digestMatch } from "./rules.ts";
import { checkSignatureObject } from "./signature_object.ts";
import { checkSignatureString } from "./signature_string.ts";
import { type Holder, leaveUnverified } from "./signing.ts";
import { checkSubject } from "./subject.ts";

export { TRUST_RULES } from "./rules.ts";

export interface RootContext {
  /** Whether the JSON below this path, from the entry or root, repeats a key. */
  hasRepeatedKeys(path: Path): boolean;
}

export interface EntryContext extends RootContext {
  /** The domain in the entry's identifier. */
  publisher?: string;
  /** What the entry's url gave. */
  artifact?: Fetched;
}

/** Checks an entry's digest and trust manifests. The inspection's paths start at the entry. */
export async function checkEntryTrust(entry: JsonObject, context: EntryContext, inspection: Inspection): Promise<void> {
  const manifests = trustManifestsOf(entry);
  // A digest that subjects repeat is judged once, where it first stands.
  const digests = new Map<unknown, Path>();
  if (entry.digest !== undefined) digests.set(entry.digest, ["digest"]);
  for (const trust of manifests) {
    const { manifest, path } = trust;
    const differing = checkSubject(trust, entry, inspection.at(...path));
    const digest = member(manifest.subject, "digest");
    if (digest === undefined || digests.has(digest) || differing.includes("digest")) continue;
    digests.set(digest, [...path, "subject", "digest"]);
  }
  let content: Content | Impossible | undefined;
  for (const [digest, path] of digests) {
    content ??= contentOf(entry, context);
    await checkDigest(digest, content, { rule: digestMatch, whenMalformed: "error" }, inspection.at(...path));
  }
  const { publisher, hasRepeatedKeys } = context;
  await checkManifests(manifests, { kind: "entry", value: entry, publisher, hasRepeatedKeys, inspection });
}

/** Checks a catalog's own signature, and the trust manifests of its host. */
export async function checkRootTrust(root: JsonObject, context: RootContext, inspection: Inspection): Promise<void> {
  const { hasRepeatedKeys } = context;
  const { host, signature } = root;
  const checks: Promise<void>[] = [];
  noteAdditionalSignatures(root, inspection);
  if (typeof signature === "string") leaveUnverified("no scheme is defined for a string at the root", inspection);
  else if (signature !== undefined) {
    checks.push(checkSignatureObject(root, [], { kind: "catalog", value: root, hasRepeatedKeys, inspection }));
  }
  if (isObject(host)) {
    const holder: Holder = {
      kind: "host",
      value: host,
      hasRepeatedKeys: (path) => hasRepeatedKeys(["host", ...path]),
      inspection: inspection.at("host"),
    };
    checks.push(checkManifests(trustManifestsOf(host), holder));
  }
  await Promise.all(checks);
}

function contentOf({ data }: JsonObject, { artifact, hasRepeatedKeys }: EntryContext): Content | Impossible {
  if (artifact?.state === "found") return { bytes: artifact.source.bytes, name: "the artifact" };
  if (artifact) return { reason: artifact.reason };
  if (data === undefined) return { reason: "the entry has no artifact" };
  const name = "data in its RFC 8785 form";
  const bytes = canonicalBytes(data);
  if (!bytes) return { fault: "data has no RFC 8785 form" };
  return { name, bytes, doubt: hasRepeatedKeys(["data"]) ? "data repeats a key" : undefined };
}

async function checkManifests(manifests: TrustManifest[], holder: Holder): Promise<void> {
  const { trustManifests = [] } = holder.value;
  if (!Array.isArray(trustManifests) || !trustManifests.every(isObject)) {
    leaveUnverified("trustManifests is not an array of objects", holder.inspection);
  }
  await Promise.all(manifests.flatMap((each) => [
    checkEvidence(each.manifest, holder.inspection.at(...each.path)),
    checkSigning(each, holder),
  ]));
}

async function checkSigning(trust: TrustManifest, holder: Holder): Promise<void> {
  const { manifest, path, needsSignatureObject } = trust;
  const at = holder.inspection.at(...path);
  noteAdditionalSignatures(manifest, at);
  if (needsSignatureObject) return checkSignatureObject(manifest, path, holder);
  if (typeof manifest.signature === "string") return checkSignatureString(trust, holder);
  if (manifest.signature !== undefined) leaveUnverified("in trustManifest, only a signature string is defined", at);
  const name = manifest.identity === undefined ? "contributor" : "identity";
  const identity = manifest[name];
  if (typeof identity === "string") await resolveDid(identity, "warning", at.at(name));
}

function noteAdditionalSignatures({ additionalSignatures: more }: JsonObject, at: Inspection): void {
  if (more === undefined || (Array.isArray(more) && more.length === 0)) return;
  leaveUnverified("AI Catalog reserves additionalSignatures, and does not say what they sign", at);
}
