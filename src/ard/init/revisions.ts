import { formatBy, isMeantForKnownFormat } from "../../artifacts/known_formats.ts";
import { trustManifestsOf } from "../../artifacts/trust/coverage.ts";
import { isObject, type JsonObject, member, type Path } from "../../document/json/value.ts";
import { hex } from "../../io/digest.ts";
import type { Bytes } from "../../io/streams.ts";
import { quote } from "../../text/phrases.ts";
import { isSignedAt, type Listing, subjectOf } from "./catalogs.ts";
import type { JsonChange } from "./json_changes.ts";
import type { Fate } from "./plan.ts";
import type { Remark } from "./remark.ts";
import type { SiteArtifact } from "./site_artifacts.ts";

/** A term that an entry has, with the value that it needs. The path starts at the entry. */
interface Revision {
  path: Path;
  from: unknown;
  to: string;
}

/** A file's content as it will be. Undefined where that cannot be vouched for. */
export type ContentOf = (file: string) => Promise<Bytes | undefined>;

/** What brings one entry in line. Where a signature covers a part of that, nothing of the entry changes. */
export async function reviseEntry(
  listing: Listing,
  fate: Fate,
  contentOf: ContentOf,
  isPinned: boolean,
): Promise<{ changes: JsonChange[]; remarks: Remark[] }> {
  const { entry, path } = listing;
  const subject = subjectOf(entry);
  const held = (work: string) => ({
    changes: [],
    remarks: [{ kind: "signed" as const, subject, text: `${work} in ${listing.catalog.file}, and sign again` }],
  });
  if (fate.isGone) {
    const reason = `there is no ${fate.file}`;
    if (isPinned || isSignedAt(listing, "identifier")) return held(`${reason}; remove the entry`);
    return { changes: [{ path }], remarks: [{ kind: "removed", subject, text: reason }] };
  }
  const revisions = isObject(entry) ? await revisionsOf(entry, fate, contentOf) : [];
  if (revisions.some((each) => isPinned || isSignedAt(listing, ...each.path))) {
    return held(`write ${revisions.map(({ path, to }) => `${path.join(".")} ${JSON.stringify(to)}`).join(", ")}`);
  }
  return {
    changes: revisions.map((each) => ({ path: [...path, ...each.path], json: JSON.stringify(each.to) })),
    remarks: revisions.map(({ path, from, to }) => ({
      kind: "updated",
      subject,
      text: `${path.join(".")} ${quote(String(from))} becomes ${JSON.stringify(to)}`,
    })),
  };
}

/** Whether a signature vouches for the bytes of the entry's file. */
export function pinsContent(listing: Listing): boolean {
  return isObject(listing.entry) && digestsOf(listing.entry).some(({ path }) => isSignedAt(listing, ...path));
}

async function revisionsOf(entry: JsonObject, fate: Fate, contentOf: ContentOf): Promise<Revision[]> {
  const { identifier, url, artifact, file } = fate;
  const wanted = { identifier, url, type: artifact && typeFor(entry.type, artifact), version: artifact?.facts.version };
  const revisions: Revision[] = [];
  for (const [term, to] of Object.entries(wanted)) {
    if (!to || !["string", "number"].includes(typeof entry[term])) continue;
    revisions.push({ path: [term], from: entry[term], to });
    for (const { manifest, path } of trustManifestsOf(entry)) {
      if (member(manifest.subject, term) !== entry[term]) continue;
      revisions.push({ path: [...path, "subject", term], from: entry[term], to });
    }
  }
  for (const { path, digest } of digestsOf(entry)) {
    const bits = /^\s*sha(256|384|512):/i.exec(digest)?.[1];
    const bytes = bits && file && await contentOf(file);
    if (!bytes) continue;
    const to = `sha${bits}:${hex(new Uint8Array(await crypto.subtle.digest(`SHA-${bits}`, bytes)))}`;
    if (to !== digest.trim().toLowerCase()) revisions.push({ path, from: digest, to });
  }
  return revisions.filter(({ from, to }) => from !== to);
}

/** A type of the owner's own choice stays, and so does another spelling of the right one. */
function typeFor(written: unknown, { format, type }: SiteArtifact): string | undefined {
  if (typeof written !== "string" || format.types.some((each) => written.startsWith(each))) return undefined;
  if (isMeantForKnownFormat(written)) return type;
  const isMarkdownNoMore = written.startsWith("text/markdown") && !type.endsWith("+md");
  return isMarkdownNoMore && formatBy("writtenAs", written) ? type : undefined;
}

function digestsOf(entry: JsonObject): { path: Path; digest: string }[] {
  const inSubjects = trustManifestsOf(entry).map(({ manifest, path }) => ({
    path: [...path, "subject", "digest"],
    digest: member(manifest.subject, "digest"),
  }));
  return [{ path: ["digest"], digest: entry.digest }, ...inSubjects]
    .flatMap(({ path, digest }) => typeof digest === "string" ? [{ path, digest }] : []);
}
