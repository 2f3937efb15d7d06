import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { isFolder, linkTarget, statIfThere } from "../../../io/files.ts";
import { GitIgnore } from "../../../io/gitignore.ts";
import { quote } from "../../../text/phrases.ts";
import type { Agent, Generation } from "../agent/agent.ts";
import { Refusal } from "../agent/refusal.ts";
import { LOCK_FILE } from "../agent/source.ts";
import { isWithin, type Mount, mountAt } from "../agentfile/declarations.ts";
import { PACKAGED_FOLDERS, packagedRoots } from "../agentfile/packaged_paths.ts";
import { POLICY_FILE } from "../policy/policy.ts";
import { hardLinkInto } from "./hard_links.ts";

/** What a writable mount may not change on this machine: what defines the run, its audit, and the read-only mounts. */

const MOST_LINKS = 40;

function writesThrough(mount: Mount): mount is Mount & { source: string } {
  return mount.isWritable && !mount.isCopy && mount.source !== undefined;
}

/** Sources cannot be covered with read-only mounts, because a file that is not there yet would count as well. */
export function refuseWritableSources({ generations: [own] }: Agent, mounts: readonly Mount[]): void {
  for (const { path, source } of mounts.filter(writesThrough)) {
    const exposed = sourceExposedBy(source, own);
    if (!exposed) continue;
    throw new Refusal(
      `mount-unavailable: the agent could change its own ${exposed} through the writable mount ${quote(path)}; ` +
        "mount a folder that holds none of its sources, or use the mode ro or copy",
    );
  }
}

function sourceExposedBy(
  writable: string,
  { source: { folder, agentfile }, directives }: Generation,
): string | undefined {
  if (folder === undefined) return undefined;
  const home = Deno.realPathSync(folder);
  const isExposed = (path: string): boolean => placesOnTheWayTo(path).some((place) => isWithin(place, writable));
  if (isExposed(agentfile.name)) return "Agentfile";
  const roots = [...PACKAGED_FOLDERS, ...packagedRoots(folder, directives)];
  const file = [POLICY_FILE, LOCK_FILE, ".gitignore", ".git/info/exclude", ...roots]
    .find((path) => isExposed(join(home, path)));
  if (file) return file;
  const root = roots.find((path) => isWithin(writable, join(home, path)));
  return root && !new GitIgnore(folder).ignoredBy(relative(home, writable), isFolder(writable)) ? root : undefined;
}

/** Each link that a path leads through, and then its end, which need not exist. */
function placesOnTheWayTo(path: string): string[] {
  const links: string[] = [];
  const steps = (isAbsolute(path) ? path : `${Deno.cwd()}${sep}${path}`).split(sep);
  let place: string = sep;
  while (steps.length > 0 && links.length < MOST_LINKS) {
    place = join(place, steps.shift()!);
    const target = linkTarget(place);
    if (target === undefined) continue;
    links.push(place);
    steps.unshift(...target.split(sep));
    place = target.startsWith(sep) ? sep : dirname(place);
  }
  return [...links, place];
}

/** A record is appended by path, so a link on the way to the file matters as much as the file. */
export function refuseWritableAudit(auditFile: string | undefined, mounts: readonly Mount[]): void {
  const places = auditFile === undefined ? [] : placesOnTheWayTo(auditFile);
  const mount = mounts.filter(writesThrough).find(({ source }) => places.some((place) => isWithin(place, source)));
  if (!mount) return;
  throw new Refusal(
    `audit-unavailable: the agent could rewrite ${auditFile} through the mount ${quote(mount.path)}`,
  );
}

/** A cover guards one name of a file, and a write through any other name changes the file as well. */
export function refuseHardLinks(
  { generations: [{ source: { folder, agentfile }, directives }] }: Agent,
  guarded: readonly string[],
  mounts: readonly Mount[],
): void {
  const writable = mounts.filter(writesThrough).map(({ source }) => source);
  if (writable.length === 0) return;
  const sources = folder === undefined ? [] : [
    agentfile.name,
    ...[POLICY_FILE, LOCK_FILE, ...PACKAGED_FOLDERS, ...packagedRoots(folder, directives)]
      .map((path) => join(folder, path)),
  ];
  const link = hardLinkInto([...guarded, ...sources].map((path) => placesOnTheWayTo(path).at(-1)!), writable);
  if (!link) return;
  throw new Refusal(
    `mount-unavailable: ${link}, so the agent could change that file through a writable mount; ` +
      "replace the link with a copy, or use the mode ro or copy",
  );
}

/** The paths that decide which packages an agent is read from. The rest of a layout is checked by digest. */
export function packagePathsOf({ generations }: Agent): string[] {
  return generations.flatMap(({ source: { layout } }) =>
    layout === undefined ? [] : [layout, join(layout, "index.json")]
  );
}

/** The real path of a definition. It refuses a mount that could change the definition despite a cover. */
function coverablePlaceOf(definition: string, mounts: readonly Mount[]): string {
  const places = placesOnTheWayTo(definition);
  const end = places.at(-1)!;
  // No mount can hold a link in place, or keep a name free.
  const uncoverable = statIfThere(end) ? places.slice(0, -1) : places;
  for (const { path, source } of mounts.filter(writesThrough)) {
    if (!isWithin(source, end) && !uncoverable.some((place) => isWithin(place, source))) continue;
    throw new Refusal(
      `mount-unavailable: the agent could change or replace ${definition} through the writable mount ${quote(path)}; ` +
        "mount another folder, or use the mode ro or copy",
    );
  }
  return end;
}

/** Adds a read-only mount wherever a writable one shows a read-only mount's folder or one of the definitions. */
export function withReadOnlyCovers(definitions: readonly string[], mounts: readonly Mount[]): Mount[] {
  const guarded = new Set([
    ...definitions.map((path) => coverablePlaceOf(path, mounts)).filter(statIfThere),
    ...mounts.flatMap(({ source, isWritable }) => isWritable ? [] : source ?? []),
  ]);
  const covers = mounts.filter(writesThrough).flatMap((mount) => {
    const shown = [...guarded].filter((source) => isWithin(source, mount.source));
    const outermost = shown.filter((source) => !shown.some((other) => other !== source && isWithin(source, other)));
    return outermost.flatMap((source) => {
      if (source === mount.source) {
        throw new Refusal(
          `mount-unavailable: ${source} must stay read-only, so the writable mount ${
            quote(mount.path)
          } needs another folder`,
        );
      }
      const path = join(mount.path, relative(mount.source, source));
      return mountAt(mounts, path) === mount ? { path, source, isWritable: false } : [];
    });
  });
  return [...mounts, ...covers].sort((a, b) => a.path.length - b.path.length);
}
