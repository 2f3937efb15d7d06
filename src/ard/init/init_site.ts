import { applyEdits } from "../../document/edits.ts";
import { Recorder } from "../../engine/recorder.ts";
import { editFile, replaceFile } from "../../io/atomic_write.ts";
import { IoFailure, systemReason } from "../../io/failure.ts";
import { folderOf, type FoundFile, inFolder } from "../../io/files.ts";
import type { SiteFolder } from "../../io/site_folder.ts";
import type { Bytes } from "../../io/streams.ts";
import { count } from "../../text/phrases.ts";
import { checkManifest } from "../manifest/check_manifest.ts";
import { MANIFEST_RULES } from "../manifest/rules.ts";
import { WELL_KNOWN } from "../model/well_known.ts";
import { appendEntries } from "./append_entries.ts";
import { GitIgnoredFiles } from "./git_ignored.ts";
import { choosePublisher, isFromTrial, LOCAL_PUBLISHER } from "./naming.ts";
import { fileOfEntry, planEntries } from "./plan.ts";
import type { Remark } from "./remark.ts";
import { findSiteArtifacts } from "./site_artifacts.ts";
import { EMPTY_MANIFEST, readManifest, readOtherManifests } from "./stored_manifest.ts";

export interface InitResult {
  file: string;
  outcome: "created" | "updated" | "unchanged" | "nothing to list" | "signed";
  entryCount: number;
  remarks: Remark[];
  /** What a signed manifest lacks. */
  entriesToAdd?: unknown[];
}

/** Writes a site's manifest, or adds to it. */
export async function initSite(site: SiteFolder, files: Iterable<FoundFile>): Promise<InitResult> {
  const file = inFolder(site.path, WELL_KNOWN.slice(1));
  const current = await readManifest(file);
  const others = await readOtherManifests(site.path, !current);
  const start = current ?? others.at(0) ?? EMPTY_MANIFEST;
  const { entries } = start;

  const publisher = await choosePublisher(site.base, entries.filter((entry) => fileOfEntry(site, entry)));
  if (typeof publisher !== "string") {
    throw new IoFailure(
      "refused",
      `${site.base.hostname} ${publisher.problem}, so it cannot be your publisher. Give a --base-url on your own ` +
        `domain, or write one entry for this site in ${file} as urn:air:<your-domain>:<name>, and init will follow it.`,
    );
  }
  const olderEntries = others.flatMap((other) => other.entries);
  const filesOf = (list: unknown[]): (string | undefined)[] => list.map((entry) => fileOfEntry(site, entry));
  const ignored = new GitIgnoredFiles(site);
  const listedFiles = new Set(filesOf([...entries, ...olderEntries]));
  const found = ignored.withoutPrivate(await findSiteArtifacts(site, files), listedFiles);
  const { artifacts } = found;
  const plan = await planEntries({ site, publisher, artifacts, entries, olderEntries });
  const remarks = [...found.remarks, ...plan.remarks, ...ignored.remarksOnAdded(filesOf(plan.added))];
  const entryCount = entries.length + plan.added.length;
  if (!current && entryCount === 0) return { file, outcome: "nothing to list", entryCount, remarks };

  const hasNew = plan.added.length > 0;
  if (hasNew && start.isSigned) {
    return {
      file: current ? file : others[0].file,
      outcome: "signed",
      entryCount: entries.length,
      remarks: remarks.filter(({ kind }) => kind !== "added"),
      entriesToAdd: plan.added,
    };
  }
  const bytes = hasNew ? applyEdits(start.bytes, [appendEntries(start.text, plan.added)]) : start.bytes;
  if (!current) createFile(file, bytes);
  else if (hasNew) editFile(file, current.bytes, bytes);

  for (const other of hasNew || !current ? others : []) {
    const relation = other === start ? "were copied to" : "may now differ from";
    remarks.push({
      kind: "to do",
      subject: other.file,
      text: `its entries ${relation} ${file}; keep the two the same`,
    });
  }
  remarks.push(...await manifestFaults(file, bytes), ...addressRemarks(site.base, [...entries, ...plan.added], file));
  return { file, outcome: !current ? "created" : hasNew ? "updated" : "unchanged", entryCount, remarks };
}

function createFile(file: string, bytes: Bytes): void {
  try {
    Deno.mkdirSync(folderOf(file), { recursive: true });
  } catch (error) {
    throw new IoFailure("unwritable", `cannot make ${folderOf(file)}: ${systemReason(error)}`);
  }
  replaceFile(file, [bytes]);
}

/** The owner's entries are kept as they are, faults included. */
async function manifestFaults(file: string, bytes: Bytes): Promise<Remark[]> {
  const recorder = new Recorder(file, MANIFEST_RULES);
  await checkManifest({ name: file, bytes }, recorder);
  const errors = recorder.observations().findings.filter(({ severity }) => severity === "error");
  const text = `it has ${count(errors.length, "error")}, which "ard-check manifest" explains`;
  return errors.length > 0 ? [{ kind: "broken", subject: file, text }] : [];
}

function addressRemarks(base: URL, entries: unknown[], subject: string): Remark[] {
  const texts: string[] = [];
  const trials = entries.filter(isFromTrial).length;
  if (trials > 0) {
    texts.push(
      `${LOCAL_PUBLISHER} and local addresses are for local trials; write your domain before you publish, in the ` +
        `identifier and url of ${count(trials, "entry", "entries")}`,
    );
  }
  if (base.pathname !== "/") {
    texts.push(
      `consumers look only at the host's root; serve a copy at ${base.origin}${WELL_KNOWN}, or add ` +
        `<link rel="ard" href="${base.href}${WELL_KNOWN.slice(1)}"> to the home page`,
    );
  }
  return texts.map((text) => ({ kind: "to do", subject, text }));
}
