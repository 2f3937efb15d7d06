import type { JsonObject } from "../../document/json/value.ts";
import { BASE_CONTEXT } from "../model/json_ld.ts";
import { CATALOG_TYPE } from "../model/media_type.ts";
import type { Entry } from "./entry.ts";

export interface HostedFile {
  type: string;
  text: string;
}

/** The one version that ARD's schema for ai-catalog.json allows, and crawlers that apply it refuse any other. */
export const CATALOG_VERSION = "1.0";

export interface PageParts {
  /** The address that each link relation points to, as `{ ard: url }`. */
  links?: Record<string, string>;
  /** Each becomes a JSON-LD script. */
  entries?: readonly JsonObject[];
}

export function homePage({ links = {}, entries = [] }: PageParts = {}): HostedFile {
  const lines = [
    "<!DOCTYPE html>",
    '<html lang="en">',
    "<head>",
    '<meta charset="utf-8">',
    "<title>Mock publisher</title>",
    ...Object.entries(links).map(([rel, href]) => `<link rel="${rel}" href="${attributeText(href)}">`),
    ...entries.map(entryScript),
    "</head>",
    "<body><h1>Mock publisher</h1><p>ard-check serves this site for testing.</p></body>",
    "</html>",
  ];
  return { type: "text/html; charset=utf-8", text: `${lines.join("\n")}\n` };
}

function attributeText(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll('"', "&quot;");
}

function entryScript({ "@context": own, ...terms }: JsonObject): string {
  const context = own === undefined ? BASE_CONTEXT : [...new Set([BASE_CONTEXT, own].flat())];
  // A "</script>" in a description would end the element.
  const json = JSON.stringify({ "@context": context, ...terms }).replaceAll("<", "\\u003c");
  return `<script type="application/ld+json">${json}</script>`;
}

/** Allows every crawler, and names the manifest if its address is given. */
export function robotsTxt(manifestUrl?: string): HostedFile {
  const agentmap = manifestUrl === undefined ? "" : `\nAgentmap: ${manifestUrl}\n`;
  return { type: "text/plain; charset=utf-8", text: `User-agent: *\nAllow: /\n${agentmap}` };
}

/** `root` holds the members that stand beside `entries`. */
export function manifestFile(entries: readonly JsonObject[], root: JsonObject = {}): HostedFile {
  return { type: "application/json", text: JSON.stringify({ ...root, entries }, null, 2) };
}

/** A manifest that is also an AI Catalog, for ai-catalog.json and for nested catalogs. */
export function catalogFile(entries: readonly JsonObject[], root: JsonObject = {}): HostedFile {
  return { ...manifestFile(entries, { specVersion: CATALOG_VERSION, ...root }), type: CATALOG_TYPE };
}

/** The entry by which a manifest points to a nested catalog. */
export function catalogEntry(identifier: string, url: string): Entry {
  return {
    identifier,
    displayName: "Nested catalog",
    type: CATALOG_TYPE,
    url,
    description: "Holds further entries of this site.",
    representativeQueries: ["what else does this site publish", "open the nested catalog"],
  };
}

export function fileResponse({ type, text }: HostedFile): Response {
  // The next mock on this port may have other entries or faults.
  return new Response(text, { headers: { "content-type": type, "cache-control": "no-cache" } });
}
