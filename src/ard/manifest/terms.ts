import entrySchema from "../../../schemas/entry.schema.json" with { type: "json" };
import type { JsonObject } from "../../document/json/value.ts";
import { bareName, nearest } from "../../text/near_miss.ts";

export const CORE_TERMS: ReadonlySet<string> = new Set(Object.keys(entrySchema.$defs.terms.properties));

export const REQUIRED_TERMS: readonly string[] = entrySchema.required;

// Names that other formats give to required terms. The first of each is so usual that renaming it is no guess.
const OTHER_NAMES = new Map([
  ["identifier", ["id", "urn", "@id"]],
  ["displayName", ["name", "title", "label"]],
  ["type", ["mediatype", "mimetype", "contenttype", "@type", "kind"]],
  ["url", ["uri", "href", "endpoint", "link"]],
  ["data", ["inline"]],
  ["uri", ["url"]],
  ["entries", ["resources", "services", "agents", "records", "items", "tools", "servers", "skills"]],
]);
const AI_CATALOG_TERMS = new Set(["digest", "publisher", "trustManifests"]);
const RENAMED_WITHOUT_DOUBT = new Set(["id", "name", "mediatype"]);

export interface StandIn {
  key: string;
  /** Renaming the key is the one right answer. */
  isCertain: boolean;
}

/** The key of `object` that seems meant as the absent `term`. */
export function misnamedMemberFor(term: string, object: JsonObject): StandIn | undefined {
  const keys: string[] = [];
  for (const key in object) {
    if (key === "@id" ? typeof object[key] === "string" : !CORE_TERMS.has(key) || term === "uri") keys.push(key);
  }
  if (keys.length === 0) return undefined;
  const slips = keys.filter((key) => bareName(key) === term.toLowerCase());
  if (slips.length > 0) return { key: slips[0], isCertain: slips.length === 1 };
  for (const name of OTHER_NAMES.get(term) ?? []) {
    const named = keys.filter((key) => bareName(key) === name);
    if (named.length > 0) return { key: named[0], isCertain: named.length === 1 && RENAMED_WITHOUT_DOUBT.has(name) };
  }
  const typo = keys.find((key) => isTypoOf(term, key));
  return typo === undefined ? undefined : { key: typo, isCertain: false };
}

function isTypoOf(term: string, key: string): boolean {
  const bare = bareName(key);
  const wanted = term.toLowerCase();
  if (wanted.length > 4) return nearest(bare, [wanted], Math.min(3, Math.floor(wanted.length / 4.5))) !== undefined;
  // One edit turns a short term into another word ("data", "date"), so only plurals and swapped letters count.
  const sorted = (word: string): string => [...word].sort().join("");
  return `${bare}s` === wanted || bare === `${wanted}s` || (bare.length === 4 && sorted(bare) === sorted(wanted));
}

/** The core term of which an unknown key seems a misspelling. */
export function nearTerm(key: string): string | undefined {
  if (AI_CATALOG_TERMS.has(key)) return undefined;
  if (key.startsWith("@")) return nearest(key, ["@context"], 1) ?? nearest(key, ["@id"], 0);
  return [...CORE_TERMS].find((term) =>
    !term.startsWith("@") && (bareName(key) === term.toLowerCase() || isTypoOf(term, key))
  );
}
