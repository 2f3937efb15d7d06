import { contentRule, EXAMPLE_SKILL } from "../../artifacts/content_rules.ts";
import type { ArtifactFacts, ArtifactSource } from "../../artifacts/format.ts";
import type { Inspection } from "../../artifacts/inspection.ts";
import { type JsonObject, member } from "../../document/json/value.ts";
import type { Rule, RuleExample } from "../../engine/rule.ts";
import { essenceOf } from "../../io/http/media_type.ts";
import { parseUrl } from "../../io/http/url.ts";
import { bareName } from "../../text/near_miss.ts";
import { listed, quote } from "../../text/phrases.ts";
import { termsExample } from "../manifest/examples.ts";
import { publisherOf } from "../model/identifier.ts";
import { domainProblem, isSameOrBelow, loadOwnerOf } from "../model/publisher_domain.ts";
import { readIdentity } from "../manifest/checks/trust_identity.ts";
import { served } from "../model/site_example.ts";
import { followExample } from "./rules.ts";

const CARD = {
  name: "Tides",
  description: "Tide tables.",
  version: "2.0.0",
  supportedInterfaces: [{ url: "https://example.com/a2a", protocolBinding: "JSONRPC", protocolVersion: "1.0" }],
  capabilities: {},
  defaultInputModes: ["text/plain"],
  defaultOutputModes: ["text/plain"],
  skills: [{ id: "tides", name: "Tides", description: "Reads a tide table.", tags: ["sea"] }],
};

function inlineCardExample(bad: JsonObject, good: JsonObject): RuleExample {
  const inline = { type: "application/a2a-agent-card+json", data: CARD };
  return { ...termsExample({ ...inline, ...bad }, { ...inline, ...good }), kind: "terms of an entry with no url" };
}

const contentType = contentRule({
  id: "artifact-media-type",
  severity: "warning",
  requirement: "An artifact is served with its entry's type. A generic type such as application/json is only a note.",
  why: "A careful consumer refuses a reply that is labelled as something else.",
  spec: "AI Catalog, artifact retrieval (SHOULD)",
  example: () => {
    const type = "application/agent-skills+md";
    const servedAs = (
      label: string,
    ): string[] => [served("GET /tides/SKILL.md", EXAMPLE_SKILL, 200, { "Content-Type": label })];
    return followExample(type, "/tides/SKILL.md", servedAs("image/png"), servedAs(type));
  },
});

const version = contentRule({
  id: "artifact-version",
  severity: "warning",
  requirement: "An entry states the same version as its artifact.",
  why: "Consumers choose by the entry's version, and then get another.",
  spec: "AI Catalog, entry version (SHOULD)",
  example: () => inlineCardExample({ version: "1.0.0" }, { version: "2.0.0" }),
});

const capabilities = contentRule({
  id: "artifact-capabilities",
  severity: "note",
  requirement: "At least one of an entry's capabilities is the id, name or tag of a skill in its card.",
  why: "A consumer that filters by a capability expects to find it in the card.",
  spec: "ARD §4.2",
  example: () => inlineCardExample({ capabilities: ["Translate"] }, { capabilities: ["Tides"] }),
});

const hosting = contentRule({
  id: "artifact-host",
  severity: "note",
  requirement: "An artifact's provider and endpoints are under the publisher's domain.",
  why: "Hosting elsewhere is normal, but the entry does not show that the other domain stands behind it.",
  spec: "ARD §4.5.1",
  example: () => inlineCardExample({ identifier: "urn:air:example.org:tides" }, {}),
});

const keyHost = contentRule({
  id: "artifact-key-host",
  severity: "warning",
  requirement: "The key that signs a card comes from the domain of the publisher or of its trust identity.",
  why: "Whoever edits a card can also sign it with a key on a host of their own.",
  spec: "A2A §8.4; ARD §4.5.1",
  example: () => ({
    kind: "description",
    bad: "The entry is urn:air:example.com:tides, and the jku of its card's signature is on example.org.",
    good: "The jku is on keys.example.com.",
  }),
});

export const COMPARISON_RULES: Rule[] = [contentType, version, capabilities, hosting, keyHost];

const GENERIC_TYPES = new Set<unknown>([
  "application/json",
  "text/markdown",
  "text/plain",
  "application/zip",
  "application/gzip",
]);

/** The inspection's paths start at the entry, here and below. */
export function checkContentType({ headers, type }: ArtifactSource, inspection: Inspection): void {
  if (!headers) return;
  inspection.ran(contentType);
  const label = essenceOf(headers.get("content-type"));
  if (label === essenceOf(type)) return;
  inspection.report({
    rule: contentType,
    severity: GENERIC_TYPES.has(label) ? "note" : "warning",
    path: ["url"],
    message: `the artifact is served ${label ? `as ${quote(label)}` : "without a Content-Type"}, not as its type`,
    fix: `serve it with Content-Type: ${type}${label === "text/markdown" ? ", unless a skill index lists it" : ""}`,
  });
}

export async function compareWithEntry(entry: JsonObject, facts: ArtifactFacts, inspection: Inspection): Promise<void> {
  if (typeof entry.version === "string" && facts.version !== undefined) {
    inspection.ran(version);
    if (entry.version !== facts.version) {
      const message = `the entry says version ${quote(entry.version)}, but its artifact says ${quote(facts.version)}`;
      const fix = `${quote(facts.version)}, or publish the artifact that the entry means`;
      inspection.report({ rule: version, path: ["version"], message, cause: "differs", fix });
    }
  }
  if (Array.isArray(entry.capabilities) && entry.capabilities.length > 0 && facts.capabilities?.length) {
    inspection.ran(capabilities);
    const offered = new Set(facts.capabilities.map(bareName));
    if (!entry.capabilities.some((each) => typeof each === "string" && offered.has(bareName(each)))) {
      const message = "none of the entry's capabilities is the id, name or tag of a skill in its card";
      inspection.report({ rule: capabilities, path: ["capabilities"], message });
    }
  }
  await compareHosts(entry, facts, inspection);
}

async function compareHosts(entry: JsonObject, facts: ArtifactFacts, inspection: Inspection): Promise<void> {
  const publisher = typeof entry.identifier === "string" ? publisherOf(entry.identifier)?.toLowerCase() : undefined;
  if (publisher === undefined || domainProblem(publisher)) return;
  const path = ["identifier"];
  const fileHost = typeof entry.url === "string" ? parseUrl(entry.url)?.hostname : undefined;
  const hosts = (facts.hosts ?? (fileHost ? [fileHost] : [])).filter((host) => !domainProblem(host));
  if (hosts.length > 0) inspection.ran(hosting);
  const elsewhere = await foreignTo([publisher], hosts);
  if (elsewhere.length > 0) {
    const message = `the publisher is ${publisher}, but the artifact belongs to ${listed(elsewhere)}`;
    inspection.report({ rule: hosting, path, message });
  }
  if (!facts.keyHosts?.length) return;
  inspection.ran(keyHost);
  const identity = member(entry.trustManifest, "identity");
  const identityDomain = typeof identity === "string" ? readIdentity(identity).domain : undefined;
  const strangers = await foreignTo([publisher, identityDomain ?? publisher], facts.keyHosts);
  if (strangers.length === 0) return;
  const message = `the card's signing key comes from ${listed(strangers)}, which is not the publisher ${publisher}`;
  inspection.report({ rule: keyHost, path, message, fix: `serve the key set under ${publisher}, and sign again` });
}

/** The hosts that are under another registrable domain than each of `owners`. */
async function foreignTo(owners: string[], hosts: string[]): Promise<string[]> {
  const others = [...new Set(hosts)].filter((host) => !owners.some((owner) => isSameOrBelow(host, owner)));
  if (others.length === 0) return [];
  const ownerOf = await loadOwnerOf();
  return others.filter((host) => !owners.some((owner) => ownerOf(host) === ownerOf(owner)));
}
