import { MOST_SKILLS_READ } from "../../../artifacts/skills/skill_index.ts";
import { digestOf } from "../../../io/digest.ts";
import { attempt, IoFailure } from "../../../io/failure.ts";
import { childrenOf, inFolder, linkTarget, readFoundFile, statIfThere } from "../../../io/files.ts";
import type { SiteFolder } from "../../../io/site_folder.ts";
import { number } from "../../../text/phrases.ts";
import type { Remark } from "../remark.ts";
import { type Found, IndexPlanner, type SkillsIndexPlan } from "./index_planner.ts";
import { archiveEndingOf, indexFileOf, indexFolderOf, isPackedArchive } from "./places.ts";
import type { Exclusion } from "./skill_folder.ts";
import { changedIndex, readIndex } from "./stored_index.ts";

export { hasSkillsIndex, isPackedArchive } from "./places.ts";

export interface SkillsIndexOptions {
  isExcluded?: Exclusion;
  /** The owner asked for the index, so that one which cannot be written is a fault. */
  isAsked?: boolean;
  /** The site's address before it moved. */
  formerBase?: URL;
}

/** Works out what makes the site's skill index true. It writes nothing. */
export async function planSkillsIndex(
  site: SiteFolder,
  found: Found,
  { isExcluded = () => false, isAsked = false, formerBase }: SkillsIndexOptions = {},
): Promise<SkillsIndexPlan> {
  const path = indexFileOf(site);
  const made = await packedArchivesOf(site);
  const plan: SkillsIndexPlan = { writes: [], removals: [], remarks: [], covered: new Set(), made, indexes: [] };
  const say = (kind: Remark["kind"], text: string, isFault?: boolean): SkillsIndexPlan => {
    plan.remarks.push({ kind, subject: path, text, isFault });
    return plan;
  };
  const places = [inFolder(site.path, ".well-known"), indexFolderOf(site), path];
  const link = places.find((place) => linkTarget(place) && !(statIfThere(place) && site.contains(place)));
  if (link) return say("skipped", `${link} is a link that leaves the folder, so nothing was written there`, isAsked);
  const stored = await attempt(readIndex(path));
  if (stored instanceof IoFailure) return say("broken", stored.message);
  if (!stored.isCurrentVersion) {
    const advice = 'move it away and run "init --skills-index" for a new one';
    return say("to do", `its "$schema" is not that of version 0.2.0, so it was left as it is; ${advice}`, isAsked);
  }

  const planner = new IndexPlanner(site, found, stored, isExcluded, plan);
  const changes = await planner.changes(formerBase);
  const hasChanges = changes.changed.size > 0 || changes.added.length > 0;
  const bytes = hasChanges ? changedIndex(stored, changes) : stored.bytes;
  if (!bytes) return say("skipped", "the folder has no skill that it could list", isAsked);
  if (hasChanges) plan.writes.push({ path, bytes, before: stored.bytes });
  plan.indexes.push({ path, bytes });

  plan.removals = [...made].filter((file) => !plan.covered.has(file));
  for (const subject of plan.removals) {
    plan.remarks.push({ kind: "removed", subject, text: "the skill index no longer lists this archive" });
  }
  if (stored.skills.length + changes.added.length > MOST_SKILLS_READ) {
    say("to do", `only its first ${number(MOST_SKILLS_READ)} skills can be checked; spread them over several sites`);
  }
  const older = inFolder(site.path, ".well-known/skills/index.json");
  if (!stored.bytes && statIfThere(older)) {
    say("to do", `the skills installer reads it in place of ${older}; add any skill that only that one lists`);
  }
  return plan;
}

/** A file counts as ours only while its name fits its content, so that nobody's own work is ever removed. */
async function packedArchivesOf(site: SiteFolder): Promise<Set<string>> {
  const children = childrenOf(indexFolderOf(site));
  const archives = new Set<string>();
  for (const { name, isFile } of children instanceof IoFailure ? [] : children) {
    const file = inFolder(indexFolderOf(site), name);
    if (!isFile || !isPackedArchive(file)) continue;
    const bytes = await attempt(readFoundFile(file));
    if (!(bytes instanceof IoFailure) && file.endsWith(archiveEndingOf(await digestOf(bytes)))) archives.add(file);
  }
  return archives;
}
