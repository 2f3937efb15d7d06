import { lossyText, utf8 } from "./streams.ts";

/** Why a text cannot be used, and where in it. */
export interface TextProblem {
  message: string;
  offset: number;
  length?: number;
  fix?: string;
}

export interface DecodedText {
  /** Without its byte order mark. With a problem, only good for showing the place. */
  text: string;
  hasBom: boolean;
  problem?: TextProblem;
}

const SAVE_AS_UTF8 = "save the file as UTF-8";

export function startsWithBom([first, second, third]: Uint8Array): boolean {
  return first === 0xef && second === 0xbb && third === 0xbf;
}

/** Decodes UTF-8. Nothing else is accepted; the rest of this file only names what was found instead. */
export function decodeUtf8(bytes: Uint8Array): DecodedText {
  const hasBom = startsWithBom(bytes);
  const other = otherFormat(bytes);
  if (other) return { text: "", hasBom, problem: { ...other, offset: 0 } };
  // A fatal TextDecoder is slower, and would not say where the bad byte is.
  const text = lossyText(bytes);
  return {
    text,
    hasBom,
    problem: text.includes("\ufffd") ? firstBadByte(bytes.subarray(hasBom ? 3 : 0), text) : undefined,
  };
}

function otherFormat([first, second]: Uint8Array): Pick<TextProblem, "message" | "fix"> | undefined {
  if (first === 0x1f && second === 0x8b) return { message: "this is gzip data, not UTF-8 text", fix: "decompress it" };
  const marked = (first === 0xff && second === 0xfe) || (first === 0xfe && second === 0xff);
  if (marked || first === 0 || second === 0) {
    return { message: "the text is UTF-16 or binary data, not UTF-8", fix: SAVE_AS_UTF8 };
  }
}

/** Undefined when every U+FFFD in the text was really written there. */
function firstBadByte(bytes: Uint8Array, text: string): TextProblem | undefined {
  const rewritten = utf8(text);
  let at = 0;
  while (at < bytes.length && bytes[at] === rewritten[at]) at++;
  if (at === rewritten.length) return undefined;
  while (at > 0 && (rewritten[at] & 0xc0) === 0x80) at--;
  return {
    message: `the text is not UTF-8: byte 0x${bytes[at].toString(16).toUpperCase()} cannot stand here`,
    offset: lossyText(bytes.subarray(0, at)).length,
    fix: SAVE_AS_UTF8,
  };
}
