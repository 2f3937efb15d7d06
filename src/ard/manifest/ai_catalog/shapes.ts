/** The objects of AI Catalog 0.9. A shape reports what is wrong with one value, at the walk's current path. */
import { isDateTime } from "../../../document/json/formats.ts";
import { isObject, type JsonObject } from "../../../document/json/value.ts";
import { kindOf, quote } from "../../../text/phrases.ts";
import { isCatalogType } from "../../model/media_type.ts";

export interface Fault {
  /** Follows the value's name, as in "is a number, but must be a string". */
  says: string;
  fix: string;
  atKey?: boolean;
  isAdvice?: boolean;
}

export interface Walk {
  /** Changed in place, since there may be very many entries. */
  readonly path: (string | number)[];
  report(fault: Fault): void;
  /** For a fault that ARD's checks, or those of signatures and digests, report themselves. */
  reportedElsewhere(): void;
}

type Shape = (value: unknown, walk: Walk) => void;

const POLICY_URLS = "https://ai-catalog.org/extensions/policy-urls";
const ABSOLUTE_URI = /^[a-z][a-z\d+.-]*:\S+$/i;
const URL_KEY = /^[a-z][a-z\d+.-]*:\/\/[^\s/?#]\S*$/i;
const REVERSED_DOMAIN = /^[a-z_][\w-]*(\.[a-z\d_][\w-]*)+$/i;

function visit(shape: Shape, value: unknown, step: string | number, walk: Walk): void {
  walk.path.push(step);
  shape(value, walk);
  walk.path.pop();
}

function wrongType(value: unknown, wanted: string, walk: Walk, fix = `write ${wanted}`): void {
  walk.report({ says: `is ${kindOf(value)}, but must be ${wanted}`, fix });
}

const isString = (value: unknown): value is string => typeof value === "string";

const text: Shape = (value, walk) => {
  if (isString(value)) return;
  wrongType(value, "a string", walk, typeof value === "number" ? "put it in quotes" : undefined);
};

const absoluteUri: Shape = (value, walk) => {
  if (!isString(value)) return text(value, walk);
  if (!ABSOLUTE_URI.test(value)) walk.report({ says: "is not an absolute URI", fix: 'write "did:web:<your-domain>"' });
};

const size: Shape = (value, walk) => {
  if (Number.isInteger(value) && value as number >= 0) return;
  walk.report({ says: "is not a whole number of 0 or more", fix: "write the number of bytes, without quotes" });
};

const reserved: Shape = (_value, walk) => {
  walk.report({ says: "is reserved, and should be absent", fix: "delete it", atKey: true, isAdvice: true });
};

function checkedElsewhere(isRight: (value: unknown) => boolean): Shape {
  return (value, walk) => isRight(value) || walk.reportedElsewhere();
}

function arrayOf(item: Shape): Shape {
  return (value, walk) => {
    if (Array.isArray(value)) return value.forEach((each, index) => visit(item, each, index, walk));
    wrongType(value, "an array", walk, value === null ? "delete it" : "put it in an array: [ … ]");
  };
}

function objectOf(required: Record<string, Shape>, optional: Record<string, Shape>): Shape {
  const names = Object.keys(required);
  const shapes = new Map(Object.entries({ ...required, ...optional }));
  const outline = (keys: string[]): string => keys.map((key) => `"${key}": "…"`).join(", ");
  return (value, walk) => {
    if (!isObject(value)) return wrongType(value, "an object", walk, `write { ${outline(names) || "…"} }`);
    for (const name of names) {
      if (value[name] === undefined) walk.report({ says: `has no "${name}"`, fix: `add ${outline([name])}` });
    }
    for (const key in value) {
      const shape = shapes.get(key);
      if (shape) visit(shape, value[key], key, walk);
    }
  };
}

const extensionKey: Shape = (key, walk) => {
  const name = key as string;
  const isDomain = REVERSED_DOMAIN.test(name);
  if (URL_KEY.test(name) || (isDomain && !name.includes("_"))) return;
  const isAdvice = isDomain || /^urn:\S+$/i.test(name);
  walk.report({
    says: `${isAdvice ? "may not count as" : "is not named by"} a URL or a reversed domain name`,
    fix: `name it like ${quote(`com.example.${/^[a-z\d]+$/i.test(name) ? name : "name"}`)}, with your own domain`,
    atKey: true,
    isAdvice,
  });
};

function extensionsWith(known: Map<string, Shape> = new Map()): Shape {
  return (value, walk) => {
    if (!isObject(value)) return wrongType(value, "an object", walk, 'write { "com.example.name": … }');
    for (const key in value) {
      const shape = known.get(key);
      if (shape) visit(shape, value[key], key, walk);
      else visit(extensionKey, key, key, walk);
    }
  };
}

const sharedText = checkedElsewhere(isString);

const trustMembers = objectOf({ contributor: absoluteUri }, {
  subject: checkedElsewhere(isObject),
  signature: checkedElsewhere((value) => isObject(value) || isString(value)),
  additionalSignatures: reserved,
  extensions: extensionsWith(),
  trustSchema: objectOf({ identifier: text, version: text }, {
    governanceUri: text,
    verificationMethods: arrayOf(text),
  }),
  attestations: arrayOf(objectOf({ type: text, uri: text }, { digest: sharedText, description: text, size })),
  provenance: arrayOf(objectOf({ relation: text, sourceId: text }, {
    sourceDigest: sharedText,
    registryUri: text,
    statementUri: text,
    signatureRef: text,
  })),
});

const SIGNATURE_STRING: Fault = {
  says: "is a string, but must be an object",
  fix: "sign again, with a signature object that has signer, profile, issuedAt and jws",
};

const signatureString: Shape = (_value, walk) => walk.report(SIGNATURE_STRING);

/** A value of the wrong type is not empty: it has a finding of its own. */
function isEmpty(value: unknown): boolean {
  return value === undefined || (value instanceof Object && Object.keys(value).length === 0);
}

const trustManifest: Shape = (value, walk) => {
  trustMembers(value, walk);
  if (!isObject(value)) return;
  const { signature, identity, trustSchema, attestations, provenance, extensions } = value;
  // Beside an identity, the signature checks take a string as the older form. Otherwise they refuse it.
  if (isString(signature) && identity !== undefined) visit(signatureString, signature, "signature", walk);
  else if (isString(signature)) walk.reportedElsewhere();
  if (signature !== undefined || trustSchema !== undefined) return;
  if (![attestations, provenance, extensions].every(isEmpty)) return;
  const fix = "add a signature, a trustSchema, an attestation, provenance or an extension, or delete it";
  walk.report({ says: "claims nothing", fix });
};

export const rootShape = objectOf({}, {
  host: objectOf({ displayName: text }, { identifier: text, documentationUrl: text, logoUrl: text }),
  extensions: extensionsWith(),
  additionalSignatures: reserved,
  signature: (value, walk) => isString(value) ? walk.report(SIGNATURE_STRING) : checkedElsewhere(isObject)(value, walk),
});

const policyUrls = objectOf({}, { privacyPolicyUrl: text, termsOfServiceUrl: text });
const publisher = objectOf({ identifier: text, displayName: text }, { identityType: text });
const entryExtensions = extensionsWith(new Map([[POLICY_URLS, policyUrls]]));
const trustManifests = arrayOf(trustManifest);

/** Written out, because it runs for every entry. */
export function checkEntry(entry: unknown, walk: Walk): void {
  if (!isObject(entry)) return walk.reportedElsewhere();
  if (!hasSoundCore(entry)) walk.reportedElsewhere();
  if (entry.publisher !== undefined) visit(publisher, entry.publisher, "publisher", walk);
  if (entry.extensions !== undefined) visit(entryExtensions, entry.extensions, "extensions", walk);
  if (entry.trustManifests !== undefined) visit(trustManifests, entry.trustManifests, "trustManifests", walk);
}

const isOptionalText = (value: unknown): boolean => value === undefined || isString(value);

/** Other checks ask at least as much of these members. */
function hasSoundCore(entry: JsonObject): boolean {
  const { identifier, type, url, data, tags, updatedAt } = entry;
  const hasContent = url === undefined
    ? data !== undefined && (isObject(data) || !isCatalogType(type))
    : isString(url) && data === undefined;
  return hasContent && isString(identifier) && isString(type) &&
    isOptionalText(entry.displayName) && isOptionalText(entry.description) &&
    isOptionalText(entry.version) && isOptionalText(entry.digest) &&
    (tags === undefined || (Array.isArray(tags) && tags.every(isString))) &&
    (updatedAt === undefined || (isString(updatedAt) && isDateTime(updatedAt)));
}
