import type { JsonObject } from "../document/json/value.ts";
import { IoFailure, systemReason } from "../io/failure.ts";
import { readWhole } from "../io/files.ts";
import { type Bytes, lossyText } from "../io/streams.ts";
import type { SeenNames } from "./archive/glance.ts";
import { ARCHIVE_LIMITS } from "./archive/member.ts";
import type { Artifact } from "./format.ts";

// What a file that cannot be read whole still shows of its kind. Nothing is judged by it.

const SAMPLE_BYTES = 1024 * 1024;
const JSON_TOKEN = /"[^"\n]*"|'[^'\n]*'|[\w$]+|[{}[\]:]/g;

export function readOpening(path: string): Promise<Bytes> {
  try {
    return Promise.resolve(readWhole(path, SAMPLE_BYTES));
  } catch (error) {
    return Promise.reject(new IoFailure("unreadable", `cannot read ${path}: ${systemReason(error)}`));
  }
}

/** The top-level members of a text that is meant as a JSON object. Objects and arrays come out empty. */
export function outlineOfJson(bytes: Bytes): JsonObject {
  // Without its zeros, the ASCII in UTF-16 is legible.
  const text = lossyText(bytes.subarray(0, SAMPLE_BYTES).filter(Boolean)).replace(/\\./g, "");
  const tokens = text.match(JSON_TOKEN) ?? [];
  const unquoted = (token = ""): string => token.replace(/^["']|["']$/g, "");
  const members: [string, unknown][] = [];
  let depth = 0;
  tokens.forEach((token, at) => {
    if (token === "{" || token === "[") depth++;
    else if (token === "}" || token === "]") depth--;
    else if (token === ":" && depth === 1) {
      const value = tokens[at + 1];
      members.push([unquoted(tokens[at - 1]), value === "{" ? {} : value === "[" ? [] : unquoted(value)]);
    }
  });
  return Object.fromEntries(members) as JsonObject;
}

/** The artifact holds only the opening of the file that it is named after. A zip lists its members at its end. */
export async function namesInLargeArchive({ name: path, shape, bytes }: Artifact): Promise<SeenNames> {
  if (shape === "gzip") {
    const { skimmedContents } = await import("./archive/tar_members.ts");
    const { members } = await skimmedContents(readWhole(path, ARCHIVE_LIMITS.unpackedBytes));
    return { names: members.map(({ name }) => name), isBroken: false };
  }
  const { namesInZipPart } = await import("./archive/glance.ts");
  const ending = new Uint8Array(SAMPLE_BYTES);
  const file = Deno.openSync(path);
  try {
    file.seekSync(-SAMPLE_BYTES, Deno.SeekMode.End);
    file.readSync(ending);
  } finally {
    file.close();
  }
  return { names: [bytes, ending].flatMap(namesInZipPart), isBroken: !lossyText(ending).includes("PK\x05\x06") };
}
