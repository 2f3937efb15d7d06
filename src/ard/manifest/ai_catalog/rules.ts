import { type Rule, type RuleExample, rulesOf } from "../../../engine/rule.ts";
import type { JsonObject } from "../../../document/json/value.ts";
import { exampleEntry, exampleManifest, textExample } from "../examples.ts";

export const CURRENT_VERSION = "0.9";

const catalogRule = (rule: Omit<Rule, "profile">): Rule => rulesOf("ai-catalog/structure")({ ...rule, isAside: true });

function catalogText(root: JsonObject): string {
  return JSON.stringify({ specVersion: CURRENT_VERSION, ...root, entries: [exampleEntry()] }, null, 2);
}

function rootExample(bad: JsonObject, good: JsonObject = {}): () => RuleExample {
  return () => textExample(catalogText(bad), catalogText(good));
}

export const catalogVersion = catalogRule({
  id: "ai-catalog-version",
  severity: "warning",
  core: true,
  requirement: "An AI Catalog has a specVersion of two whole numbers joined by a dot.",
  why: "AI Catalog's consumers choose how to read the file by it. ARD does not need it.",
  spec: "AI Catalog 0.9, top-level structure (MUST)",
  example: rootExample({ specVersion: "0.9.1" }),
});

export const catalogParties = catalogRule({
  id: "ai-catalog-parties",
  severity: "warning",
  core: true,
  requirement: "A host is an object with a displayName, and a publisher one with an identifier and a displayName.",
  why: "Every draft of AI Catalog requires this, though ARD allows any shape.",
  spec: "AI Catalog 0.9, host and publisher (MUST)",
  example: rootExample({ host: "example.com" }, { host: { displayName: "Example Harbour" } }),
});

export const catalogStructure = catalogRule({
  id: "ai-catalog-structure",
  severity: "warning",
  core: true,
  requirement: "An AI Catalog's entries, trust manifests and extensions have the members and types of version 0.9.",
  why: "AI Catalog's consumers may refuse the file, even where ARD allows it.",
  spec: "AI Catalog 0.9 (MUST)",
  example: rootExample({ extensions: { season: "winter" } }, { extensions: { "com.example.season": "winter" } }),
});

export const draftStructure = catalogRule({
  id: "ai-catalog-draft-structure",
  severity: "warning",
  requirement: "A catalog with another specVersion uses the members of AI Catalog 0.9 as 0.9 defines them.",
  why: "Its own draft may allow the form, but consumers of 0.9 do not.",
  spec: "AI Catalog 0.9",
  example: rootExample({ specVersion: "1.0", extensions: [] }, { specVersion: "1.0", extensions: {} }),
});

export const catalogAdvice = catalogRule({
  id: "ai-catalog-advice",
  severity: "note",
  requirement: "An AI Catalog has no additionalSignatures, and no extension key is a URN or has an underscore.",
  why: "The member is reserved, and the specification leaves open whether such keys are allowed.",
  spec: "AI Catalog 0.9 (SHOULD)",
  example: rootExample({ extensions: { "urn:example:season": 1 } }, { extensions: { "com.example.season": 1 } }),
});

export const catalogDraft = catalogRule({
  id: "ai-catalog-draft",
  severity: "note",
  informs: true,
  requirement: `An AI Catalog's specVersion is "${CURRENT_VERSION}", the version that ard-check knows.`,
  why:
    '"1.0" is older than "0.9". Some consumers take only the one and some only the other, so --fix never changes it.',
  spec: "AI Catalog 0.9, versioning",
  example: rootExample({ specVersion: "1.0" }),
});

export const catalogLevel = catalogRule({
  id: "ai-catalog-level",
  severity: "note",
  informs: true,
  requirement: "A valid AI Catalog is Minimal, Discoverable with a host, and Trusted once its entries verify too.",
  why: "Consumers may ask for a level.",
  spec: "AI Catalog 0.9, conformance levels",
  example: () => textExample(catalogText({}), exampleManifest({})),
});

export const AI_CATALOG_RULES = [
  catalogVersion,
  catalogParties,
  catalogStructure,
  draftStructure,
  catalogAdvice,
  catalogDraft,
  catalogLevel,
];
