import { type Rule, rulesOf } from "../../engine/rule.ts";
import { exampleManifest } from "../manifest/examples.ts";
import { served, siteExample } from "../site_example.ts";

export const WELL_KNOWN = "/.well-known/ard.json";
export const PREDECESSOR = "/.well-known/ai-catalog.json";

const rule = rulesOf("ard/publisher");

function manifestAt(path: string): string {
  return served(`GET ${path}`, exampleManifest({}), 200, {
    "Content-Type": "application/json",
    "Access-Control-Allow-Origin": "*",
  });
}

export const publisherDiscovery = rule({
  id: "publisher-discovery",
  severity: "error",
  core: true,
  requirement: "At least one discovery source yields a manifest.",
  why: "A manifest that consumers cannot find or fetch publishes nothing.",
  spec: "ARD §5.1 (MUST)",
  example: () =>
    siteExample([served(`GET ${WELL_KNOWN}`, "<!doctype html><title>App</title>")], [manifestAt(WELL_KNOWN)]),
});

export const publisherWellKnown = rule({
  id: "publisher-well-known",
  severity: "warning",
  requirement: `The manifest is served at ${WELL_KNOWN}.`,
  why: "Every consumer fetches that path. Most other sources, the predecessor path among them, are optional for them.",
  spec: "ARD §5.1",
  example: () => siteExample([manifestAt(PREDECESSOR)], [manifestAt(WELL_KNOWN)]),
});

export const PUBLISHER_RULES: Rule[] = [publisherDiscovery, publisherWellKnown];
