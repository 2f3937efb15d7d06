import { isObject, type JsonObject } from "../../../../document/json/value.ts";

/** A client that is given another value for one of these reaches, or trusts, something else. */
export const BINDING_TERMS = ["type", "url", "data", "digest", "trustManifest", "trustManifests"];
const DESCRIPTIVE_TERMS = [
  "displayName",
  "description",
  "version",
  "representativeQueries",
  "capabilities",
  "tags",
  "metadata",
];

/** A registry may add to an array or an object, and reorder it. */
function isKept(published: unknown, shown: unknown): boolean {
  if (Array.isArray(published)) {
    return Array.isArray(shown) && published.every((member) => shown.some((other) => isKept(member, other)));
  }
  if (isObject(published)) {
    return isObject(shown) && Object.entries(published).every(([key, value]) => isKept(value, shown[key] ?? null));
  }
  return published === shown;
}

/** Two spellings of one address, or of one digest, are the same. */
function valueOf(entry: JsonObject, term: string): unknown {
  const value = entry[term];
  if (term === "digest" && typeof value === "string" && /^[\w-]+:[0-9a-f]+$/i.test(value)) return value.toLowerCase();
  return term === "url" && typeof value === "string" && URL.canParse(value) ? new URL(value).href : value;
}

/** The terms that the registry shows with another value, the binding ones first. It may leave any term out. */
export function alteredTerms(published: JsonObject, shown: JsonObject): string[] {
  return [...BINDING_TERMS, ...DESCRIPTIVE_TERMS].filter((term) =>
    term in published && term in shown && !isKept(valueOf(published, term), valueOf(shown, term))
  );
}

export function canBeCompared(published: JsonObject, shown: JsonObject): boolean {
  return BINDING_TERMS.some((term) => term in published && term in shown);
}
