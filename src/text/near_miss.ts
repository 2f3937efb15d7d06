import { distance } from "fastest-levenshtein";

const LONGEST_NAME = 100;

/** Drops what naming conventions disagree on, so that `display_name` meets `displayName`. */
export function bareName(name: string): string {
  return name.length > LONGEST_NAME ? name : name.toLowerCase().replace(/[\s_-]/g, "");
}

/** The candidate that takes the fewest edits to reach from `word`, if it takes at most `tolerance`. */
export function nearest(word: string, candidates: Iterable<string>, tolerance = 2): string | undefined {
  let best: string | undefined;
  let fewest = tolerance + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) >= fewest) continue;
    const edits = distance(word.toLowerCase(), candidate.toLowerCase());
    if (edits < fewest) [best, fewest] = [candidate, edits];
  }
  return best;
}

/** A sentence to append to a complaint about `word`, or nothing when no candidate is close. */
export function didYouMean(word: string, candidates: readonly string[]): string {
  const guess = nearest(word, candidates, word.length > 3 ? 2 : 1) ??
    (word.length > 2 ? candidates.find((candidate) => candidate.startsWith(word)) : undefined);
  return guess === undefined ? "" : ` Did you mean "${guess}"?`;
}
