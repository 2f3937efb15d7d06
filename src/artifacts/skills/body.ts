import { posix } from "node:path";
import type { Problem } from "../../document/document.ts";
import { nearest } from "../../text/near_miss.ts";
import { number, quote } from "../../text/phrases.ts";
import type { Inspection } from "../inspection.ts";
import { markdownLinks } from "./markdown_links.ts";
import { skillLength, skillLinks } from "./rules.ts";
import { percentDecoded, type SkillFiles, type SkillPlace } from "./skill_place.ts";

const MOST_ADVISED_LINES = 500;
// What that many full lines hold.
const MOST_ADVISED_CHARACTERS = 50_000;
const MOST_LINKS_CHECKED = 1000;

const ON_THE_AUTHORS_MACHINE = /^(?:file:|[a-z]:[\\/]|~\/|\/(?:Users|home)\/)/i;
const ADDRESS = /^(?:[a-z][a-z0-9+.-]*:|\/|www\.|[^/]+@|[\w.-]+\.(?:com|org|net|io|dev|ai)(?:\/|$))/i;
const PLACEHOLDER = /[{}<>[\]$*|"`…]|\.{3}|%s|(?:^|\/)path\/to\/|(?:^|[/_-])(?:x{3,}|N{3,}|YYYY)/;
// A bare word, as in [title](url), shows a form and names no file.
const LIKE_A_PATH = /[\\/]|\.[a-z]\w*$/i;

type LinkFault = Pick<Problem, "message" | "fix">;

/** Checks the instructions, which begin at `start`. */
export function checkBody(text: string, start: number, place: SkillPlace, inspection: Inspection): void {
  checkLength(text, start, inspection);
  checkLinks(text, start, place, inspection);
}

function checkLength(text: string, start: number, inspection: Inspection): void {
  inspection.ran(skillLength);
  const body = text.slice(start).trim();
  const lines = countLines(body);
  const hasManyLines = lines > MOST_ADVISED_LINES;
  if (!hasManyLines && body.length <= MOST_ADVISED_CHARACTERS) return;
  const size = hasManyLines ? `${number(lines)} lines` : `${number(body.length)} characters`;
  inspection.report({
    rule: skillLength,
    message: `the instructions have ${size}, all of which an agent loads whenever it uses the skill`,
    cause: "long instructions",
    fix: `move details to files under references/ and link to them, leaving at most ${MOST_ADVISED_LINES} short lines`,
    range: [start - 3, start],
  });
}

function countLines(text: string): number {
  const unified = text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
  let lines = 1;
  for (let at = unified.indexOf("\n"); at >= 0; at = unified.indexOf("\n", at + 1)) lines++;
  return lines;
}

function checkLinks(text: string, start: number, { files, folderName }: SkillPlace, inspection: Inspection): void {
  const seen = new Set<string>();
  let lacksFiles = false;
  for (const { target, range } of markdownLinks(text, start)) {
    const unescaped = target.replace(/\\([_()&])|(&)amp;/g, "$1$2");
    const written = percentDecoded(unescaped.replace(/[#?].*|(?<=\.\w+):\d+(?:-\d+)?$/, ""));
    if (seen.has(written) || !namesAFile(written)) continue;
    if (seen.add(written).size > MOST_LINKS_CHECKED) {
      return inspection.notVerified(`only the first ${number(MOST_LINKS_CHECKED)} links are checked`, skillLinks);
    }
    const path = pathInSkill(written, folderName);
    if (path === undefined) inspection.report({ rule: skillLinks, range, ...leaving(written) });
    else if (!files) lacksFiles = true;
    else {
      const fault = faultOfPath(written, path, files);
      if (fault === "unlisted") inspection.notVerified("the skill's files could not all be listed", skillLinks);
      else if (fault) inspection.report({ rule: skillLinks, range, ...fault });
    }
  }
  if (lacksFiles) inspection.notOffered("the skill was read without its folder", skillLinks);
  else inspection.ran(skillLinks);
}

function namesAFile(target: string): boolean {
  if (PLACEHOLDER.test(target)) return false;
  return ON_THE_AUTHORS_MACHINE.test(target) || (!ADDRESS.test(target) && LIKE_A_PATH.test(target));
}

/** Undefined for a link that leaves the skill. */
function pathInSkill(target: string, folderName: string | undefined): string | undefined {
  if (ON_THE_AUTHORS_MACHINE.test(target)) return undefined;
  const path = posix.normalize(target.replaceAll("\\", "/"));
  const wayBack = `../${folderName}/`;
  if (folderName && path.startsWith(wayBack)) return path.slice(wayBack.length);
  return path.split("/")[0] === ".." ? undefined : path;
}

function leaving(target: string): LinkFault {
  return {
    message: `the link to ${quote(target)} leaves the skill's folder, which is all that an installer copies`,
    fix: "copy the file into the skill, or link to its https address",
  };
}

function faultOfPath(written: string, path: string, files: SkillFiles): LinkFault | "unlisted" | undefined {
  const message = `the skill links to ${quote(written)}, which its folder lacks`;
  const found: string[] = [];
  let isExact = !written.includes("\\");
  for (const step of path.split("/").filter((each) => each !== "" && each !== ".")) {
    const names = files.namesIn(found.join("/"));
    if (!names) return "unlisted";
    const same = names.includes(step) ? step : names.find((name) => name.normalize() === step.normalize());
    const meant = same ?? names.find((name) => name.toLowerCase() === step.toLowerCase()) ?? nearest(step, names, 1);
    if (meant === undefined) return { message, fix: "add the file to the skill, or correct or delete the link" };
    isExact &&= same !== undefined;
    found.push(meant);
  }
  return isExact ? undefined : { message, fix: `add the file, or write ${quote(found.join("/"))} if that is meant` };
}
