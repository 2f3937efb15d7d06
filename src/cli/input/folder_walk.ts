import type { Observations } from "../../engine/result.ts";
import { IoFailure } from "../../io/failure.ts";
import { filesBelow, type FoundFile, inFolder, type Listing, mayHold, SKIPPED_FOLDERS } from "../../io/files.ts";
import { listed } from "../../text/phrases.ts";
import type { Invocation, Skipped } from "../usage/command.ts";
import { exclusionFilter } from "./exclusion.ts";
import { isOwnCopy } from "./own_copy.ts";

/**
 * The files below a folder that the user named, but for those that git ignores or the configuration excludes.
 * A skipped file is remembered only if its name passes `isCandidate`, since no other would have been checked.
 */
export async function filesToCheck(
  folder: string,
  invocation: Invocation,
  isCandidate: (name: string) => boolean,
): Promise<FoundFile[]> {
  const { GitIgnore } = await import("../../io/gitignore.ts");
  const { config } = invocation;
  const skipped: Skipped[] = [];
  invocation.skipped.set(folder, skipped);
  try {
    const excluded = await exclusionFilter(folder, invocation);
    const git = new GitIgnore(folder).sparing(".well-known").withFolderOpened();
    const filters = excluded ? [excluded, git] : [git];
    const here = inFolder(Deno.cwd(), "");
    const start = inFolder(folder, "").length;
    const isSkipped = (path: string, isFolder: boolean): boolean => {
      const by = filters.map((filter) => filter.ignoredBy(path.slice(start), isFolder)).find(Boolean);
      if (by && (isFolder ? !isOwnCopy(path) : isCandidate(path.slice(path.lastIndexOf("/") + 1)))) {
        skipped.push({ path: isFolder ? `${path}/` : path, by: by === config?.input.name ? by : by.replace(here, "") });
      }
      return by !== undefined;
    };
    const isEntered = (path: string, listing: Listing): boolean => {
      git.noteListing(path === folder ? "" : path.slice(start), listing);
      return path === folder || !(mayHold(listing, "action.yml") && isOwnCopy(path));
    };
    return [...filesBelow(folder, SKIPPED_FOLDERS, isSkipped, isEntered)];
  } catch (failure) {
    // Without its ignore files, nothing in the folder is known to be the user's own.
    if (failure instanceof IoFailure) return [{ path: folder, name: "", failure }];
    throw failure;
  }
}

/** A walked folder is itself a target only when nothing was found in it. What was skipped may be why. */
export function withSkipsExplained(observations: Observations, invocation: Invocation): Observations {
  const skipped = invocation.skipped.get(observations.target);
  if (!skipped?.length) return observations;
  const reasons = [...Map.groupBy(skipped, ({ by }) => by)].map(([by, group]) => `${by} skips ${pathsInWords(group)}`);
  const findings = observations.findings.map((finding) => ({
    ...finding,
    message: `${finding.message}, unless it was skipped: ${listed(reasons, "and", 3)}`,
    fix: "name a skipped file or folder, and it is checked all the same",
  }));
  return { ...observations, findings };
}

export function exclusionsInWords({ skipped, config }: Invocation): string[] {
  const excluded = [...skipped.values()].flat().filter(({ by }) => by === config?.input.name);
  return excluded.length > 0 ? [`exclude skips ${pathsInWords(excluded)}`] : [];
}

/** Files come first and hidden folders last, because a report may name only the first few. */
export function pathsGitIgnores({ skipped, config }: Invocation): string[] | undefined {
  const paths = [...skipped.values()].flat().filter(({ by }) => by !== config?.input.name).map(({ path }) => path);
  const rank = (path: string): number => /(^|\/)\.(?!well-known)[^/]*\/$/.test(path) ? 2 : Number(path.endsWith("/"));
  return paths.length > 0 ? [...new Set(paths)].sort((a, b) => rank(a) - rank(b)) : undefined;
}

function pathsInWords(skipped: Skipped[]): string {
  return listed(skipped.map(({ path }) => path), "and", 5);
}
