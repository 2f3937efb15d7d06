import type { Range } from "../../document/document.ts";

export interface MarkdownLink {
  /** As written, without angle brackets. */
  target: string;
  range: Range;
}

const LINE = /[^\r\n]+/g;
const FENCE = /^[\s>]*(?:(?:[-*+]|\d+[.)]) +)?(`{3,}(?=[^`]*$)|~{3,})(.*)/;
const LIST_ITEM = /^\s*(?:[-*+]|\d+[.)])\s/;
const INDENTED = /^(?: {4}|\t)/;

// The bounds keep the time linear in the length of a line.
const TARGET = String.raw`(?:<([^<>]{1,500})>|((?:[^\s()<>]|\([^\s()]{0,100}\)){1,500}))`;
const TITLE = String.raw`(?: +(?:"[^"]{0,300}"|'[^']{0,300}'))?`;
// After a word, as in handlers[name](event), brackets are code.
const INLINE = String.raw`(?<![a-zA-Z0-9\\\]])\[(?:[^[\]]|\[[^[\]]{0,300}\]){0,300}\]\( ?${TARGET}${TITLE} ?\)`;
const DEFINITION = String.raw`^ {0,3}\[[^\]^]{1,300}\]: *${TARGET}${TITLE} *$`;
const LINK = new RegExp(`${INLINE}|${DEFINITION}`, "g");
const CODE_SPAN = /(?<!`)(`{1,3})(?!`).{1,1000}?(?<!`)\1(?!`)/g;
// Most skills link only to the web or to their own headings, and then no line has to be read.
const SIGN_OF_LOCAL_LINK = /\](?:\( ?|: *)(?!https?:|#|\s)/g;

/**
 * The links, images and link definitions from `start` on, up to the last that may be local. What stands in code or in a
 * comment is no link.
 */
export function* markdownLinks(text: string, start: number): Generator<MarkdownLink> {
  const lastSign = Array.from(text.matchAll(SIGN_OF_LOCAL_LINK), ({ index }) => index).at(-1) ?? -1;
  for (const { line, offset } of lastSign < start ? [] : proseLines(text.slice(start))) {
    if (start + offset > lastSign) return;
    if (!line.includes("](") && !line.includes("]:")) continue;
    const prose = line.replace(CODE_SPAN, blanked);
    for (const match of prose.matchAll(LINK)) {
      const target = match.slice(1).find(Boolean)!;
      const afterLabel = match[0].endsWith(")") ? match[0].lastIndexOf("](") : match[0].indexOf("]:");
      const from = start + offset + match.index + match[0].indexOf(target, afterLabel);
      yield { target, range: [from, from + target.length] };
    }
  }
}

function blanked(text: string): string {
  return " ".repeat(text.length);
}

function* proseLines(body: string): Generator<{ line: string; offset: number }> {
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
