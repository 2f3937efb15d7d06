import ignore, { type Ignore } from "ignore";
import { basename, dirname, join, resolve, sep } from "node:path";
import { number } from "../text/phrases.ts";
import { foldersUpFrom, gitFolderOf, isCheckoutRoot } from "./checkout.ts";
import { IoFailure, systemReason } from "./failure.ts";
import { childrenOf, type Listing, mayHold, noteRead, SKIPPED_FOLDERS, statIfThere } from "./files.ts";
import { lossyText, tooLarge, utf8 } from "./streams.ts";

const MOST_BYTES = 1024 * 1024;
// The library makes each line a regular expression, which the engine refuses when it is huge.
const LONGEST_PATTERN = 4096;
// Stands for any file at all: only a pattern that takes every name matches it.
const ANY_NAME = "\u{10FFFF}".repeat(20);
// What keeps a folder in a repository when all else in it is ignored.
const PLACEHOLDERS = [".gitignore", ".gitkeep", ".keep", ...SKIPPED_FOLDERS];

/** Git's `?` and `[…]` take one byte. Each byte past ASCII becomes a private-use character, which is never a space. */
function bytewise(text: string): string {
  return text.replace(
    /\P{ASCII}+/gu,
    (run) => Array.from(utf8(run), (byte) => String.fromCharCode(0xe000 + byte)).join(""),
  );
}

/** One ignore file. Its lines are relative to `folder`. */
class Patterns {
  readonly #matchersByDepth: Ignore[] = [];

  constructor(readonly file: string, readonly folder: string, private readonly lines: string[]) {}

  /** `path` is absolute, and below the folder. */
  test(path: string, isFolder: boolean): { ignored: boolean; unignored: boolean } {
    const below = path.slice(this.folder.length + (this.folder.endsWith(sep) ? 0 : 1));
    const written = bytewise(sep === "/" ? below : below.replaceAll(sep, "/")) + (isFolder ? "/" : "");
    const verdict = this.#matcherBelow(0).test(written);
    // The library also judges the folders above by this one file, but they are settled already.
    return verdict.ignored ? this.#matcherBelow(below.split(sep).length - 1).test(written) : verdict;
  }

  /** It ignores no folder down to `depth`. Case counts on every system, so that one tree gives one answer. */
  #matcherBelow(depth: number): Ignore {
    return this.#matchersByDepth[depth] ??= ignore({ ignorecase: false, allowRelativePaths: true })
      .add(this.lines.map(bytewise)).add(Array.from({ length: depth }, (_, at) => `!/${"*/".repeat(at + 1)}`));
  }

  /** Without the lines that ignore everything in `folder`. */
  opening(folder: string): Patterns {
    return this.#keeping((line) => !this.#coversAll(line, folder));
  }

  /** Without the lines, such as `.*`, that could take the folder at `path` only by chance. */
  aimedAt(path: string): Patterns {
    const name = basename(path).replace(/^\./, "");
    return this.#keeping((line) => line.startsWith("!") || line.includes(name) || this.#coversAll(line, dirname(path)));
  }

  #keeping(isKept: (line: string) => boolean): Patterns {
    return new Patterns(this.file, this.folder, this.lines.filter(isKept));
  }

  #coversAll(line: string, folder: string): boolean {
    return new Patterns(this.file, this.folder, [line]).test(join(folder, ANY_NAME), false).ignored;
  }
}

/** What git ignores below one folder. The folder itself was asked for by name, and so is never ignored. */
export class GitIgnore {
  readonly #folder: string;
  /** The outermost folder whose patterns count. */
  readonly #top: string;
  /** The folder is the whole project, so no pattern can mean the folder itself. */
  readonly #isRoot: boolean;
  readonly #patterns = new Map<string, Patterns[]>();
  readonly #folderVerdicts = new Map<string, string | undefined>();
  readonly #foldersWithoutFile = new Set<string>();
  #sparedName?: string;
  #ownPatterns = (folder: string): Patterns[] => [
    ...this.#foldersWithoutFile.has(folder) ? [] : readPatterns(folder, join(folder, ".gitignore")),
    ...folder === this.#top ? readPatterns(folder, join(gitFolderOf(folder), "info/exclude")) : [],
  ];

  constructor(folder: string, top?: string) {
    this.#folder = Deno.realPathSync(folder);
    const root = top ?? foldersUpFrom(this.#folder).find(isCheckoutRoot);
    this.#top = root ?? this.#folder;
    this.#isRoot = root === this.#folder;
  }

  /** What `file` would ignore below `folder`, were it the only .gitignore and these its lines. */
  static ofPatterns(folder: string, file: string, lines: string[]): GitIgnore {
    const home = Deno.realPathSync(dirname(file));
    const patterns = new Patterns(file, home, lines.map((line) => line.replace(/^(!?)\.\//, "$1/")));
    const filter = new GitIgnore(folder, home);
    filter.#ownPatterns = (each) => each === home ? [patterns] : [];
    return filter;
  }

  /** A folder of this name is ignored only by a pattern that names it, or that takes everything beside it too. */
  sparing(name: string): this {
    this.#sparedName = name;
    return this;
  }

  /** When patterns such as `dist/**` leave nothing of the folder, they mean the folder itself, and are set aside. */
  withFolderOpened(): this {
    if (this.#isRoot || !this.ignoredBy(ANY_NAME)) return this;
    const children = childrenOf(this.#folder);
    const isKept = ({ name, isDirectory }: Deno.DirEntry): boolean =>
      !PLACEHOLDERS.includes(name) && !this.ignoredBy(name, isDirectory);
    if (children instanceof IoFailure || children.some(isKept)) return this;
    this.#patterns.set(this.#folder, this.#patternsIn(this.#folder).map((patterns) => patterns.opening(this.#folder)));
    this.#folderVerdicts.clear();
    return this;
  }

  /** Spares a look for the .gitignore of a folder that the caller has listed. `path` is as for `ignoredBy`. */
  noteListing(path: string, listing: Listing): void {
    if (!mayHold(listing, ".gitignore")) this.#foldersWithoutFile.add(resolve(this.#folder, path));
  }

  /** The ignore file that excludes `path`, which is relative to the folder. Undefined when none does. */
  ignoredBy(path: string, isFolder = false): string | undefined {
    return this.#verdict(resolve(this.#folder, path), isFolder);
  }

  #verdict(path: string, isFolder: boolean): string | undefined {
    if (path.length <= this.#folder.length) return undefined;
    if (isFolder && this.#folderVerdicts.has(path)) return this.#folderVerdicts.get(path);
    const parent = dirname(path);
    // Nothing can be brought back from inside an ignored folder.
    const verdict = this.#verdict(parent, true) ?? this.#ownVerdict(path, parent, isFolder);
    if (isFolder) this.#folderVerdicts.set(path, verdict);
    return verdict;
  }

  #ownVerdict(path: string, parent: string, isFolder: boolean): string | undefined {
    const isSpared = isFolder && basename(path) === this.#sparedName;
    for (const patterns of this.#patternsIn(parent)) {
      const { ignored, unignored } = (isSpared ? patterns.aimedAt(path) : patterns).test(path, isFolder);
      if (ignored) return patterns.file;
      if (unignored) return undefined;
    }
    return undefined;
  }

  /** The nearest come first, because they win. */
  #patternsIn(folder: string): Patterns[] {
    if (!this.#patterns.has(folder)) {
      const outer = folder === this.#top || folder === dirname(folder) ? [] : this.#patternsIn(dirname(folder));
      this.#patterns.set(folder, [...this.#ownPatterns(folder), ...outer]);
    }
    return this.#patterns.get(folder)!;
  }
}

function readPatterns(folder: string, file: string): Patterns[] {
  const info = statIfThere(file);
  if (!info?.isFile) return [];
  if (info.size > MOST_BYTES) throw tooLarge(file, MOST_BYTES);
  noteRead(file);
  let text: string;
  try {
    text = lossyText(Deno.readFileSync(file));
  } catch (error) {
    throw new IoFailure("unreadable", `cannot read ${file}: ${systemReason(error)}`);
  }
  if (text.includes("\0")) throw new IoFailure("unreadable", `git cannot read ${file}; save it as UTF-8`);
  const lines = text.split(/\r?\n/);
  if (lines.some((line) => line.length > LONGEST_PATTERN && !line.startsWith("#"))) {
    throw new IoFailure("too-large", `${file} has a pattern past the limit of ${number(LONGEST_PATTERN)} characters`);
  }
  return [new Patterns(file, folder, lines)];
}
