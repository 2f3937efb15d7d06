import type { TextEdit } from "../engine/finding.ts";
import { startsWithBom } from "../io/decode.ts";
import { type Bytes, concat, utf8 } from "../io/streams.ts";

export const REMOVE_BOM: TextEdit = { start: -1, end: 0, text: "" };

/** Makes ordered edits on the bytes themselves: decoding and encoding a large file takes as long as checking it. */
export function applyEdits(bytes: Bytes, edits: TextEdit[]): Bytes {
  let position = 0;
  let offset = startsWithBom(bytes) ? -1 : 0;
  function positionOf(wanted: number): number {
    while (offset < wanted) {
      const lead = bytes[position];
      position += lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
      offset += lead < 0xf0 ? 1 : 2;
    }
    return position;
  }
  const pieces: Uint8Array[] = [];
  for (const { start, end, text } of edits) {
    pieces.push(bytes.subarray(position, positionOf(start)), utf8(text));
    positionOf(end);
  }
  pieces.push(bytes.subarray(position));
  return concat(pieces);
}
