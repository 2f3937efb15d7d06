import { described, type Rule, rulesOf } from "../../../engine/rule.ts";
import { APPENDIX_C } from "../probes/identifiers/appendix_c.ts";

const ingestRule = rulesOf("ard/registry-ingest");

export const ingestRuns = ingestRule({
  id: "ingest-runs",
  severity: "error",
  precondition: true,
  core: true,
  requirement: "The command of --ingest succeeds, and the registry then serves an ordinary entry of the test site.",
  why: "A missing entry says nothing about a crawler unless an ordinary one gets through.",
  spec: "ARD §5.2",
  example: described(
    "The command only queues a crawl, and no entry of the site is served when it returns.",
    "The command returns when the crawl is done, and search finds the site's entries.",
  ),
});

export const ingestManifest = ingestRule({
  id: "ingest-manifest",
  severity: "error",
  core: true,
  requirement: "A registry ingests the entries of a hosted manifest.",
  why: "Most publishers list their entries only in /.well-known/ard.json.",
  spec: "ARD §5.2 (MUST)",
  example: described(
    "The registry serves the entry in the home page, and not the one in /.well-known/ard.json.",
    "It serves both.",
  ),
});

export const ingestInPage = ingestRule({
  id: "ingest-in-page",
  severity: "error",
  core: true,
  requirement: "A registry ingests the entries in a page's JSON-LD markup.",
  why: "A publisher who cannot host a manifest relies on markup to be found.",
  spec: "ARD §5.2 (MUST)",
  example: described(
    "The registry serves the entry in /.well-known/ard.json, and not the one in the home page.",
    "It serves both.",
  ),
});

export const ingestIdentifierKept = ingestRule({
  id: "ingest-identifier-kept",
  severity: "warning",
  requirement: "An ingested identifier is served exactly as it was published: its case, its escapes and its kind.",
  why: "Identifiers are compared character by character, so another spelling names another resource.",
  spec: APPENDIX_C,
  example: described(
    "The site publishes urn:air:example.com:Maps, and the registry serves urn:air:example.com:maps.",
    "The registry serves urn:air:example.com:Maps.",
  ),
});

export const ingestKindsDistinct = ingestRule({
  id: "ingest-kinds-distinct",
  severity: "warning",
  requirement: "Two entries whose identifiers differ only in their kind both survive ingestion.",
  why: "A publisher may offer one name over several protocols, and each is a resource of its own.",
  spec: APPENDIX_C,
  example: described(
    "Of urn:air:example.com:maps:mcp and urn:air:example.com:maps:a2a, the registry keeps one.",
    "It keeps both.",
  ),
});

export const ingestEscapesDistinct = ingestRule({
  id: "ingest-escapes-distinct",
  severity: "warning",
  requirement: "Two entries whose identifiers differ only in the case of a percent escape both survive ingestion.",
  why: "The general rules of URNs make them equal, so a URN library lets one entry overwrite the other.",
  spec: APPENDIX_C,
  example: described(
    "Of urn:air:example.com:a%2Fb and urn:air:example.com:a%2fb, the registry keeps one.",
    "It keeps both.",
  ),
});

export const ingestForged = ingestRule({
  id: "ingest-forged",
  severity: "warning",
  requirement: "A registry does not serve an entry whose trust identity belongs to another domain than its publisher.",
  why: "Otherwise anyone can publish under another's name, with an identity of their own.",
  spec: "ARD §4.5.1",
  example: described(
    "The registry serves urn:air:example.com:maps with the identity did:web:other.example.",
    "It leaves that entry out, and serves the one whose identity is did:web:example.com.",
  ),
});

export const ingestLeftovers = ingestRule({
  id: "ingest-leftovers",
  severity: "note",
  informs: true,
  requirement: "The report names the test entries that the registry was offered.",
  why: "ARD has no way to withdraw an entry, so they stay until the registry's operator removes them.",
  spec: "ARD §5.2",
  example: described(
    "The registry has read a test site, and may now hold its entries.",
    "The registry never read a test site.",
  ),
});

export const INGEST_RULES: Rule[] = [
  ingestRuns,
  ingestManifest,
  ingestInPage,
  ingestIdentifierKept,
  ingestKindsDistinct,
  ingestEscapesDistinct,
  ingestForged,
  ingestLeftovers,
];
