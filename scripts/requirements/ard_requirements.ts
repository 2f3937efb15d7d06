/** A sentence of ARD v0.91 that binds someone. It needs `rules`, or `untested` to say why it can have none. */
export interface ArdRequirement {
  /** Each place that states it. */
  sections: string[];
  /** "Required" and "should" stand for those words where the specification does not write them in capitals. */
  level: "MUST" | "MUST NOT" | "SHOULD" | "Required" | "should";
  text: string;
  /** Only the revision 2026-11 has it. */
  isLater?: boolean;
  /** The ids of the rules that would see it broken. */
  rules?: string[];
  /** What no rule can see, and why. */
  untested?: string;
}

const ENTRIES: ArdRequirement[] = [
  {
    sections: ["4.2"],
    level: "MUST",
    text: "An entry has an `identifier`, a `displayName` and a `type`.",
    rules: ["entry-required"],
  },
  {
    sections: ["4.2", "C"],
    level: "MUST",
    text: "The identifier follows the `urn:air` grammar.",
    rules: ["identifier-urn", "identifier-portable"],
  },
  {
    sections: ["4.2", "C"],
    level: "MUST",
    text: "The identifier names its publisher by a fully qualified domain name.",
    rules: ["identifier-publisher"],
  },
  {
    sections: ["4.2"],
    level: "MUST",
    text: "No other resource anywhere has the same identifier.",
    rules: ["identifier-unique"],
    untested:
      "A clash with a manifest that the run does not read stays unseen, since no list of all identifiers exists.",
  },
  { sections: ["4.2"], level: "MUST", text: "The `type` is a media type.", rules: ["type-media-type"] },
  { sections: ["4.2"], level: "MUST", text: "An entry has a `url` or `data`.", rules: ["url-or-data"] },
  { sections: ["4.3"], level: "MUST NOT", text: "An entry never has both `url` and `data`.", rules: ["url-or-data"] },
  { sections: ["4.5"], level: "Required", text: "A `trustManifest` has an `identity`.", rules: ["trust-manifest"] },
  {
    sections: ["4.5.1", "D.2"],
    level: "MUST",
    text: "The domain of that identity agrees with the publisher in the identifier.",
    rules: ["trust-binding", "trust-binding-exact"],
    untested: "An identity such as `did:key` holds no domain to compare, so it is reported as not verified.",
  },
  {
    sections: ["C"],
    level: "MUST",
    text: "An `@id` stands for the same resource as the identifier.",
    rules: ["id-matches-identifier"],
    untested:
      "Only an `@id` that is a `urn:air` identifier is compared. What another IRI stands for is known to its owner alone.",
  },
  {
    sections: ["5.1", "D.1"],
    level: "Required",
    text: "A manifest is a JSON object with an `entries` array, whose terms have the types in the schema.",
    rules: ["publisher-discovery", "json-syntax", "manifest-root", "term-type", "url-absolute", "updated-at"],
  },
  {
    sections: ["4.1"],
    level: "SHOULD",
    text: "An entry names ARD's base context where general JSON-LD tools may read it, above all in a page.",
    rules: ["publisher-page-context"],
    untested: "Entries in a manifest file are not held to this, because nothing shows which tools read that file.",
  },
  {
    sections: ["4.2"],
    level: "SHOULD",
    text: "An entry has `representativeQueries`, and they number two to five.",
    rules: ["representative-queries"],
  },
  {
    sections: ["5.1"],
    level: "SHOULD",
    text: "A site that serves only `ai-catalog.json` moves to `ard.json`.",
    rules: ["publisher-well-known"],
  },
  {
    sections: ["C"],
    level: "SHOULD",
    isLater: true,
    text: "The publisher in an identifier is written in lower case.",
    rules: ["identifier-publisher-case"],
  },
  {
    sections: ["C"],
    level: "SHOULD",
    isLater: true,
    text: "A namespace that was set off by colons becomes part of the name, as in `shop/orders`.",
    rules: ["identifier-portable", "identifier-urn"],
    untested: "One namespace and a name look exactly like a name and a kind, so only longer identifiers are reported.",
  },
  {
    sections: ["4.5.2"],
    level: "should",
    isLater: true,
    text: "An attestation about an artifact names that artifact by its digest.",
    untested: "ARD gives an attestation's document no format, so there is no defined place to look for the digest.",
  },
];

const CONSUMERS: ArdRequirement[] = [
  {
    sections: ["5.1"],
    level: "MUST",
    text: "A consumer that looks up a domain requests `/.well-known/ard.json`.",
    rules: ["consumer-well-known"],
  },
  { sections: ["5.1"], level: "MUST", text: 'A consumer follows a link with `rel="ard"`.', rules: ["consumer-link"] },
  {
    sections: ["4.1"],
    level: "MUST",
    text: "A consumer reads every entry under the base context, to which the entry's own `@context` only adds.",
    rules: ["consumer-context", "search-filter-prefix"],
    untested:
      "A reader of sites shows only that it keeps such entries. The IRIs that it gives their terms stay inside it.",
  },
  {
    sections: ["5.3"],
    level: "MUST NOT",
    isLater: true,
    text: "A client does not add `/search` to the `url` of a referral.",
    rules: ["client-referral-url"],
  },
  {
    sections: ["5.3.2", "5.3.3"],
    level: "Required",
    text: "A search has a `text`, and an exploration has a `resultType` whose facets each name a `field`.",
    rules: ["client-request-required"],
  },
  {
    sections: ["4.5.2", "5.3.2", "5.3.3"],
    level: "MUST NOT",
    text: "Nobody takes a score, or the cutoff for relevance, as evidence of trust, compliance or safety.",
    untested:
      "What a program concludes from a score shows neither in its requests nor in the identifiers that it prints.",
  },
  {
    sections: ["4.5.2"],
    level: "should",
    isLater: true,
    text: "An attestation is believed only for what it covers, such as an organization or one artifact.",
    untested: "ARD ties no visible action to an attestation, so nothing shows how one was understood.",
  },
];

const REGISTRIES: ArdRequirement[] = [
  {
    sections: ["3.5", "5.3"],
    level: "MUST",
    text: "A registry can be searched over HTTP, as the API defines.",
    rules: ["registry-reachable", "search-accepts", "search-shape", "search-text-forms", "search-request-forms"],
  },
  {
    sections: ["5.2"],
    level: "MUST",
    text: "A registry crawls the web for entries, both in manifests and in the markup of pages.",
    rules: ["ingest-manifest", "ingest-in-page"],
  },
  {
    sections: ["5.3.2"],
    level: "MUST",
    text: "Every entry in a reply has its `identifier`.",
    rules: ["search-identifier", "list-identifier"],
  },
  {
    sections: ["5.3.5"],
    level: "MUST",
    text: "A registry that also offers search through MCP or A2A returns ARD entries there.",
    untested: "ARD does not yet define the request to such a wrapper, so there is none that a test could send.",
  },
  {
    sections: ["C"],
    level: "MUST",
    isLater: true,
    text: "A registry keeps an identifier exactly as its publisher wrote it.",
    rules: ["search-identifier-kept", "expect-held", "ingest-identifier-kept"],
  },
  {
    sections: ["C"],
    level: "MUST NOT",
    isLater: true,
    text: "A registry does not overlook the kind of an identifier when it matches, merges or filters entries.",
    rules: ["search-identifier-filter", "search-identifier-kept", "ingest-kinds-distinct"],
  },
  {
    sections: ["C"],
    level: "MUST NOT",
    isLater: true,
    text: "A registry does not compare identifiers by the looser rules of URNs in general.",
    rules: ["search-identifier-filter", "ingest-escapes-distinct"],
  },
  {
    sections: ["4.5.2"],
    level: "SHOULD",
    text: "A federated registry verifies a trust manifest in the way that its declared framework lays down.",
    rules: ["ingest-forged"],
    untested:
      "Only the publisher's domain is tested. ARD names no framework, and a registry need not act on what it finds.",
  },
  {
    sections: ["5.3.1"],
    level: "SHOULD",
    text: "A registry can filter by the common standard terms.",
    rules: ["search-filter", "search-filter-publisher"],
    untested:
      "ARD does not list those terms and lets a registry refuse any path, so a refused filter counts as not offered.",
  },
  {
    sections: ["5.3.3"],
    level: "SHOULD",
    text: "Each bucket of a facet has a `count`.",
    untested:
      "ARD excuses a count that is costly to compute, and that cost cannot be seen. Counts that are given are checked.",
  },
];

export const ARD_REQUIREMENTS: Record<string, ArdRequirement[]> = {
  "Entries and publishers": ENTRIES,
  "Consumers and clients": CONSUMERS,
  "Registries and their crawlers": REGISTRIES,
};
