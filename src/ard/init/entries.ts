import { isMeantForKnownFormat } from "../../artifacts/known_formats.ts";
import { type JsonObject, member } from "../../document/json/value.ts";
import { listed, quote } from "../../text/phrases.ts";
import type { SiteArtifact } from "./site_artifacts.ts";

const FEWEST_QUERIES = 2;
const MOST_QUERIES = 5;

/** It has no digest or date, which the next build would make untrue. */
export function entryFor({ facts, type, url }: SiteArtifact, identifier: string): JsonObject {
  const queries = new Set(facts.exampleQueries?.map((query) => query.trim()).filter(Boolean));
  return {
    identifier,
    displayName: facts.title?.trim() || facts.name?.trim() || listed(facts.capabilities ?? []) || url.pathname,
    type,
    url: url.href,
    description: facts.description?.trim() || undefined,
    version: facts.version || undefined,
    representativeQueries: queries.size > 0 ? [...queries].slice(0, MOST_QUERIES) : undefined,
  };
}

/** What only the owner can write. */
export function missingTerms(entry: unknown): string[] {
  const queries = member(entry, "representativeQueries");
  const missing = member(entry, "description") === undefined ? ['a "description"'] : [];
  if (Array.isArray(queries) && queries.length >= FEWEST_QUERIES) return missing;
  return [...missing, `${FEWEST_QUERIES} to ${MOST_QUERIES} "representativeQueries"`];
}

/** Where an entry no longer says what its artifact does. */
export function differences(entry: unknown, { facts, digest, file, format }: SiteArtifact): string[] {
  const found: string[] = [];
  const [type, version, description] = ["type", "version", "description"].map((term) => member(entry, term));
  if (typeof type === "string" && isMeantForKnownFormat(type)) {
    const isRight = format.types.some((each) => type.startsWith(each));
    if (!isRight) found.push(`${file} is ${format.title}; write the type "${format.types[0]}"`);
  }
  if (typeof version === "string" && facts.version && version !== facts.version) {
    found.push(`the entry has version ${quote(version)}, but ${file} has ${quote(facts.version)}`);
  }
  if (typeof description === "string" && facts.description && description.trim() !== facts.description.trim()) {
    found.push(`its description differs from the one in ${file}`);
  }
  const digests = [member(entry, "digest"), member(member(member(entry, "trustManifest"), "subject"), "digest")];
  if (digests.some((each) => typeof each === "string" && each.startsWith("sha256:") && each.toLowerCase() !== digest)) {
    found.push(`its digest is stale: ${file} now has ${digest}`);
  }
  return found;
}
