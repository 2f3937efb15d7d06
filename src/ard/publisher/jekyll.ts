import { posix } from "node:path";
import { WELL_KNOWN } from "../model/well_known.ts";

export type JekyllVersion = 3 | 4;

/** The lists of those names in _config.yml. */
export interface JekyllPatterns {
  include: string[];
  exclude: string[];
}

const MANIFEST = WELL_KNOWN.slice(1);
const [FOLDER, FILE] = MANIFEST.split("/");

/** Jekyll tries `include` on each name in a folder, not on paths, so a pattern for the folder's content never applies. */
export function isManifestPublished({ include, exclude }: JekyllPatterns, version: JekyllVersion): boolean {
  const isIncluded = (name: string): boolean => include.some((pattern) => covers(pattern, name));
  if (version === 3) {
    // With "." included, it reads the same folder without end.
    if (isIncluded(".") || !isIncluded(FOLDER)) return false;
    return isIncluded(FILE) || !exclude.some((pattern) => covers(pattern, MANIFEST));
  }
  if (include.some((pattern) => posix.join("/", pattern) === WELL_KNOWN)) return true;
  if (!isIncluded(FOLDER) && !include.some((pattern) => withoutRoot(pattern) === `${FOLDER}/`)) return false;
  return isIncluded(FILE) || !exclude.some((pattern) => !include.includes(pattern) && covers(pattern, MANIFEST));
}

function withoutRoot(pattern: string): string {
  return pattern.replace(/^\//, "");
}

function covers(pattern: string, path: string): boolean {
  return path.startsWith(withoutRoot(pattern)) || matchesWildcards(withoutRoot(pattern), path);
}

/** As Ruby's File.fnmatch: a star crosses slashes, and braces mean nothing. */
function matchesWildcards(pattern: string, path: string): boolean {
  // Whether the pattern so far matches each length of the path.
  let matched = Array.from({ length: path.length + 1 }, (_, length) => length === 0);
  for (const token of pattern.match(/\[[^\]]+\]|\\?[^]/g) ?? []) {
    const before = matched;
    matched = before.map((_, length) => {
      if (token === "*") return before.slice(0, length + 1).includes(true);
      return length > 0 && before[length - 1] && matchesCharacter(token, path[length - 1]);
    });
  }
  return matched[path.length];
}

function matchesCharacter(token: string, character: string): boolean {
  const set = /^\[([!^]?)(.+)\]$/.exec(token);
  if (!set) return token === "?" || token.at(-1) === character;
  const ranges = [...set[2].matchAll(/(.)(?:-(.))?/g)];
  const isInSet = ranges.some(([, first, last = first]) => first <= character && character <= last);
  return set[1] ? !isInSet : isInSet;
}
