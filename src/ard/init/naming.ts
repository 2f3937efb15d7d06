import { member } from "../../document/json/value.ts";
import { digestOf } from "../../io/digest.ts";
import { isLoopbackHost, parseUrl } from "../../io/http/url.ts";
import { utf8 } from "../../io/streams.ts";
import { PREFIX, publisherOf } from "../model/identifier.ts";
import { domainProblem } from "../model/publisher_domain.ts";
import { isPublicSuffix, isSharedHost } from "../model/shared_hosts.ts";
import type { SiteArtifact } from "./site_artifacts.ts";

export const LOCAL_PUBLISHER = "agent.localhost";
const LONGEST_SLUG = 64;

/** The publisher that the owner's entries for this site already have, or else the site's host. */
export async function choosePublisher(base: URL, ownEntries: unknown[]): Promise<string | { problem: string }> {
  for (const publisher of new Set(ownEntries.map((entry) => publisherOf(String(member(entry, "identifier")))))) {
    if (!publisher || publisher === LOCAL_PUBLISHER || domainProblem(publisher)) continue;
    if (!await isShared(publisher.toLowerCase())) return publisher.toLowerCase();
  }
  const host = base.hostname.replace(/\.$/, "");
  if (isLoopbackHost(host)) return LOCAL_PUBLISHER;
  if (/[^a-z0-9.-]/.test(host)) return { problem: "is not a domain name of letters, digits and hyphens" };
  const problem = domainProblem(host) ?? (await isShared(host) ? "is shared by many owners" : undefined);
  if (problem) return { problem };
  const bare = host.replace(/^www\./, "");
  return domainProblem(bare) || await isShared(bare) ? host : bare;
}

/** Whether an entry has the publisher or the address of a local trial. */
export function isFromTrial(entry: unknown): boolean {
  return publisherOf(String(member(entry, "identifier"))) === LOCAL_PUBLISHER ||
    isLoopbackHost(parseUrl(String(member(entry, "url")))?.hostname ?? "");
}

async function isShared(host: string): Promise<boolean> {
  return isSharedHost(host) || await isPublicSuffix(host);
}

/** Identifiers for an artifact that both grammars accept, the best first. The last is made unique by its path. */
export async function identifiersFor(artifact: SiteArtifact, publisher: string, base: URL): Promise<string[]> {
  const kind = artifact.format.word;
  const stated = artifact.facts.name ?? kind;
  // An MCP server's name starts with its reversed domain.
  const name = await slugOf(kind === "mcp" ? stated.replace(/^[^/]*\//, "") : stated, kind);
  // Sites under several paths of one host have one publisher.
  const namespace = base.pathname === "/" ? "" : `${await slugOf(base.pathname, "site")}:`;
  const start = `${PREFIX}${publisher}:${namespace}${name}`;
  return [start, `${start}-${kind}`, `${start}-${await shortHash(artifact.url.pathname)}`];
}

/** Where letters are lost, a hash keeps different names apart. */
async function slugOf(name: string, fallback: string): Promise<string> {
  const plain = name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const slug = plain.replace(/[^a-z0-9]+/g, "-").slice(0, LONGEST_SLUG).replace(/^-|-$/g, "");
  const isWhole = slug !== "" && plain.length <= LONGEST_SLUG && !/(?![a-z])\p{L}/u.test(plain);
  return isWhole ? slug : `${slug || fallback}-${await shortHash(name.normalize())}`;
}

async function shortHash(text: string): Promise<string> {
  return (await digestOf(utf8(text))).slice(-8);
}
