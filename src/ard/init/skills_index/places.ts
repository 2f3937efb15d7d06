import { inFolder, statIfThere } from "../../../io/files.ts";
import type { SiteFolder } from "../../../io/site_folder.ts";

const INDEX_FOLDER = ".well-known/agent-skills";
const PACKED_ARCHIVE = /(^|\/)\.well-known\/agent-skills\/[^/]+\.packed-[0-9a-f]{16}\.zip$/;

export function indexFolderOf(site: SiteFolder): string {
  return inFolder(site.path, INDEX_FOLDER);
}

export function indexFileOf(site: SiteFolder): string {
  return `${indexFolderOf(site)}/index.json`;
}

export function hasSkillsIndex(site: SiteFolder): boolean {
  return statIfThere(indexFileOf(site)) !== undefined;
}

/** With the digest in its name, a new archive never replaces the one that the index still points to. */
export function archiveFileOf(site: SiteFolder, name: string, digest: string): string {
  return `${indexFolderOf(site)}/${name}${archiveEndingOf(digest)}`;
}

export function archiveEndingOf(digest: string): string {
  return `.packed-${digest.replace("sha256:", "").slice(0, 16)}.zip`;
}

/** Whether a path is named like an archive that init packs. */
export function isPackedArchive(path: string): boolean {
  return PACKED_ARCHIVE.test(path);
}
