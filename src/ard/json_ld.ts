import { isObject, member } from "../io/json/value.ts";

/** The little of JSON-LD that ARD needs. No context is ever fetched. */

export const BASE_CONTEXT = "https://agenticresourcediscovery.org/context/v1";
const NAMESPACE = "https://agenticresourcediscovery.org/ns#";

function layersOf(context: unknown): unknown[] {
  return Array.isArray(context) ? context : [context];
}

/** The IRI that the context gives a prefix or term. A later layer overrides an earlier one. */
export function definitionOf(name: string, context: unknown): string | undefined {
  const layer = layersOf(context).findLast((each) => each === null || (isObject(each) && Object.hasOwn(each, name)));
  const definition = member(layer, name);
  const iri = isObject(definition) ? definition["@id"] : definition;
  return typeof iri === "string" ? iri : undefined;
}

/** The `p` of `p:term`. An absolute IRI has none. */
export function prefixOf(key: string): string | undefined {
  return /^(?!urn:)([^:@/]+):(?!\/\/)/.exec(key)?.[1];
}

/** The IRI of a prefixed, aliased or absolute key. Undefined for a plain term, and for a prefix that is not bound. */
export function iriOf(key: string, context: unknown): string | undefined {
  const name = definitionOf(key, context) ?? key;
  const prefix = prefixOf(name);
  if (prefix === undefined) return /^(urn:|[a-z][a-z0-9+.-]*:\/\/)/i.test(name) ? name : undefined;
  const namespace = definitionOf(prefix, context);
  return namespace === undefined ? undefined : namespace + name.slice(prefix.length + 1);
}

/** The core term that an IRI of the default namespace stands for. */
export function termOf(iri: string): string | undefined {
  if (!iri.startsWith(NAMESPACE)) return undefined;
  const name = iri.slice(NAMESPACE.length);
  return name === "mediaType" ? "type" : name;
}

export function hasBaseContext(context: unknown): boolean {
  return layersOf(context).some(isBaseContext);
}

/** Whether the context draws on a document whose prefixes we cannot know. */
export function hasRemoteContext(context: unknown): boolean {
  return layersOf(context).some((layer) => typeof layer === "string" && !isBaseContext(layer));
}

function isBaseContext(layer: unknown): boolean {
  return layer === BASE_CONTEXT || layer === `${BASE_CONTEXT}/`;
}
