import type { Rule } from "../../engine/rule.ts";
import { lossyText } from "../../io/streams.ts";
import { sizeInWords } from "../../limits.ts";
import { number, quote } from "../../text/phrases.ts";
import type { Artifact } from "../format.ts";
import type { Inspection } from "../inspection.ts";
import { type ReadArtifact, readArtifact } from "../read_artifact.ts";
import { isClutter, isMainFile, stepsOf } from "./layout.ts";
import { ARCHIVE_LIMITS, BrokenArchive, type Contents, type Member, tooManyMembers, UnreadArchive } from "./member.ts";
import { hasSafeName, memberProblems } from "./member_problems.ts";
import { isLink, MemberTree } from "./member_tree.ts";
import type { ArchiveRules } from "./rules.ts";

// Only the front matter of a SKILL.md is parsed, and its own limit is below this.
const SKILL_OPENING_BYTES = 256 * 1024;

/**
 * Reads an archive in memory and checks its paths. Undefined, with the reason reported, when it is broken.
 * One that is past a limit is not verified, but what was seen of it is still judged.
 */
export async function openArchive(
  artifact: Artifact,
  inspection: Inspection,
  rules: ArchiveRules,
  isListedTar = false,
): Promise<Archive | undefined> {
  const { members, faults, isWhole } = await contentsOf(artifact);
  const broken = faults.find((fault) => fault instanceof BrokenArchive);
  if (broken) {
    const fix = "pack the archive again, and publish the whole file unchanged";
    return void inspection.report({ rule: rules.readable, message: `the archive ${broken.message}`, fix });
  }
  const { within, beyond, limitsPassed } = dividedAtLimits(members);
  for (const { message } of [...faults, ...limitsPassed]) {
    inspection.notVerified(`the archive ${message}`, rules.readable, rules.paths, rules.layout);
  }
  const tree = new MemberTree(within.filter(hasSafeName), beyond.filter(hasSafeName));
  inspection.ran(rules.readable, rules.paths);
  for (const problem of memberProblems(within, beyond, tree, isListedTar)) {
    inspection.report({ ...problem, rule: rules.paths });
  }
  const unsafe = members.filter((member) => !hasSafeName(member));
  return new Archive(artifact.name, tree, { unsafe, beyond, isWhole }, inspection, rules);
}

export async function contentsOf(artifact: Artifact): Promise<Contents> {
  if (artifact.shape === "zip") return (await import("./zip_members.ts")).zipContents(artifact.bytes);
  return (await import("./tar_members.ts")).tarContents(artifact);
}

/** Of too many members, the links and the files that are parsed are the last to be left out. */
function dividedAtLimits(members: Member[]): { within: Member[]; beyond: Member[]; limitsPassed: UnreadArchive[] } {
  const { pathLength, pathDepth, members: most } = ARCHIVE_LIMITS;
  const limitsPassed: UnreadArchive[] = [];
  let within = members.filter(({ name, target = "" }) =>
    [name, target].every((path) => path.length <= pathLength && stepsOf(path).length <= pathDepth)
  );
  if (within.length < members.length) {
    const limit = `${number(pathLength)} characters or ${pathDepth} steps`;
    limitsPassed.push(new UnreadArchive(`has a path beyond the limit of ${limit}`));
  }
  if (members.length > most) {
    limitsPassed.push(tooManyMembers());
    const matters = (member: Member): boolean => isLink(member) || isMainFile(member.name);
    within = [...within.filter(matters), ...within.filter((member) => !matters(member))].slice(0, most);
  }
  const kept = new Set(within);
  return { within, beyond: members.filter((member) => !kept.has(member)), limitsPassed };
}

/** What the tree of an archive lacks. All of it was reported. */
interface LeftOut {
  unsafe: Member[];
  beyond: Member[];
  /** Whether there are no members but these and the tree's. */
  isWhole: boolean;
}

export class Archive {
  readonly #roomToParse = { json: ARCHIVE_LIMITS.parsedBytes, skills: ARCHIVE_LIMITS.parsedBytes };

  constructor(
    private readonly name: string,
    readonly tree: MemberTree,
    private readonly leftOut: LeftOut,
    private readonly inspection: Inspection,
    private readonly rules: ArchiveRules,
  ) {}

  /** Checks that the main file is where it belongs, and tells whether there is one to read. */
  checkLayout(wantsRoot = false): boolean {
    const { inspection, tree, rules: { layout: rule, mainFile } } = this;
    if (!tree.fileAt(mainFile)) {
      this.#reportMissingMainFile();
      return false;
    }
    inspection.ran(rule);
    if (tree.wrapper === undefined) return true;
    const consequence = wantsRoot ? "but the index needs it at the root" : "where not every consumer looks";
    inspection.report({
      rule,
      severity: wantsRoot ? "error" : "note",
      message: `${mainFile} is inside the folder ${quote(tree.wrapper)}, ${consequence}`,
      fix: "pack the content of the folder, not the folder itself",
    });
    return true;
  }

  /** What a folder holds. Undefined when members were not seen. */
  namesIn(folder: string): string[] | undefined {
    const { beyond, isWhole } = this.leftOut;
    return isWhole && beyond.length === 0 ? this.tree.namesIn(folder) : undefined;
  }

  /** A file as an artifact of its own. Past the limit there is none, and `rule` is not verified. */
  async read(path: string, rule: Rule): Promise<ReadArtifact | undefined> {
    const member = this.tree.fileAt(path);
    return member && await this.#readMember(member, path, rule);
  }

  /** The files at a path that a later member replaces, each content once. */
  async *readReplaced(path: string, rule: Rule): AsyncGenerator<ReadArtifact> {
    const copies = this.tree.replaced.get(path) ?? [];
    if (copies.length === 0) return;
    const textOf = (member?: Member): string | undefined => member?.bytes && lossyText(member.bytes);
    const seen = new Set([textOf(this.tree.fileAt(path))]);
    for (const [index, copy] of copies.entries()) {
      const text = textOf(copy);
      if (copy.kind !== "file" || seen.has(text)) continue;
      seen.add(text);
      const read = await this.#readMember(copy, path, rule, ` (copy ${index + 1})`);
      if (read) yield read;
    }
  }

  async #readMember({ bytes }: Member, path: string, rule: Rule, label = ""): Promise<ReadArtifact | undefined> {
    const { wrapper } = this.tree;
    if (!bytes) return void this.inspection.notVerified(`${quote(path)} was not unpacked`, rule);
    const isJson = path.endsWith(".json");
    const kind = isJson ? "json" : "skills";
    const parsedBytes = isJson ? bytes.length : Math.min(bytes.length, SKILL_OPENING_BYTES);
    if (parsedBytes > this.#roomToParse[kind]) {
      const limit = sizeInWords(ARCHIVE_LIMITS.parsedBytes);
      this.inspection.notVerified(`${quote(path)} is past the limit of ${limit} of text in one archive`, rule);
      return undefined;
    }
    this.#roomToParse[kind] -= parsedBytes;
    const name = `${this.name}!/${wrapper ? `${wrapper}/` : ""}${path}${label}`;
    return await readArtifact({ name, bytes }, this.inspection, isJson);
  }

  #reportMissingMainFile(): void {
    const { inspection, tree, rules: { layout: rule, mainFile } } = this;
    const hasItsName = ({ name }: Member): boolean => stepsOf(name).at(-1)?.toLowerCase() === mainFile.toLowerCase();
    const link = tree.members.get(mainFile);
    const { unsafe, beyond, isWhole } = this.leftOut;
    const mayBeBeyond = beyond.some(({ name }) => link?.target || tree.pathFromRoot(name) === mainFile);
    if (!isWhole || mayBeBeyond) return inspection.notVerified(`no ${mainFile} was seen within the limits`, rule);
    if (unsafe.some(hasItsName) || (link?.target && typeof tree.destinationOf(link) === "string")) {
      return inspection.notVerified(`${mainFile} has an unsafe path or link, and was not read`, rule);
    }
    const [, stray] =
      [...tree.members].find(([path, member]) => path !== mainFile && hasItsName(member) && !isClutter(path)) ?? [];
    inspection.report({
      rule,
      blocks: true,
      message: `the archive has no file ${mainFile} at its root${stray ? `, though it has ${quote(stray.name)}` : ""}`,
      cause: "no main file",
      fix: `pack the archive from inside the folder that holds ${mainFile}, spelled exactly so`,
    });
  }
}
