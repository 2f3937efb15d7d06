/** Where signatures stand and how far they reach. The verifier and everything that edits a catalog both ask here. */
import { isObject, type JsonObject, member, type Path } from "../../document/json/value.ts";

/** What can hold signatures. */
export type HolderKind = "entry" | "host" | "catalog";

export interface TrustManifest {
  manifest: JsonObject;
  /** From the entry or host. */
  path: Path;
  /** Whether it is held to AI Catalog's rules for a signature object. */
  needsSignatureObject: boolean;
  /** Whether its signature may be over the whole entry or host. Only the key can tell. */
  maySignHolder: boolean;
}

export function trustManifestsOf({ trustManifest, trustManifests }: JsonObject): TrustManifest[] {
  const found: TrustManifest[] = [];
  if (isObject(trustManifest)) {
    found.push({ manifest: trustManifest, path: ["trustManifest"], needsSignatureObject: false, maySignHolder: true });
  }
  if (!Array.isArray(trustManifests)) return found;
  for (const [index, manifest] of trustManifests.entries()) {
    if (!isObject(manifest)) continue;
    const isOlderForm = typeof manifest.signature === "string" && manifest.identity !== undefined;
    const needsSignatureObject = manifest.signature !== undefined && !isOlderForm;
    found.push({ manifest, path: ["trustManifests", index], needsSignatureObject, maySignHolder: false });
  }
  return found;
}

/** The members of an entry that the subject of this trust manifest is compared with. */
export function subjectMembers({ needsSignatureObject }: TrustManifest): string[] {
  return ["identifier", "type", "version", "digest", ...needsSignatureObject ? [] : ["url"]];
}

/**
 * Whether `path` lies within something that a signature or digest may cover, so that a change there could break it.
 * The path starts at `holder`, and may lead into inline catalogs. No key is needed, and none is fetched.
 */
export function isCovered(holder: unknown, path: Path, kind: HolderKind = "catalog"): boolean {
  if (!isObject(holder)) return false;
  const [term] = path;
  if (kind === "catalog") {
    if (isSigned(holder)) return true;
    if (term === "host") return isCovered(holder.host, path.slice(1), "host");
    const { entries } = holder;
    return term === "entries" && Array.isArray(entries) && isCovered(entries[Number(path[1])], path.slice(2), "entry");
  }
  if (hasMisshapenSigned(holder)) return true;
  const manifests = trustManifestsOf(holder);
  const signed = manifests.filter(({ manifest }) => isSigned(manifest));
  if (signed.some((each) => each.maySignHolder || each.path.every((step, at) => String(path[at]) === String(step)))) {
    return true;
  }
  if (kind === "host") return false;
  if (term !== "data") {
    return signed.some((each) => isObject(each.manifest.subject) && subjectMembers(each).includes(String(term)));
  }
  const digests = [holder.digest, ...manifests.map(({ manifest }) => member(manifest.subject, "digest"))];
  return digests.some((digest) => digest !== undefined) || isCovered(holder.data, path.slice(1));
}

/** A signed trust manifest with an array too many or too few around it is not verified, so its reach is unknown. */
function hasMisshapenSigned({ trustManifest, trustManifests }: JsonObject): boolean {
  const misshapen = [
    Array.isArray(trustManifest) ? trustManifest : [],
    Array.isArray(trustManifests) ? trustManifests.filter(Array.isArray) : trustManifests,
  ];
  return misshapen.flat(Infinity).some((each) => isObject(each) && isSigned(each));
}

function isSigned({ signature, additionalSignatures: more }: JsonObject): boolean {
  return Boolean(signature) || (Array.isArray(more) ? more.length > 0 : Boolean(more));
}
