import { isObject, type JsonObject } from "../../../document/json/value.ts";
import { kindOf, listed, quote } from "../../../text/phrases.ts";
import type { Complaint, PathProblem } from "../../../document/document.ts";
import { manifestRule } from "../entry_check.ts";
import { exampleManifest, textExample } from "../examples.ts";
import { renameComplaint } from "../stand_in.ts";

export const manifestRoot = manifestRule({
  id: "manifest-root",
  blocks: true,
  severity: "error",
  core: true,
  requirement: 'A manifest is an object with an "entries" array.',
  why: "Consumers read that array and nothing else.",
  spec: "ARD §5.1 (MUST)",
  example: () => textExample(exampleManifest({}).replace("entries", "resources")),
});

const entriesEmpty = manifestRule({
  id: "entries-empty",
  severity: "warning",
  requirement: "A manifest has at least one entry.",
  why: "An empty manifest is valid, but gives consumers nothing to discover.",
  spec: "ARD §5.1",
  example: () => textExample('{ "entries": [] }'),
});

const rootCollections = manifestRule({
  id: "root-collections",
  severity: "warning",
  requirement: 'A manifest has no "collections" member.',
  why: "AI Catalog removed it, so the catalogs listed there are never discovered.",
  spec: "AI Catalog ADR-0003",
  example: () => textExample(exampleManifest({}).replace("{", '{ "collections": [],')),
});

export const rootMembers = manifestRule({
  id: "root-members",
  informs: true,
  severity: "note",
  requirement: 'Only "entries" has a meaning at the root of a manifest.',
  why: "Other members belong to the transport. They do no harm, and ARD consumers do not read them.",
  spec: "ARD §5.1",
  example: () => textExample(exampleManifest({}).replace("{", '{ "specVersion": "1.0",')),
});

export const ROOT_RULES = [manifestRoot, entriesEmpty, rootCollections, rootMembers];

export function entriesOf(manifest: unknown): unknown[] | undefined {
  return isObject(manifest) && Array.isArray(manifest.entries) ? manifest.entries : undefined;
}

export function* rootProblems(manifest: unknown): Generator<PathProblem> {
  const entries = entriesOf(manifest);
  if (!entries) return yield { rule: manifestRoot, ...whyNoEntries(manifest) };
  if (entries.length === 0) {
    const fix = "add an entry for each resource that you offer";
    yield { rule: entriesEmpty, path: ["entries"], message: "entries is empty, so there is nothing to discover", fix };
  }
  const keys = Object.keys(manifest as JsonObject);
  if (keys.includes("collections")) {
    const message = '"collections" was removed from the format, and consumers ignore it';
    const fix = 'list each catalog in "entries", with "type": "application/ai-catalog+json"';
    yield { rule: rootCollections, path: ["collections"], atKey: true, message, fix };
  }
  const others = keys.filter((key) => !["entries", "collections", "$schema"].includes(key));
  if (others.length > 0) {
    const message = `ARD ignores these root members: ${listed(others.map(quote), "and", 20)}`;
    yield { rule: rootMembers, path: [others[0]], atKey: true, message, cause: "ignored" };
  }
}

function whyNoEntries(manifest: unknown): Complaint {
  const wrap = 'wrap it: { "entries": [ … ] }';
  const wanted = 'a manifest is an object with an "entries" array';
  if (Array.isArray(manifest)) return { path: [], message: `the root is a bare array, but ${wanted}`, fix: wrap };
  if (!isObject(manifest)) {
    return { path: [], message: `the root is ${kindOf(manifest)}, but ${wanted}`, fix: 'write { "entries": [ … ] }' };
  }
  if (manifest.entries !== undefined) {
    const message = `entries is ${kindOf(manifest.entries)}, but must be an array`;
    return { path: ["entries"], message, fix: 'write "entries": [ … ], with one object for each resource' };
  }
  if (typeof manifest.identifier === "string") {
    return { path: [], message: `the root is a single entry, but ${wanted}`, fix: wrap };
  }
  const arrays = Object.fromEntries(Object.entries(manifest).filter(([, value]) => Array.isArray(value)));
  return renameComplaint("the root", "entries", arrays) ?? renameComplaint("the root", "entries", manifest) ?? {
    path: [],
    message: 'the root has no "entries" array',
    fix: 'add "entries": [ … ], with an identifier, displayName, type and url for each resource',
  };
}
