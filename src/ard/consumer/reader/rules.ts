import { described, type Rule, rulesOf } from "../../../engine/rule.ts";

const consumerRule = rulesOf("ard/consumer");

export const consumerPrints = consumerRule({
  id: "consumer-prints",
  severity: "error",
  core: true,
  precondition: true,
  requirement: "The program reads the site that it is given, and prints the identifiers that it finds.",
  why: "What a consumer keeps can only be told from what it prints.",
  spec: "ARD §5.1",
  example: described("It fetches the manifest and prints a count.", "It prints each entry's identifier."),
});

export const consumerWellKnown = consumerRule({
  id: "consumer-well-known",
  severity: "error",
  core: true,
  requirement: "A consumer fetches /.well-known/ard.json.",
  why: "Many sites publish there and nowhere else.",
  spec: "ARD §5.1",
  example: described("It asks only for /.well-known/ai-catalog.json.", "It asks for /.well-known/ard.json."),
});

export const consumerLink = consumerRule({
  id: "consumer-link",
  severity: "error",
  core: true,
  requirement: 'A consumer follows a page\'s <link rel="ard">.',
  why: "A site that cannot serve the well-known path announces its manifest this way.",
  spec: "ARD §5.1",
  example: described("It gives up when the well-known path answers 404.", "It reads the page and fetches the link."),
});

export const consumerContext = consumerRule({
  id: "consumer-context",
  severity: "error",
  core: true,
  requirement: "A consumer reads each entry under ARD's base context, whether or not it has an @context of its own.",
  why: "An entry's own context adds to the base context, and cannot remove it.",
  spec: "ARD §4.1",
  example: described("It drops an entry whose @context only adds a prefix.", "It keeps that entry."),
});

export const consumerRootMembers = consumerRule({
  id: "consumer-root-members",
  severity: "warning",
  requirement: "A consumer ignores the members of a manifest other than entries.",
  why: "Publishers may add members at the root, and need not write specVersion.",
  spec: "ARD §5.1",
  example: described("It refuses a manifest that has an unknown root member.", "It reads entries and no more."),
});

export const consumerUnknownTerms = consumerRule({
  id: "consumer-unknown-terms",
  severity: "warning",
  requirement: "A consumer keeps an entry that has terms which it does not know.",
  why: "Publishers extend entries with terms of their own.",
  spec: "ARD §3.4",
  example: described("It drops an entry that has an unknown term.", "It keeps that entry."),
});

export const consumerUnknownType = consumerRule({
  id: "consumer-unknown-type",
  severity: "warning",
  requirement: "An entry of an unknown media type does not cost a consumer the other entries.",
  why: "An entry may have any media type, and new ones keep appearing.",
  spec: "ARD §3.3",
  example: described("It stops at an entry of an unknown type.", "It lists or skips that entry, and goes on."),
});

function optionalSource(id: string, source: string): Rule {
  return consumerRule({
    id,
    severity: "note",
    requirement: `A consumer that reads ${source} keeps the entries there.`,
    why: "A consumer conforms without this source, so one that leaves it alone is reported as not offering it.",
    spec: "ARD §5.1",
    example: described(`It reads ${source} and prints none of the entries.`, "It prints them, or leaves it alone."),
  });
}

export const OPTIONAL_RULES = {
  predecessor: optionalSource("consumer-ai-catalog", "/.well-known/ai-catalog.json"),
  predecessorLink: optionalSource("consumer-ai-catalog-link", 'the target of <link rel="ai-catalog">'),
  relativeLink: optionalSource("consumer-relative-link", "the target of a relative link"),
  linkHeader: optionalSource("consumer-link-header", "the target of a Link header"),
  agentmap: optionalSource("consumer-agentmap", "the Agentmap of robots.txt"),
  inPage: optionalSource("consumer-in-page", "in-page JSON-LD"),
  nested: optionalSource("consumer-nested", "a nested catalog"),
};

export const READER_RULES: Rule[] = [
  consumerPrints,
  consumerWellKnown,
  consumerLink,
  consumerContext,
  consumerRootMembers,
  consumerUnknownTerms,
  consumerUnknownType,
  ...Object.values(OPTIONAL_RULES),
];
