import { type Zippable, zipSync } from "fflate";
import type { Bytes } from "../../../io/streams.ts";
import type { SkillMember } from "./skill_folder.ts";

const UNIX = 3;

/**
 * The same files give the same bytes. It is a zip because the installer misreads long paths in a tar, and because stock
 * servers know its content type.
 */
export function zipSkill(members: Map<string, SkillMember>): Bytes {
  // A zip stores the local time, so this must be the same local time in every zone.
  const mtime = new Date(2000, 0, 15, 12);
  const files: Zippable = {};
  for (const [path, { bytes, isExecutable }] of [...members].sort(([a], [b]) => a < b ? -1 : 1)) {
    files[path] = [bytes, { mtime, os: UNIX, attrs: (isExecutable ? 0o100755 : 0o100644) * 0x10000 }];
  }
  return zipSync(files) as Bytes;
}
