import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { checkoutsAround, isCheckoutRoot } from "../../io/checkout.ts";
import { IoFailure } from "../../io/failure.ts";
import { childrenOf, isFolder, type Listing, mayHold, statIfThere } from "../../io/files.ts";
import type { ArtifactSource } from "../format.ts";

/** What lies beside a SKILL.md. Paths start at the skill's folder. */
export interface SkillFiles {
  /** Undefined when the folder cannot be listed in full. */
  namesIn(folder: string): readonly string[] | undefined;
}

/** Where a SKILL.md lies. */
export interface SkillPlace {
  /** Absent when the publisher does not choose it. */
  folderName?: string;
  isInPlugin?: boolean;
  /** An index lists it. The skills installer is the only known reader of those, so what it skips is an error. */
  isListed?: boolean;
  files?: SkillFiles;
}

// The step before the file is a branch or a tag.
const AT_ROOT_ON_CODE_HOST = [
  /^raw\.githubusercontent\.com\/[^/]+\/[^/]+\/(?:refs\/(?:heads|tags)\/)?[^/]+\/[^/]+$/,
  /^github\.com\/[^/]+\/[^/]+\/raw\/(?:refs\/(?:heads|tags)\/)?[^/]+\/[^/]+$/,
  /\/-\/raw\/[^/]+\/[^/]+$/,
];

/** A file with another name, such as tides.md, is not laid out as a skill's folder. */
export function placeOf({ url, isInPlugin, listing }: ArtifactSource): SkillPlace {
  const [file, step] = url?.pathname.split("/").reverse() ?? [];
  if (!url || file.toLowerCase() !== "skill.md" || !step) return { isInPlugin };
  const folderName = percentDecoded(step);
  if (url.protocol !== "file:") {
    const isAtRoot = AT_ROOT_ON_CODE_HOST.some((pattern) => pattern.test(url.host + url.pathname));
    return { folderName: isAtRoot ? undefined : folderName, isInPlugin };
  }
  const folder = dirname(fileURLToPath(url));
  const isAtRoot = !isInPlugin && isRepositoryRoot(folder, listing);
  return { folderName: isAtRoot ? undefined : folderName, isInPlugin, files: filesOnDisk(folder, listing) };
}

export function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** A download or a container's copy has no .git. There, the working folder is the root, unless it is one of "skills". */
function isRepositoryRoot(folder: string, listing?: Listing): boolean {
  if (mayHold(listing, ".git") && isCheckoutRoot(folder)) return true;
  return folder === resolve(".") && !/[\\/]skills$/.test(dirname(folder)) && checkoutsAround(folder).length === 0;
}

/** Lists folders, because asking for a path would forgive a wrong case on macOS and Windows. */
function filesOnDisk(root: string, listing?: Listing): SkillFiles {
  const listings = new Map<string, string[] | undefined>();
  function list(folder: string): string[] | undefined {
    const children = (folder === root && listing?.children) || (isFolder(folder) ? childrenOf(folder) : []);
    if (children instanceof IoFailure) return undefined;
    const present = children.filter(({ name, isSymlink }) => !isSymlink || statIfThere(join(folder, name)));
    return present.map(({ name }) => name);
  }
  return {
    namesIn(folder) {
      if (!listings.has(folder)) listings.set(folder, list(join(root, folder)));
      return listings.get(folder);
    },
  };
}
