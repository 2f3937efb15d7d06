/** Finds values in a text however they are escaped: for a URL, JSON or HTML, or one inside another. */

export type Span = [start: number, end: number];

interface Needle {
  text: string;
  isWord: boolean;
}

// NUL counts as an escape of nothing, so that a value is found in UTF-16 too.
const ESCAPE =
  /%[\da-f]{2}|\\u[\da-f]{4}|\\["'\\/bfnrt]|&#\d{1,6};|&#x[\da-f]{1,5};|&(?:amp|lt|gt|quot|apos|sol|plus|equals|commat);|\0/gi;
const NAMED: Record<string, string> = {
  "\0": "",
  "\\b": "\b",
  "\\f": "\f",
  "\\n": "\n",
  "\\r": "\r",
  "\\t": "\t",
  "&amp;": "&",
  "&lt;": "<",
  "&gt;": ">",
  "&quot;": '"',
  "&apos;": "'",
  "&sol;": "/",
  "&plus;": "+",
  "&equals;": "=",
  "&commat;": "@",
};
const ESCAPE_OR_LETTER = new RegExp(`(${ESCAPE.source})|[a-z\\d\\x80-\\uffff]`, "gi");
const DEEPEST_ESCAPING = 3;
const SHORTEST_PIECE = 4;
const SHORTEST_DISTINCTIVE = 8;
const LONGEST_REMEMBERED = 500;
const MOST_REMEMBERED = 1000;

function meaningOf(escape: string): string {
  const lower = escape.toLowerCase();
  if (lower in NAMED) return NAMED[lower];
  const hex = /^(?:%|\\u|&#x)([\da-f]+)/.exec(lower)?.[1];
  if (hex) return String.fromCodePoint(parseInt(hex, 16));
  return lower.startsWith("&#") ? String.fromCodePoint(parseInt(lower.slice(2))) : escape[1];
}

/** Evens out case, and the "+" that forms write for a space. The length stays, so offsets hold. */
function folded(text: string): string {
  return text.replaceAll("İ", "i").toLowerCase().replaceAll("+", " ");
}

function layersOf(value: string): string[] {
  const layers = [value];
  while (layers.length <= DEEPEST_ESCAPING && layers.at(-1) !== layers.at(-2)) {
    layers.push(layers.at(-1)!.replace(ESCAPE, meaningOf));
  }
  return layers;
}

/** The same for all spellings of a value. */
export function unescaped(spelling: string): string {
  return layersOf(spelling).at(-1)!;
}

/** What to pass to `spellingFinder` for one value. */
export function needlesOf(value: string): string[] {
  return [...new Set(layersOf(value))].map(folded).filter((needle) => needle.trim() !== "");
}

/**
 * Finds `anywhere` even inside a word, and `asWords` only where they split none. It remembers short texts, which a
 * report repeats many times.
 */
export function spellingFinder(anywhere: readonly string[], asWords: readonly string[]): (text: string) => Span[] {
  const needles = [
    ...asWords.map((text) => ({ text, isWord: true })),
    // A short value such as "test" counts only as a word of its own.
    ...anywhere.map((text) => ({ text, isWord: text.length < SHORTEST_DISTINCTIVE })),
  ];
  const known = new Map<string, Span[]>();
  return (text) => {
    let spans = known.get(text);
    if (spans) return spans;
    spans = findSpellings(text, needles);
    if (text.length <= LONGEST_REMEMBERED && known.size < MOST_REMEMBERED) known.set(text, spans);
    return spans;
  };
}

function findSpellings(text: string, needles: readonly Needle[], depth = 0): Span[] {
  const haystack = folded(text);
  const isCut = haystack.includes("…");
  let spans = needles.filter((needle) => isCut || haystack.includes(needle.text))
    .flatMap((needle) => [...wholeMatches(haystack, needle), ...cutMatches(haystack, needle.text)]);
  const plainer = depth < DEEPEST_ESCAPING ? text.replace(ESCAPE, meaningOf) : text;
  if (plainer !== text) spans = spans.concat(beforeUnescaping(text, findSpellings(plainer, needles, depth + 1)));
  return merged(spans);
}

function* wholeMatches(text: string, { text: needle, isWord }: Needle): Generator<Span> {
  const splitsWord = (at: number): boolean => /\w\w/.test(text.charAt(at - 1) + text.charAt(at));
  for (let start = text.indexOf(needle); start >= 0; start = text.indexOf(needle, start + needle.length)) {
    const end = start + needle.length;
    if (!isWord || !(splitsWord(start) || splitsWord(end))) yield [start, end];
  }
}

/** Text that was shortened with "…" may end or begin inside a value. */
function* cutMatches(text: string, needle: string): Generator<Span> {
  const hasStart = text.includes(needle.slice(0, SHORTEST_PIECE));
  const hasEnd = text.includes(needle.slice(-SHORTEST_PIECE));
  for (let cut = text.indexOf("…"); cut >= 0; cut = text.indexOf("…", cut + 1)) {
    const before = text.slice(Math.max(0, cut - needle.length - 5), cut);
    const after = text.slice(cut + 1, cut + 1 + needle.length);
    const whole = before.replace(/(%\w?|\\(u\w{0,3})?|&#?\w{0,4})$/, "");
    for (let length = Math.min(needle.length, whole.length); hasStart && length >= SHORTEST_PIECE; length--) {
      if (whole.endsWith(needle.slice(0, length))) yield [cut - (before.length - whole.length) - length, cut];
    }
    for (let length = after.length; hasEnd && length >= SHORTEST_PIECE; length--) {
      if (after.startsWith(needle.slice(-length))) yield [cut + 1, cut + 1 + length];
    }
    const middle = before.split(/[…"]/).at(-1)!;
    if (middle.length >= SHORTEST_DISTINCTIVE && needle.includes(middle)) yield [cut - middle.length, cut];
  }
}

/** Where spans of the unescaped text lie in `text`. */
function beforeUnescaping(text: string, spans: Span[]): Span[] {
  const escapes = text.matchAll(ESCAPE);
  let next = escapes.next().value;
  let shift = 0;
  function offsetOf(offset: number): number {
    for (; next && next.index! - shift < offset; next = escapes.next().value) {
      shift += next[0].length - meaningOf(next[0]).length;
    }
    return offset + shift;
  }
  return spans.map(([start, end]) => [offsetOf(start), offsetOf(end)]);
}

function merged(spans: Span[]): Span[] {
  const result: Span[] = [];
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    const last = result.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else result.push([start, end]);
  }
  return result;
}

export function replaceSpans(text: string, spans: readonly Span[], substitute: (found: string) => string): string {
  let result = "";
  let done = 0;
  for (const [start, end] of merged([...spans])) {
    result += text.slice(done, start) + substitute(text.slice(start, end));
    done = end;
  }
  return result + text.slice(done);
}

/**
 * Of the same length and punctuation, so that the JSON, URL or name around it stays valid and in its place. A replay
 * masks it again, so the filler is one that nobody writes, as people do write "xxxx-xxxx".
 */
export function standInFor(spelling: string, letters = "qzxjv", digits = "9730581"): string {
  const filler = /^[\d.-]+$/.test(spelling) ? digits : letters;
  let filled = 0;
  return spelling.replace(ESCAPE_OR_LETTER, (found, escape) => {
    const isPunctuation = escape && !/[a-z\d\x80-\uffff]/i.test(meaningOf(escape));
    return isPunctuation ? found : found.replace(/./gs, () => filler[filled++ % filler.length]);
  });
}
