import { member } from "../../document/json/value.ts";
import { isHttp, parseUrl } from "../../io/http/url.ts";
import type { SiteFolder } from "../../io/site_folder.ts";
import type { SiteArtifact } from "./site_artifacts.ts";

const MOST_BASE_STEPS = 8;

/**
 * The artifact that an entry meant while the site had another address. It has the same path within the site, and the
 * same name or description: the path alone, such as /.well-known/agent-card.json, may be that of anyone's card.
 */
export function movedArtifactOf(
  site: SiteFolder,
  entry: unknown,
  artifactAt: ReadonlyMap<string | undefined, SiteArtifact>,
): SiteArtifact | undefined {
  const url = parseUrl(String(member(entry, "url")).trim(), site.base);
  if (!url || !isHttp(url)) return undefined;
  const steps = url.pathname.split("/").filter(Boolean);
  // Any number of the first steps may have been the old site's own path.
  return steps.slice(0, MOST_BASE_STEPS + 1)
    .map((_, start) => artifactAt.get(site.fileAt(new URL(`./${steps.slice(start).join("/")}`, site.base))))
    .find((artifact) => artifact && describesSameResource(entry, artifact));
}

/** The site's address when the entry for a moved artifact was written. */
export function formerBaseOf(site: SiteFolder, entry: unknown, { url }: SiteArtifact): URL {
  const depth = url.pathname.slice(site.base.pathname.length).split("/").length - 1;
  return new URL(`./${"../".repeat(depth)}`, parseUrl(String(member(entry, "url")).trim(), site.base));
}

export function describesSameResource(entry: unknown, { facts }: SiteArtifact): boolean {
  const written = [
    String(member(entry, "identifier")).split(":").at(-1),
    member(entry, "displayName"),
    member(entry, "description"),
  ].map(lettersOf).filter(Boolean);
  // An MCP server's name starts with its reversed domain, which may have changed too.
  const stated = [facts.name?.split("/").at(-1), facts.title, facts.description].map(lettersOf);
  // An index states nothing of itself, and its entry is named after its skills.
  if (facts.listedAddresses) stated.push("skills");
  return written.some((text) => stated.includes(text));
}

export function lettersOf(text: unknown): string {
  return typeof text === "string" ? text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "") : "";
}
