import type { SiteFolder } from "../../io/site_folder.ts";
import type { Remark } from "./remark.ts";
import { plannedArtifact, type SiteArtifact } from "./site_artifacts.ts";
import type { Write } from "./site_writes.ts";

/** The folder as it will be once its skill index is true, and what it takes to get there. */
export interface IndexedFolder {
  artifacts: SiteArtifact[];
  /** The archives that are made for the index. */
  packed: SiteArtifact[];
  remarks: Remark[];
  writes: Write[];
  removals: string[];
}

export interface IndexSettings {
  isAsked: boolean;
  updates: boolean;
  formerBase?: URL;
  isExcluded(path: string, isFolder: boolean): boolean;
  /** Files whose bytes a signature vouches for. */
  pinned: ReadonlySet<string | undefined>;
  listedFiles: ReadonlySet<string | undefined>;
}

export async function withSkillsIndex(
  site: SiteFolder,
  found: { artifacts: SiteArtifact[]; remarks: Remark[] },
  { isAsked, updates, isExcluded, formerBase, pinned, listedFiles }: IndexSettings,
): Promise<IndexedFolder> {
  const { hasSkillsIndex, isPackedArchive, planSkillsIndex } = await import("./skills_index/plan_index.ts");
  const packed = found.artifacts.filter(({ file }) => isPackedArchive(file));
  const own = found.artifacts.filter(({ file }) => !isPackedArchive(file));
  const asItIs = { artifacts: own, packed, remarks: found.remarks, writes: [], removals: [] };
  if (!isAsked && !(updates && hasSkillsIndex(site))) return asItIs;

  const { writes, removals, remarks, indexes } = await planSkillsIndex(site, found, {
    isExcluded,
    isAsked,
    formerBase,
  });
  const signed = writes.find(({ path }) => pinned.has(path));
  if (signed) {
    const text = "it is out of date, but a signature covers its digest; take that off, run --update, and sign again";
    return { ...asItIs, remarks: [...found.remarks, { kind: "signed", subject: signed.path, text }] };
  }
  // What was found in an index no longer holds once a missing archive is packed again, though its bytes stay.
  const renewed = writes.length > 0 ? [...writes.filter(({ path }) => isPackedArchive(path)), ...indexes] : [];
  const replaced = new Set([...renewed.map(({ path }) => path), ...removals]);
  const listsPacked = [...listedFiles].some((file) => file && isPackedArchive(file));
  const artifacts = own.filter(({ file }) => !replaced.has(file));
  const currentPacked = packed.filter(({ file }) => !replaced.has(file));
  for (const { path, bytes } of renewed) {
    if (!isPackedArchive(path)) artifacts.push(...await plannedArtifact(site, path, bytes));
    else if (listsPacked) currentPacked.push(...await plannedArtifact(site, path, bytes));
  }
  const stillTrue = found.remarks.filter(({ subject }) => !replaced.has(subject));
  return { artifacts, packed: currentPacked, remarks: [...stillTrue, ...remarks], writes, removals };
}
