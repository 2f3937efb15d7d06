import { type Rule, rulesOf } from "../../engine/rule.ts";
import { exampleManifest } from "../manifest/examples.ts";
import { BASE_CONTEXT } from "../model/json_ld.ts";
import { served, siteExample } from "../model/site_example.ts";
import { PREDECESSOR, WELL_KNOWN } from "../model/well_known.ts";

const rule = rulesOf("ard/publisher");

function manifestAt(path: string): string {
  return served(`GET ${path}`, exampleManifest({}), 200, {
    "Content-Type": "application/json",
    "Access-Control-Allow-Origin": "*",
  });
}

export const publisherReachable = rule({
  id: "publisher-reachable",
  severity: "error",
  core: true,
  precondition: true,
  requirement: "The site can be reached, or its folder exists.",
  why: "Nothing can be said for a site that did not answer.",
  spec: "ARD §5.1",
  example: () => ({
    kind: "command",
    bad: "ard-check publisher examples/unbuilt",
    good: "ard-check publisher examples/site",
  }),
});

export const publisherDiscovery = rule({
  id: "publisher-discovery",
  blocks: true,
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

export const publisherLink = rule({
  id: "publisher-link",
  severity: "warning",
  requirement: "Each advertised source leads to a manifest.",
  why: "A consumer that follows it finds nothing, and may look no further.",
  spec: "ARD §5.1",
  example: () => {
    const [bad, good] = ["/old/ard.json", WELL_KNOWN].map((href) => served("GET /", `<link rel="ard" href="${href}">`));
    return siteExample([bad, manifestAt(WELL_KNOWN)], [good, manifestAt(WELL_KNOWN)]);
  },
});

export const publisherPageContext = rule({
  id: "publisher-page-context",
  severity: "warning",
  requirement: "An entry in a page's JSON-LD has ARD's base context, in its own @context or in one around it.",
  why: "General JSON-LD tools read pages too, and they drop the terms that no context defines.",
  spec: "ARD §4.1 (SHOULD)",
  example: () => {
    const [bad, good] = [{}, { "@context": BASE_CONTEXT }].map((context) => {
      const [entry] = JSON.parse(exampleManifest(context)).entries;
      return served("GET /", `<script type="application/ld+json">${JSON.stringify(entry)}</script>`);
    });
    return siteExample([bad], [good]);
  },
});

export const publisherCopies = rule({
  id: "publisher-predecessor",
  severity: "warning",
  requirement: "A copy at the predecessor path has the same content as ard.json.",
  why: "Older consumers read that copy, and so see another catalog.",
  spec: "ARD §5.1",
  example: () =>
    siteExample(
      [manifestAt(WELL_KNOWN), served(`GET ${PREDECESSOR}`, exampleManifest({ displayName: "Old name" }))],
      [manifestAt(WELL_KNOWN), manifestAt(PREDECESSOR)],
    ),
});

export const publisherMediaType = rule({
  id: "publisher-media-type",
  severity: "warning",
  requirement:
    "A manifest is served as application/json, application/ld+json, application/ard+json or application/ai-catalog+json.",
  why: "A careful consumer refuses to parse anything else.",
  spec: "ARD §5.1",
  example: () =>
    siteExample([served(`GET ${WELL_KNOWN}`, exampleManifest({}), 200, { "Content-Type": "text/plain" })], [
      manifestAt(WELL_KNOWN),
    ]),
});

export const publisherCors = rule({
  id: "publisher-cors",
  severity: "note",
  requirement:
    "A manifest, and each redirect to it, is served with an Access-Control-Allow-Origin that admits any origin.",
  why: "Without it, consumers that run in a browser cannot read the manifest.",
  spec: "ARD §5.1",
  example: () => siteExample([served(`GET ${WELL_KNOWN}`, exampleManifest({}))], [manifestAt(WELL_KNOWN)]),
});

export const publisherForeign = rule({
  id: "publisher-foreign-entries",
  severity: "note",
  requirement: "Entries name the serving domain as their publisher.",
  why: "A catalog may aggregate, but serving an entry here does not show that the other domain stands behind it.",
  spec: "ARD §5.1",
  example: () =>
    siteExample([served(`GET ${WELL_KNOWN}`, exampleManifest({ identifier: "urn:air:example.org:tides" }))], [
      manifestAt(WELL_KNOWN),
    ]),
});

export const PUBLISHER_RULES: Rule[] = [
  publisherReachable,
  publisherDiscovery,
  publisherWellKnown,
  publisherLink,
  publisherPageContext,
  publisherCopies,
  publisherMediaType,
  publisherCors,
  publisherForeign,
];
