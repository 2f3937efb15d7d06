import { basename } from "node:path";
import { isClutter } from "../../../artifacts/archive/layout.ts";
import { MOST_BYTES, MOST_MEMBERS } from "../../../artifacts/skills/installer_archive.ts";
import { checkoutsAround } from "../../../io/checkout.ts";
import { IoFailure } from "../../../io/failure.ts";
import { childrenOf, folderOf, inFolder, readFoundFile, statIfThere } from "../../../io/files.ts";
import { GitIgnore } from "../../../io/gitignore.ts";
import type { SiteFolder } from "../../../io/site_folder.ts";
import { type Bytes, lossyText } from "../../../io/streams.ts";
import { sizeInWords } from "../../../limits.ts";
import { number, quote } from "../../../text/phrases.ts";
import type { Remark } from "../remark.ts";

const SECRET_NAME =
  /^id_(rsa|dsa|ecdsa|ed25519)(_sk)?$|\.(env|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfstate)$|^(_netrc|credentials|secrets?|client_secret.*)(\.(json|ya?ml|toml|ini|txt))?$/i;
// Such as aws-credentials.json and secrets.prod.yaml. Google's client examples keep a login in token.json.
const SECRET_SETTINGS = /(^|[-_.])(credentials|secrets?)([-_.].*)?\.(json|ya?ml|toml|ini)$|^token\.(json|pickle)$/i;
const SPECIMEN = /[-_.](example|sample|template|schema)\./i;
const BACKUP_ENDING = /(\.(bak|backup|old|orig|save|local|\d+))+$/i;
// The armour alone is common in documentation, so a key's body must follow. In JSON, its line breaks are escaped.
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY( BLOCK)?-----[^]{0,200}?[A-Za-z0-9+/]{60}/;
const LEFTOVER = /^(node_modules|__pycache__|desktop\.ini)$|(\.pyc|\.swp|~)$/;
// The installer drops an archive for the first two. The zip library cannot store the last.
const UNPACKABLE_PATH = /\\|^[a-z]:|^__proto__$/i;
const HOW_TO_SHRINK = 'move what the skill does not need, or add it to "exclude"';

export interface SkillMember {
  bytes: Bytes;
  isExecutable: boolean;
}

export type Exclusion = (path: string, isFolder: boolean) => boolean;

/** Reads the files of a site's skills that may be published. */
export class SkillFolders {
  readonly #git: GitIgnore;

  constructor(private readonly site: SiteFolder, private readonly isExcluded: Exclusion) {
    this.#git = new GitIgnore(site.path).withFolderOpened();
  }

  /** By their paths in the archive. Throws an IoFailure when the skill cannot be packed whole. */
  async read(skillFile: string, remarks: Remark[]): Promise<Map<string, SkillMember>> {
    const leaveOut = (subject: string, why: string) =>
      remarks.push({ kind: "skipped", subject, text: `it was left out of the skill, because ${why}` });
    const folder = folderOf(skillFile).slice(0, -1);
    // Some mounted drives call every file executable.
    const hasModes = !hasExecutableMode(skillFile);
    const members = new Map<string, SkillMember>();
    let size = 0;
    for (const file of this.#filesBelow(folder, skillFile, this.#ignoreTest(folder, skillFile), leaveOut)) {
      const path = file === skillFile ? "SKILL.md" : file.slice(folder.length + 1).normalize();
      if (UNPACKABLE_PATH.test(path) || members.has(path)) {
        throw new IoFailure("refused", `an archive cannot hold the name ${quote(path)}; rename that file`);
      }
      size += statIfThere(file)?.size ?? 0;
      if (size > MOST_BYTES) throw beyondInstaller(sizeInWords(MOST_BYTES));
      const bytes = await readFoundFile(file);
      if (PRIVATE_KEY.test(lossyText(bytes))) {
        if (file === skillFile) throw new IoFailure("refused", "it holds a private key; remove that");
        leaveOut(file, "it holds a private key; do not deploy it either");
        continue;
      }
      if (members.size === MOST_MEMBERS) throw beyondInstaller(`${number(MOST_MEMBERS)} files`);
      // Windows has no modes, and many a build step drops them.
      const isScript = lossyText(bytes.subarray(0, 2)) === "#!";
      members.set(path, { bytes, isExecutable: isScript || (hasModes && hasExecutableMode(file)) });
    }
    return members;
  }

  *#filesBelow(
    folder: string,
    skillFile: string,
    isIgnored: Exclusion,
    leaveOut: (path: string, why: string) => void,
  ): Generator<string> {
    const children = childrenOf(folder);
    if (children instanceof IoFailure) throw children;
    for (const child of children) {
      const path = inFolder(folder, child.name);
      const why = path === skillFile ? undefined : this.#whyLeftOut(path, child, isIgnored);
      if (why) leaveOut(path, why);
      else if (child.isDirectory) yield* this.#filesBelow(path, skillFile, isIgnored, leaveOut);
      else yield path;
    }
  }

  #whyLeftOut(path: string, child: Deno.DirEntry, isIgnored: Exclusion): string | undefined {
    const { name, isFile, isDirectory, isSymlink } = child;
    if (name.startsWith(".")) return "names that start with a dot are often private";
    if (isSymlink) return "it is a link; put a copy in its place if the skill needs it";
    if (!isFile && !isDirectory) return "it is not a regular file";
    if (isFile && isSecretName(name)) return "it is named like a file of keys or passwords; rename it if it is not";
    if (LEFTOVER.test(name) || isClutter(name)) return "a tool left it there";
    if (this.isExcluded(path, isDirectory)) return "it is excluded";
    if (isIgnored(path, isDirectory)) return "git ignores it";
  }

  /** A skill that git ignores as a whole was made by a build. Only the patterns for its parts count then. */
  #ignoreTest(folder: string, skillFile: string): Exclusion {
    const start = inFolder(this.site.path, "").length;
    if (!this.#git.ignoredBy(skillFile.slice(start))) {
      return (path, isFolder) => this.#git.ignoredBy(path.slice(start), isFolder) !== undefined;
    }
    const root = Deno.realPathSync(this.site.path);
    const git = new GitIgnore(folder, checkoutsAround(root)[0] ?? root).withFolderOpened();
    return (path, isFolder) => git.ignoredBy(path.slice(folder.length + 1), isFolder) !== undefined;
  }
}

/** The name of the folder that holds a file. */
export function folderNameOf(file: string): string {
  return basename(folderOf(file));
}

function isSecretName(name: string): boolean {
  const original = name.replace(BACKUP_ENDING, "");
  return SECRET_NAME.test(original) || (SECRET_SETTINGS.test(original) && !SPECIMEN.test(original));
}

function hasExecutableMode(file: string): boolean {
  return Deno.build.os !== "windows" && ((statIfThere(file)?.mode ?? 0) & 0o100) !== 0;
}

function beyondInstaller(limit: string): IoFailure {
  return new IoFailure("too-large", `it has more than the ${limit} that the skills installer takes; ${HOW_TO_SHRINK}`);
}
