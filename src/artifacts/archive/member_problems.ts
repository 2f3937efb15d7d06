import type { Problem } from "../../document/document.ts";
import { listed, quote } from "../../text/phrases.ts";
import { isAbsolute, pathOf } from "./layout.ts";
import type { Member } from "./member.ts";
import { isLink, type MemberTree } from "./member_tree.ts";

type MemberProblem = Omit<Problem, "rule">;

const PACK_AGAIN = "pack the archive again from inside its folder";

export function hasSafeName({ name }: Member): boolean {
  return !isAbsolute(name) && !/(?:^|[\\/])\.\.(?:[\\/]|$)/.test(name) && !name.includes("\0");
}

/** What would go wrong in unpacking. Members with the same fault share one problem. */
export function memberProblems(
  members: Member[],
  beyondLimits: Member[],
  tree: MemberTree,
  isListedTar: boolean,
): MemberProblem[] {
  const problems: MemberProblem[] = [];
  function add(faulty: Member[], cause: string, fix: string, severity?: "warning"): void {
    const names = [...new Set(faulty.map(({ name }) => quote(name)))];
    if (names.length > 0) problems.push({ message: `${cause}: ${listed(names, "and", 5)}`, fix, severity });
  }
  const safe = members.filter(hasSafeName);
  // A link that is itself misplaced has no destination to speak of.
  const misplaced = new Set(storedUnderNonFolders(safe, new Set()));
  const links = safe.filter((member) => isLink(member) && !misplaced.has(member));
  const escaping = links.filter((link) => tree.destinationOf(link) === "outside");
  const endless = links.filter((link) => tree.destinationOf(link) === "endless");
  const replaceLink = "store the file itself in place of the link";
  add(
    [...members, ...beyondLimits].filter((member) => !hasSafeName(member)),
    'a path is absolute, or holds ".." or a NUL, so it could be unpacked outside the folder',
    PACK_AGAIN,
  );
  const plainlyEscaping = beyondLimits.filter((link) => isLink(link) && hasSafeName(link) && tree.plainlyLeaves(link));
  add([...escaping, ...plainlyEscaping], "a link leaves the root of the archive", replaceLink);
  add(endless, "a link leads in a circle, or through too many steps", replaceLink);
  add(
    storedUnderNonFolders(safe, new Set([...escaping, ...endless])),
    "a path leads through a link or a file",
    PACK_AGAIN,
  );
  add(
    safe.filter(({ name }) => name.includes("\\")),
    isListedTar
      ? "the skills installer drops the archive, because a path in a tar has a backslash"
      : "a path has a backslash, which only some programs take for a separator",
    'pack the archive with a program that writes "/", such as tar or PowerShell 7',
    isListedTar ? undefined : "warning",
  );
  add(repeated(safe), "a path is stored more than once, and the last copy was checked", PACK_AGAIN, "warning");
  add(safe.filter(({ kind }) => kind === "special"), "a member is a device or a pipe", "leave it out", "warning");
  return problems;
}

function repeated(members: Member[]): Member[] {
  const seen = new Map<string, Member>();
  return members.filter((member) => {
    const path = pathOf(member.name);
    const earlier = seen.get(path);
    seen.set(path, member);
    return earlier !== undefined && (earlier.kind !== "folder" || member.kind !== "folder");
  });
}

/** Such a member would land somewhere other than its name says. */
function storedUnderNonFolders(members: Member[], reported: Set<Member>): Member[] {
  const nonFolders = members.filter((member) => member.kind !== "folder" && !reported.has(member));
  const paths = new Set(nonFolders.map(({ name }) => pathOf(name)));
  return members.filter(({ name }) => {
    const path = pathOf(name);
    return [...path.matchAll(/\//g)].some(({ index }) => paths.has(path.slice(0, index)));
  });
}
