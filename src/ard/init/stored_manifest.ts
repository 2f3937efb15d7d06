import { isCovered } from "../../artifacts/trust/coverage.ts";
import { TextDocument } from "../../document/document.ts";
import { parseJson } from "../../document/json/parse_text.ts";
import { member } from "../../document/json/value.ts";
import { attempt, IoFailure } from "../../io/failure.ts";
import { inFolder, readFoundFile, statIfThere } from "../../io/files.ts";
import { type Bytes, utf8 } from "../../io/streams.ts";
import { NEAR_MISSES, PREDECESSOR } from "../model/well_known.ts";

export interface StoredManifest {
  bytes: Bytes;
  text: string;
  value: unknown;
  entries: unknown[];
  /** A signature may cover the entries, so that one more would break it. */
  isSigned: boolean;
}

const EMPTY_TEXT = '{\n  "entries": []\n}\n';

export const EMPTY_MANIFEST: StoredManifest = {
  bytes: utf8(EMPTY_TEXT),
  text: EMPTY_TEXT,
  value: { entries: [] },
  entries: [],
  isSigned: false,
};

/** Undefined when there is no such file. */
export async function readManifest(file: string): Promise<StoredManifest | undefined> {
  if (!statIfThere(file)) return undefined;
  return parseManifest(file, await readFoundFile(file));
}

export async function parseManifest(file: string, bytes: Bytes): Promise<StoredManifest> {
  const parsed = await parseJson(bytes);
  const { text } = parsed;
  const refusal = (fault: string): IoFailure =>
    new IoFailure("unreadable", `${fault}. Nothing was written; "ard-check manifest" shows how to repair the file.`);
  if (parsed.problem) {
    const { offset, message } = parsed.problem;
    throw refusal(`${file}:${new TextDocument(file, text).lineOf(offset)}: ${message}`);
  }
  const entries = member(parsed.value, "entries");
  if (!Array.isArray(entries)) throw refusal(`${file} has no "entries" array`);
  return { bytes, text, value: parsed.value, entries, isSigned: isCovered(parsed.value, ["entries"]) };
}

/** The owner's manifests at other paths. Where one may be needed as a start, a broken one is an error. */
export async function readOtherManifests(
  folder: string,
  areNeeded: boolean,
): Promise<(StoredManifest & { file: string })[]> {
  const others = [];
  for (const path of [PREDECESSOR, ...NEAR_MISSES]) {
    const file = inFolder(folder, path.slice(1));
    const manifest = await (areNeeded ? readManifest(file) : attempt(readManifest(file)));
    if (manifest && !(manifest instanceof IoFailure)) others.push({ ...manifest, file });
  }
  // The fullest comes first.
  return others.sort((a, b) => b.entries.length - a.entries.length);
}
