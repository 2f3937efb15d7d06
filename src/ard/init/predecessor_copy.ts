import { isDeepStrictEqual } from "node:util";
import { isCovered } from "../../artifacts/trust/coverage.ts";
import { applyEdits } from "../../document/edits.ts";
import { member } from "../../document/json/value.ts";
import { attempt, IoFailure } from "../../io/failure.ts";
import { inFolder, statIfThere } from "../../io/files.ts";
import type { SiteFolder } from "../../io/site_folder.ts";
import { PREDECESSOR } from "../model/well_known.ts";
import { identifierOf, subjectOf } from "./catalogs.ts";
import { editsFor, textOfMember } from "./json_changes.ts";
import { fileOfEntry } from "./plan.ts";
import type { Remark } from "./remark.ts";
import type { Write } from "./site_writes.ts";
import { readManifest, type StoredManifest } from "./stored_manifest.ts";

const WHO_READS = "a2a-cli, OpenARD's crawler and MCP card discovery read only this path; " +
  "to reach them, copy ard.json there, and --update will keep the copy in step";
const WORDED_TERMS = ["displayName", "description", "representativeQueries", "tags", "capabilities"];

/** Gives the ai-catalog.json beside the manifest the same entries, unless that would lose something. */
export async function planPredecessorCopy(
  site: SiteFolder,
  before: StoredManifest & { file: string },
  after: StoredManifest,
): Promise<{ writes: Write[]; remarks: Remark[] }> {
  const path = inFolder(site.path, PREDECESSOR.slice(1));
  const only = (kind: Remark["kind"], text: string) => ({ writes: [], remarks: [{ kind, subject: path, text }] });
  const copy = await attempt(readManifest(path));
  if (!copy) return only("to do", WHO_READS);
  if (copy instanceof IoFailure) {
    return only("broken", 'it is not kept in step; "ard-check manifest" explains its fault');
  }

  // AI Catalog asks for members at the root that ard.json may do without.
  const hasOwnRoot = membersLacking(after.value, copy.value).length > 0;
  const isInStep = hasOwnRoot
    ? isDeepStrictEqual(copy.entries, after.entries)
    : isDeepStrictEqual(copy.value, after.value);
  if (isInStep || isSameFile(path, before.file)) return { writes: [], remarks: [] };

  const known = new Map([...before.entries, ...after.entries].map((entry) => [identifierOf(entry), entry]));
  const isSignedOnlyHere = (entry: unknown, index: number): boolean =>
    isCovered(copy.value, ["entries", index, "identifier"]) &&
    !isCovered({ entries: [known.get(identifierOf(entry))] }, ["entries", 0, "identifier"]);
  if ((copy.isSigned && (hasOwnRoot || !after.isSigned)) || (!copy.isSigned && copy.entries.some(isSignedOnlyHere))) {
    return only("signed", `give it the entries of ${before.file}, and sign again`);
  }
  const listedFiles = new Set(after.entries.map((entry) => fileOfEntry(site, entry)).filter(Boolean));
  for (const entry of copy.entries) {
    const counterpart = known.get(identifierOf(entry));
    if (!counterpart && listedFiles.has(fileOfEntry(site, entry))) continue;
    const [term] = membersLacking(counterpart, entry);
    if (term === undefined) continue;
    const extra = counterpart ? `the "${term}" of ${subjectOf(entry)}` : subjectOf(entry);
    return only(
      "broken",
      `it is not kept in step, since only it has ${extra}; add that to ard.json, or delete it here`,
    );
  }

  const entries = { path: ["entries"], json: textOfMember(after.text, "entries") };
  const bytes = hasOwnRoot ? applyEdits(copy.bytes, editsFor(copy.text, [entries])) : after.bytes;
  const texts = [
    `it gets the entries of ${before.file}`,
    ...copy.entries.flatMap((entry) => wordingLost(entry, known.get(identifierOf(entry)))),
  ];
  return {
    writes: [{ path, bytes, before: copy.bytes }],
    remarks: texts.map((text) => ({ kind: "updated", subject: path, text })),
  };
}

/** Nothing shows which of the two files was edited, so the copy's words are quoted before they go. */
function wordingLost(entry: unknown, counterpart: unknown): string[] {
  if (!counterpart) return [];
  return WORDED_TERMS.flatMap((term) => {
    const kept = [member(counterpart, term)].flat();
    return [member(entry, term)].flat()
      .filter((words) => typeof words === "string" && !kept.includes(words))
      .map((words) => `${subjectOf(entry)} loses ${JSON.stringify(words)} from its "${term}"`);
  });
}

function membersLacking(holder: unknown, other: unknown): string[] {
  return Object.keys(other ?? {}).filter((key) => member(holder, key) === undefined);
}

/** As through a link. */
function isSameFile(path: string, other: string): boolean {
  const [a, b] = [statIfThere(path), statIfThere(other)];
  return Boolean(a?.ino) && a?.ino === b?.ino && a?.dev === b?.dev;
}
