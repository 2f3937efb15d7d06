import type { PathProblem } from "../document/document.ts";
import { changed } from "../document/json/member_edits.ts";
import { isObject, type JsonObject, member, type Path, toPointer } from "../document/json/value.ts";
import { bareName } from "../text/near_miss.ts";
import type { Artifact } from "./format.ts";

/** Finds what is wrong with a card or a server.json, and proposes repairs. */
type Judge = (card: JsonObject) => PathProblem[];

// A renamed member can hold misspelled ones, as far down as a card nests.
const MOST_TRIALS = 6;

/** What `judge` finds in the artifact, with only the repairs that do no harm. */
export function withSoundRepairs(artifact: Artifact, judge: Judge): PathProblem[] {
  const card = artifact.json as JsonObject;
  const problems = judge(card);
  if (!problems.some(hasRepair)) return problems;
  // Of a repeated key, an edit would reach only one.
  if (artifact.hasRepeatedKeys) return problems.map(withoutRepair);
  const sound = soundRenames(card, problems, judge);
  return problems.map((each) => isRename(each) && !sound.has(each) ? withoutRepair(each) : each);
}

/** Whether a schema, or a client that follows one, refuses the file for this. */
export function isRefusal({ rule, message }: PathProblem): boolean {
  return rule.severity === "error" || /refuses the (file|card)/.test(message);
}

export function isRename({ atKey, replacement }: PathProblem): boolean {
  return atKey === true && replacement !== undefined;
}

function hasRepair({ replacement, rewrite }: PathProblem): boolean {
  return (replacement ?? rewrite) !== undefined;
}

function withoutRepair(problem: PathProblem): PathProblem {
  return { ...problem, replacement: undefined, rewrite: undefined };
}

/** Readers pass over a misspelled member, so the right name can expose a value for which they refuse the file. */
function soundRenames(card: JsonObject, problems: PathProblem[], judge: Judge): Set<PathProblem> {
  const renames = unrivalledRenames(card, problems);
  let after = problems;
  for (let trial = 0, next = renames; next.length > 0 && trial < MOST_TRIALS; trial++) {
    card = changed(card, next.map(({ path, replacement }) => ({ path, renameTo: replacement! })));
    after = judge(card);
    next = unrivalledRenames(card, after);
  }
  const identity = ({ rule, path, cause, message }: PathProblem): string =>
    `${rule.id} ${placesOf(path).at(-1)} ${bareName(cause ?? message)}`;
  const known = new Set(problems.map(identity));
  const exposed = after.filter((each) => isRefusal(each) && !known.has(identity(each)))
    .map(({ path }) => placesOf(path));
  const renamed = new Set(renames.map(({ path }) => placesOf(path).at(-1)));
  // Any of the renames may be the cause of a fault that lies in none of them.
  if (exposed.some((places) => !places.some((place) => renamed.has(place)))) return new Set();
  const harmed = new Set(exposed.flat());
  return new Set(renames.filter(({ path }) => !harmed.has(placesOf(path).at(-1)!)));
}

/** One rename for each key whose new name no other member of its object has or could claim. */
function unrivalledRenames(card: JsonObject, problems: PathProblem[]): PathProblem[] {
  const byKey = new Map(problems.filter(isRename).reverse().map((each) => [JSON.stringify(each.path), each]));
  const spellings = new Map<JsonObject, Map<string, string[]>>();
  return [...byKey.values()].filter(({ path, replacement }) => {
    const holder = path.slice(0, -1).reduce(member, card);
    if (!isObject(holder) || !Object.hasOwn(holder, path.at(-1)!)) return false;
    if (!spellings.has(holder)) spellings.set(holder, Map.groupBy(Object.keys(holder), bareName));
    return spellings.get(holder)!.get(bareName(replacement!))?.length === 1;
  });
}

/** The root, and each place on the way down a path, in a spelling that no rename changes. */
function placesOf(path: Path): string[] {
  const bare = path.map((step) => typeof step === "string" ? bareName(step) : step);
  return ["", ...bare.map((_, index) => toPointer(bare.slice(0, index + 1)))];
}
