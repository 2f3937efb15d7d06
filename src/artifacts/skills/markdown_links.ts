import type { Range } from "../../document/document.ts";

export interface MarkdownLink {
  /** As written, without angle brackets. */
  target: string;
  range: Range;
}

interface Prose {
  line: string;
  offset: number;
}

const LINE = /[^\r\n]+/g;
const FENCE = /^[\s>]*(?:(?:[-*+]|\d+[.)]) +)?(`{3,}(?=[^`]*$)|~{3,})(.*)/;
const LIST_ITEM = /^\s*(?:[-*+]|\d+[.)])\s/;
const INDENTED = /^(?: {4}|\t)/;
const LINE_END = /^(?:\r\n?|\n)$/;
// A blank line, a heading or a table's row, and for the second also a list's item.
const STANDS_ALONE = /^[\s>]*(?:$|#+\s|\|)/;
const STARTS_BLOCK = /^[\s>]*(?:$|#+\s|\||(?:[-*+]|\d+[.)])\s)/;

// The bounds keep the time linear in the length of a line.
const TARGET = String.raw`(?:<([^<>]{1,500})>|((?:[^\s()<>]|\([^\s()]{0,100}\)){1,500}))`;
const TITLE = String.raw`(?: +(?:"[^"]{0,300}"|'[^']{0,300}'|\([^()]{0,300}\)))?`;
const LABEL = String.raw`(?:[^[\]\\]|\\[^]|\[[^[\]]{0,300}\]){0,300}`;
// After a word, as in handlers[name](event), brackets are code.
const INLINE = String.raw`(?<![a-zA-Z0-9\\\]])\[${LABEL}\]\( ?${TARGET}${TITLE} ?\)`;
const DEFINITION = String.raw`^ {0,3}\[[^\]^]{1,300}\]: *${TARGET}${TITLE} *$`;
const LINK = new RegExp(`${INLINE}|${DEFINITION}`, "gm");
const CODE_SPAN = /(?<![`\\])(`{1,3})(?!`).{1,1000}?(?<!`)\1(?!`)/gs;
// Most skills link only to the web or to their own headings, and then no line has to be read.
const SIGN_OF_LOCAL_LINK = /\](?:\( ?|: *)(?!https?:|#|\s)/g;

/**
 * The links, images and link definitions from `start` on, up to the last that may be local. What stands in code or in a
 * comment is no link.
 */
export function* markdownLinks(text: string, start: number): Generator<MarkdownLink> {
  const lastSign = Array.from(text.matchAll(SIGN_OF_LOCAL_LINK), ({ index }) => index).at(-1) ?? -1;
  for (const { line, offset } of lastSign < start ? [] : paragraphs(text.slice(start))) {
    if (start + offset > lastSign) return;
    if (line.includes("](") || line.includes("]:")) yield* linksIn(line.replace(CODE_SPAN, blanked), start + offset);
  }
}

function* linksIn(prose: string, offset: number): Generator<MarkdownLink> {
  for (const match of prose.matchAll(LINK)) {
    const [written, ...targets] = match;
    const at = targets.findIndex(Boolean);
    const afterLabel = at < 2 ? written.lastIndexOf("](") : written.indexOf("]:");
    // The label may be an image.
    yield* linksIn(written.slice(1, afterLabel), offset + match.index + 1);
    const from = offset + match.index + written.indexOf(targets[at], afterLabel);
    yield { target: targets[at], range: [from, from + targets[at].length] };
  }
}

/** Wrapped lines are joined, because a link or a code span may run over them. */
function* paragraphs(body: string): Generator<Prose> {
  let open: Prose | undefined;
  let mayContinue = false;
  for (const next of proseLines(body)) {
    const gap = open ? body.slice(open.offset + open.line.length, next.offset) : "";
    if (open && mayContinue && LINE_END.test(gap) && !STARTS_BLOCK.test(next.line)) open.line += gap + next.line;
    else {
      if (open) yield open;
      open = next;
      mayContinue = !STANDS_ALONE.test(next.line);
    }
  }
  if (open) yield open;
}

function blanked(text: string): string {
  return " ".repeat(text.length);
}

function* proseLines(body: string): Generator<Prose> {
  let openFence: string | undefined;
  let isInComment = false;
  let isInList = false;
  for (const { 0: written, index: offset } of body.matchAll(LINE)) {
    const [, fence, afterFence] = isInComment ? [] : FENCE.exec(written) ?? [];
    if (openFence) {
      if (fence?.startsWith(openFence) && afterFence.trim() === "") openFence = undefined;
      continue;
    }
    openFence = fence;
    if (openFence || (INDENTED.test(written) && !isInList && !isInComment)) continue;
    isInList = LIST_ITEM.test(written) || (isInList && /^\s/.test(written));

    let line = written;
    if (isInComment) {
      if (!line.includes("-->")) continue;
      line = line.replace(/^.*?-->/, blanked);
      isInComment = false;
    }
    if (line.includes("<!--")) {
      line = line.replace(CODE_SPAN, blanked).replace(/<!--.*?(-->|$)/g, (comment, end) => {
        isInComment = end === "";
        return blanked(comment);
      });
    }
    yield { line, offset };
  }
}
