import { formatBy } from "../../artifacts/known_formats.ts";
import { member } from "../../document/json/value.ts";
import { identifierOf, type Listing } from "./catalogs.ts";
import { describesSameResource, lettersOf } from "./moved_entries.ts";
import type { SiteArtifact } from "./site_artifacts.ts";

/** What an entry or a file says about the resource that it stands for. */
interface Traits {
  kind?: string;
  names: string[];
  digest?: unknown;
  version?: unknown;
  description?: unknown;
  /** The last two steps of its path. */
  place: string;
}

/** The surest comes first. A weak one counts only where it fits one entry and one file. */
const SIGNS: { keysOf: (traits: Traits) => unknown[]; isWeak?: boolean }[] = [
  { keysOf: ({ digest }) => [digest] },
  { keysOf: ({ names, place }) => names.map((name) => `${name} ${place}`) },
  { keysOf: ({ names, version }) => version ? names.map((name) => `${name} ${version}`) : [] },
  { keysOf: ({ names }) => names },
  { keysOf: ({ description }) => [lettersOf(description)], isWeak: true },
  { keysOf: ({ place }) => [place], isWeak: true },
];

/** Pairs entries that have lost their file, given with its path, with files that have no entry. */
export function pairMovedFiles(
  lost: ReadonlyMap<Listing, string>,
  unlisted: SiteArtifact[],
): Map<Listing, SiteArtifact> {
  const pairs = new Map<Listing, SiteArtifact>();
  if (lost.size === 0) return pairs;
  const entries = new Map([...lost].map(([listing, file]) => [listing, traitsOfEntry(listing.entry, file)]));
  const files = new Map(unlisted.map((artifact) => [artifact, traitsOfFile(artifact)]));
  for (const { keysOf, isWeak } of SIGNS) {
    const filesByKey = byKey(files, keysOf);
    for (const [key, listings] of byKey(entries, keysOf)) {
      const fitting = filesByKey.get(key)?.filter((artifact) => files.has(artifact)) ?? [];
      if (isWeak && (fitting.length > 1 || listings.length > 1)) continue;
      for (const [index, listing] of listings.filter((each) => entries.has(each)).slice(0, fitting.length).entries()) {
        pairs.set(listing, fitting[index]);
        entries.delete(listing);
        files.delete(fitting[index]);
      }
    }
  }
  return pairs;
}

/** Pairs entries on another host with files at any path. A like path alone may be that of anyone's card. */
export function pairAcrossHosts(listings: Listing[], unlisted: SiteArtifact[]): [Listing, SiteArtifact][] {
  const addresses = new Map(listings.map((listing) => [listing, String(member(listing.entry, "url"))]));
  return [...pairMovedFiles(addresses, unlisted)].filter(([{ entry }, file]) => describesSameResource(entry, file));
}

/** Whether an entry has the name of a file's resource. */
export function isNamedAfter(entry: unknown, artifact: SiteArtifact): boolean {
  const { names } = traitsOfFile(artifact);
  return traitsOfEntry(entry, "").names.some((name) => names.includes(name));
}

/** Pairs entries whose path now holds a resource of another name with the files that their own resources moved to. */
export function pairDisplacedFiles(
  displaced: ReadonlyMap<Listing, SiteArtifact>,
  unlisted: SiteArtifact[],
): [Listing, SiteArtifact][] {
  const paths = new Map([...displaced.keys()].map((listing) => [listing, ""]));
  return [...pairMovedFiles(paths, [...new Set([...displaced.values(), ...unlisted])])].filter(([listing, file]) => {
    const isDescribed = ({ facts }: SiteArtifact) => facts.description === member(listing.entry, "description");
    return isNamedAfter(listing.entry, file) && (isDescribed(file) || !isDescribed(displaced.get(listing)!));
  });
}

function byKey<Item>(items: Map<Item, Traits>, keysOf: (traits: Traits) => unknown[]): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const [item, traits] of items) {
    for (const key of new Set(keysOf(traits).filter(Boolean).map((each) => `${traits.kind} ${each}`))) {
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key)!.push(item);
    }
  }
  return groups;
}

function traitsOfEntry(entry: unknown, file: string): Traits {
  const nameInPath = file.replace(/\/(skill\.md|agent-card\.json|server-card\.json)$/i, "").replace(/^.*\/|\..*$/g, "");
  return {
    kind: formatBy("writtenAs", String(member(entry, "type")))?.word,
    names: [identifierOf(entry).split(":").at(-1), member(entry, "displayName"), nameInPath].map(lettersOf)
      .filter(Boolean),
    digest: member(entry, "digest"),
    version: member(entry, "version"),
    description: member(entry, "description"),
    place: placeOf(file),
  };
}

function traitsOfFile({ facts, format, digest, file }: SiteArtifact): Traits {
  const names = [facts.name?.split("/").at(-1), facts.title].map(lettersOf).filter(Boolean);
  return {
    kind: format.word,
    names,
    digest,
    version: facts.version,
    description: facts.description,
    place: placeOf(file),
  };
}

function placeOf(file: string): string {
  return file.split("/").slice(-2).join("/");
}
