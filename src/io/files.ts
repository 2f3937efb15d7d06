import { LIMITS } from "../limits.ts";
import { IoFailure, systemReason } from "./failure.ts";
import { type Bytes, readLimited, tooLarge } from "./streams.ts";

export const STDIN = "-";
export const SKIPPED_FOLDERS = ["node_modules", ".git"];

const LAST_STEP = /[^/\\]*$/;
const MOST_LINKS = 40;

const pathsRead = new Set<string>();

/** Every path that the run has read, so that no output replaces one. */
export const PATHS_READ: ReadonlySet<string> = pathsRead;

export function noteRead(path: string): void {
  pathsRead.add(path);
}

/** Reads a file, a pipe, or standard input for "-". */
export async function readInput(path: string, limit: number = LIMITS.documentBytes): Promise<Bytes> {
  try {
    if (path === STDIN) {
      pathsRead.add(path);
      return await readLimited(Deno.stdin.readable, limit, "standard input");
    }
    const info = Deno.statSync(path);
    pathsRead.add(path);
    if (info.isDirectory) throw new IoFailure("unreadable", `${path} is a folder, not a file`);
    // Files such as those in /proc state no size.
    if (!info.isFile || info.size === 0) return await readLimited((await Deno.open(path)).readable, limit, path);
    if (info.size > limit) throw tooLarge(path, limit);
    return readWhole(path, info.size);
  } catch (error) {
    if (error instanceof IoFailure) throw error;
    if (error instanceof Deno.errors.NotFound) throw new IoFailure("missing", `${path} does not exist`);
    throw new IoFailure("unreadable", `cannot read ${path}: ${systemReason(error)}`);
  }
}

/** Straight into one buffer: Deno.readFileSync makes a second copy, which doubles the time for a large file. */
export function readWhole(path: string, size: number): Bytes {
  const bytes = new Uint8Array(size);
  const file = Deno.openSync(path);
  try {
    let filled = 0;
    for (let read; filled < size && (read = file.readSync(bytes.subarray(filled)));) filled += read;
    return bytes.subarray(0, filled);
  } finally {
    file.close();
  }
}

/** Undefined when the path cannot be examined; reading it then tells why. */
export function statIfThere(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.statSync(path);
  } catch {
    return undefined;
  }
}

/** For a file that the user did not name: a pipe or a device could keep its reader waiting for ever. */
export function specialFileFailure(path: string): IoFailure | undefined {
  const info = statIfThere(path);
  if (info && !info.isFile && !info.isDirectory) return new IoFailure("unreadable", `${path} is not a regular file`);
}

/** Reads a file that was found rather than named, and so must not be a pipe or a device. */
export function readFoundFile(path: string, limit?: number): Promise<Bytes> {
  const failure = specialFileFailure(path);
  return failure ? Promise.reject(failure) : readInput(path, limit);
}

export function isFolder(path: string): boolean {
  return statIfThere(path)?.isDirectory ?? false;
}

/** By its mode, which does not bind root but still says what the owner wants. */
export function isReadOnly({ mode }: Deno.FileInfo): boolean {
  return Boolean(mode) && (mode! & 0o200) === 0;
}

export function folderOf(path: string): string {
  return path.replace(LAST_STEP, "") || "./";
}

/** The file that writing to `path` replaces or creates, behind any links. */
export function destinationOf(path: string): string {
  for (let links = 0; links < MOST_LINKS; links++) {
    const next = linkTarget(path);
    if (next === undefined) break;
    path = /^([/\\]|[a-z]:[/\\])/i.test(next) ? next : folderOf(path) + next;
  }
  return path;
}

/** Undefined when `path` is no link. */
export function linkTarget(path: string): string | undefined {
  try {
    return Deno.readLinkSync(path);
  } catch {
    return undefined;
  }
}

/** The same for every name of one file, even of one yet to be made. A device, pipe or folder has none. */
export function fileIdentity(path: string): string | undefined {
  const info = statIfThere(path);
  if (info) return info.isFile ? identityOf(path, info) : undefined;
  const destination = destinationOf(path);
  const folder = statIfThere(folderOf(destination));
  return folder && `${identityOf(folderOf(destination), folder)}/${LAST_STEP.exec(destination)![0]}`;
}

function identityOf(path: string, { dev, ino }: Deno.FileInfo): string {
  // Some file systems number no files, and a rounded number would make two files one.
  return ino && Number.isSafeInteger(ino) ? `${dev}:${ino}` : Deno.realPathSync(path);
}

export function inFolder(folder: string, name: string): string {
  return folder === "." ? name : `${folder.replace(/[/\\]+$/, "")}/${name}`;
}

export interface FoundFile {
  path: string;
  name: string;
  /** Set when `path` is a folder that could not be listed. */
  failure?: IoFailure;
  /** The listing showed it to be no link, pipe or device. */
  isRegular?: boolean;
  /** Of the folder that holds it. */
  listing?: Listing;
}

/** What a walk saw in a folder. Asking it is much quicker than asking the system about a file that is not there. */
export interface Listing {
  children: readonly Deno.DirEntry[];
  /** Absent for the folder at which the walk began. */
  parent?: Listing;
}

/** False only when the folder surely lacks the lower-case `name`, even on a system that ignores case. */
export function mayHold(listing: Listing | undefined, name: string): boolean {
  return listing?.children.some((child) => child.name.toLowerCase() === name) ?? true;
}

export function childrenOf(folder: string): Deno.DirEntry[] | IoFailure {
  try {
    return [...Deno.readDirSync(folder)].sort((a, b) => a.name < b.name ? -1 : 1);
  } catch (error) {
    return new IoFailure("unreadable", `cannot list ${folder}: ${systemReason(error)}`);
  }
}

/**
 * Everything below `folder` that is not a folder, sorted. Skipped folders and links to folders are not entered, nor is
 * a folder whose listing `isEntered` refuses.
 */
export function filesBelow(
  folder: string,
  skippedFolders: readonly string[],
  isSkipped?: (path: string, isFolder: boolean) => boolean,
  isEntered?: (folder: string, listing: Listing) => boolean,
): Generator<FoundFile> {
  function* walk(here: string, parent?: Listing): Generator<FoundFile> {
    const children = childrenOf(here);
    if (children instanceof IoFailure) return yield { path: here, name: "", failure: children };
    const listing = { children, parent };
    if (isEntered?.(here, listing) === false) return;
    for (const { name, isDirectory, isFile } of children) {
      const path = inFolder(here, name);
      if ((isDirectory && skippedFolders.includes(name)) || isSkipped?.(path, isDirectory)) continue;
      if (isDirectory) yield* walk(path, listing);
      else yield { path, name, isRegular: isFile, listing };
    }
  }
  return walk(folder);
}
