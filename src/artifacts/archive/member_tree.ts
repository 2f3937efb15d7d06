import { isAbsolute, pathOf, stepsOf, wrapperOf } from "./layout.ts";
import type { Member } from "./member.ts";

const MOST_STEPS = 256;
// Of a path beyond the limits. No system takes a longer one.
const LONGEST_READ = 65_536;

export type Destination = { path: string } | "outside" | "endless";

/** The folder that unpacking would give. Its root is the wrapper folder, where there is one. */
export class MemberTree {
  readonly wrapper?: string;
  /** By path from the root. Of repeated members, the last stands. */
  readonly members = new Map<string, Member>();
  /** By path, the members that a later one replaces. Some installers take the first. */
  readonly replaced = new Map<string, Member[]>();
  #namesByFolder?: Map<string, string[]>;

  /** `beyondLimits` are left out, but have a say in whether there is a wrapper. */
  constructor(members: Member[], beyondLimits: Member[]) {
    this.wrapper = wrapperOf([...members, ...beyondLimits].map(({ name }) => pathOf(name.slice(0, LONGEST_READ))));
    for (const member of members) {
      const path = this.pathFromRoot(member.name);
      if (!path) continue;
      const earlier = this.members.get(path);
      if (earlier && !this.replaced.has(path)) this.replaced.set(path, []);
      if (earlier) this.replaced.get(path)!.push(earlier);
      this.members.set(path, member);
    }
  }

  /** Undefined for what lies beside the wrapper folder. */
  pathFromRoot(name: string): string | undefined {
    const steps = stepsOf(name);
    return this.wrapper === undefined || steps.shift() === this.wrapper ? steps.join("/") : undefined;
  }

  /** The file that opening the path would give. */
  fileAt(path: string): Member | undefined {
    const destination = this.#walk(stepsOf(path));
    const member = typeof destination === "string" ? undefined : this.members.get(destination.path);
    return member?.kind === "file" ? member : undefined;
  }

  /** What listing the folder would give. */
  namesIn(folder: string): string[] {
    const destination = this.#walk(stepsOf(folder));
    this.#namesByFolder ??= namesByFolder(this.members.keys());
    return typeof destination === "string" ? [] : this.#namesByFolder.get(destination.path) ?? [];
  }

  destinationOf(link: Member): Destination {
    const steps = this.#stepsToTarget(link);
    return steps ? this.#walk(steps) : "outside";
  }

  /** For a link that is beyond the limits: whether its own steps leave the root, with no other link followed. */
  plainlyLeaves({ name, kind, target = "" }: Member): boolean {
    const steps = this.#stepsToTarget({ name, kind, target: target.slice(0, LONGEST_READ) });
    let depth = 0;
    return !steps || steps.some((step) => (depth += step === ".." ? -1 : 1) < 0);
  }

  /** A symbolic link starts from its own folder, and a hard link from the top of the archive. */
  #stepsToTarget({ name, kind, target = "" }: Member): string[] | undefined {
    const start = this.pathFromRoot(kind === "hardlink" ? target : name);
    if (start === undefined || isAbsolute(target)) return undefined;
    return kind === "hardlink" ? stepsOf(start) : [...stepsOf(start).slice(0, -1), ...stepsOf(target)];
  }

  /** Follows links on the way, as a file system does: ".." after a link climbs from its target. */
  #walk(steps: string[]): Destination {
    const ahead = steps.toReversed();
    let here: string[] = [];
    for (let taken = 0; ahead.length > 0; taken++) {
      if (taken + ahead.length > MOST_STEPS) return "endless";
      const step = ahead.pop()!;
      if (step === "..") {
        if (here.pop() === undefined) return "outside";
        continue;
      }
      here.push(step);
      const member = this.members.get(here.join("/"));
      if (!member || !isLink(member)) continue;
      const detour = this.#stepsToTarget(member);
      if (!detour) return "outside";
      ahead.push(...detour.reverse());
      here = [];
    }
    return { path: here.join("/") };
  }
}

/** A folder need not be a member itself. */
function namesByFolder(paths: Iterable<string>): Map<string, string[]> {
  const names = new Map<string, string[]>();
  const listed = new Set<string>();
  for (let path of paths) {
    while (path !== "" && !listed.has(path)) {
      listed.add(path);
      const slash = path.lastIndexOf("/");
      const folder = path.slice(0, Math.max(slash, 0));
      if (!names.has(folder)) names.set(folder, []);
      names.get(folder)!.push(path.slice(slash + 1));
      path = folder;
    }
  }
  return names;
}

export function isLink({ kind }: Member): boolean {
  return kind === "symlink" || kind === "hardlink";
}
