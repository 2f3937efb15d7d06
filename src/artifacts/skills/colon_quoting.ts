import type { TextEdit } from "../../engine/finding.ts";

export interface Quoting {
  edits: TextEdit[];
  /** The front matter with the edits made. */
  quoted: string;
  /** A part of a value may have been meant as a comment or as a field. */
  isDoubtful: boolean;
}

// A key with a value on its line, and the lines below that are indented further.
const FIELD = /^(( *)([\w.-]+):[ \t]+)([^\s#].*(?:(?:\r?\n[ \t]*(?=\r?\n))*\r?\n\2 +\S.*)*)/gm;
const NOT_PLAIN = /^(?:["'|>[{*&!]|[-?] )/;
const MAPPINGS = ["metadata", "hooks"];

/** Puts each plain value that holds a colon in double quotes, which fold lines as a plain value does. */
export function quoteColons(yamlText: string, origin: number): Quoting {
  const edits: TextEdit[] = [];
  let isDoubtful = false;
  const quoted = yamlText.replace(FIELD, (field, head: string, _indent, key: string, rest: string, index: number) => {
    const value = rest.replace(/(?<![ \t])[ \t]+$/, "");
    const [beforeComment] = value.split(/\s#/, 1);
    if (NOT_PLAIN.test(value) || MAPPINGS.includes(key) || !/:(?:\s|$)/.test(beforeComment)) return field;
    isDoubtful ||= beforeComment !== value || /\n +(?:- |[a-z][\w-]*:(?:\s|$))/.test(value);
    const start = origin + index + head.length;
    const text = `"${value.replace(/["\\]/g, "\\$&")}"`;
    edits.push({ start, end: start + value.length, text });
    return head + text + rest.slice(value.length);
  });
  return { edits, quoted, isDoubtful };
}
