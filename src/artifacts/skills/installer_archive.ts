import type { Problem } from "../../document/document.ts";
import { type Bytes, lossyText } from "../../io/streams.ts";
import { sizeInWords } from "../../limits.ts";
import { listed, number, quote } from "../../text/phrases.ts";
import { tarOf } from "../archive/gunzip.ts";
import { BrokenArchive, type Contents, type Member, tooLargeUnpacked } from "../archive/member.ts";
import { hasSafeName } from "../archive/member_problems.ts";
import { isLink, MemberTree } from "../archive/member_tree.ts";
import { contentsOf } from "../archive/open_archive.ts";
import { hasBytesAfterEnd, zipEntries } from "../archive/zip_directory.ts";
import type { Artifact } from "../format.ts";
import type { Inspection } from "../inspection.ts";
import { indexInstaller as rule } from "./index_rules.ts";

export const MOST_MEMBERS = 1000;
export const MOST_BYTES = 50 * 1024 * 1024;
const TAR_BLOCK = 512;
const PACK_AS_ZIP = "pack the skill again with zip -r";

/** Reports what the skills installer cannot take in an archive that the draft allows. */
export async function checkInstallerUnpacks(artifact: Artifact, inspection: Inspection): Promise<void> {
  const contents = await contentsOf(artifact);
  const { members, faults } = contents;
  if (faults.some((fault) => fault instanceof BrokenArchive) || !members.every(hasSafeName)) {
    return inspection.notVerified(`${quote(artifact.name)} is broken or unsafe`, rule);
  }
  // A link that leads nowhere is an error already.
  const tree = new MemberTree(members, []);
  const links = members.filter((member) => isLink(member) && typeof tree.destinationOf(member) !== "string");
  const problems = [
    ...droppedFor(links, "it holds a link", "store the file itself in place of the link"),
    ...limitProblems(artifact, contents),
    ...artifact.shape === "zip" ? zipProblems(artifact.bytes) : tarProblems(artifact, contents),
  ];
  for (const problem of problems) inspection.report(problem);
}

function dropped(cause: string, fix: string, detail = ""): Problem {
  return { rule, message: `the skills installer drops the archive, because ${cause}${detail}`, cause, fix };
}

function droppedFor(members: { name: string }[], cause: string, fix: string): Problem[] {
  return members.length > 0 ? [dropped(cause, fix, `: ${namesOf(members)}`)] : [];
}

function namesOf(members: { name: string }[]): string {
  return listed(members.map(({ name }) => quote(name)), "and", 3);
}

function* limitProblems({ shape }: Artifact, { members, faults }: Contents): Generator<Problem> {
  const fix = "leave out what the skill does not need, such as .git and node_modules";
  const counted = shape === "zip" ? members : members.filter(({ kind }) => kind === "file");
  if (counted.length > MOST_MEMBERS) {
    yield dropped(`it has more than ${number(MOST_MEMBERS)} ${shape === "zip" ? "files and folders" : "files"}`, fix);
  }
  const size = members.reduce((sum, { bytes }) => sum + (bytes?.length ?? 0), 0);
  if (size > MOST_BYTES || faults.some(({ message }) => message === tooLargeUnpacked().message)) {
    yield dropped(`it unpacks to more than ${sizeInWords(MOST_BYTES)}`, fix);
  }
}

function* zipProblems(bytes: Bytes): Generator<Problem> {
  const entries = zipEntries(bytes);
  yield* droppedFor(entries.filter(({ isSpecial }) => isSpecial), "it holds a device or a pipe", "leave that out");
  const foreign = entries.filter(({ method }) => method !== 0 && method !== 8);
  yield* droppedFor(foreign, "a member is compressed with another method than Deflate", PACK_AS_ZIP);
  const atOdds = entries.filter(({ name, headersAgree }) => !headersAgree && !name.endsWith("/"));
  yield* droppedFor(atOdds, "the two headers of a member differ", PACK_AS_ZIP);
  if (hasBytesAfterEnd(bytes)) yield dropped("bytes follow the end of the zip", `${PACK_AS_ZIP}, into a file`);
}

function* tarProblems(artifact: Artifact, { members, faults }: Contents): Generator<Problem> {
  const files = members.filter(({ kind }) => kind === "file");
  yield* droppedFor(
    files.filter(({ name }) => name.split("/").includes(".")),
    'a path has "./" in it',
    'name the files in place of ".", as in: tar -czf ../skill.tar.gz *',
  );
  if (faults.length > 0) return;
  const plainNames = new Set(plainTarNames(tarOf(artifact)));
  const renamed: Member[] = files.filter(({ name }) => !plainNames.has(name));
  if (renamed.length === 0) return;
  yield {
    rule,
    severity: "warning",
    message: `the skills installer reads no extended tar headers, so it misnames or omits ${namesOf(renamed)}`,
    cause: "extended tar headers",
    fix: "pack the skill with tar --format=ustar, or as a zip",
  };
}

/** The names in the fixed fields of each header, where a long path is cut. The tar is known to be sound. */
function* plainTarNames(tar: Bytes): Generator<string> {
  for (let at = 0; at + TAR_BLOCK <= tar.length && tar[at] !== 0;) {
    const field = (start: number, length: number): string =>
      lossyText(tar.subarray(at + start, at + start + length)).split("\0")[0];
    const isPlainFile = ["", "0"].includes(field(156, 1));
    if (isPlainFile) yield [field(345, 155), field(0, 100)].filter(Boolean).join("/");
    const size = Math.max(0, parseInt(field(124, 12), 8) || 0);
    at += TAR_BLOCK * (1 + Math.ceil(size / TAR_BLOCK));
  }
}
