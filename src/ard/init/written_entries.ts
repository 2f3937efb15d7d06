import { Recorder } from "../../engine/recorder.ts";
import type { SiteFolder } from "../../io/site_folder.ts";
import { type Bytes, utf8 } from "../../io/streams.ts";
import { count } from "../../text/phrases.ts";
import { checkManifest } from "../manifest/check_manifest.ts";
import { MANIFEST_RULES } from "../manifest/rules.ts";
import { assessDocument } from "../walk/manifest_target.ts";
import { subjectOf } from "./catalogs.ts";
import type { Remark } from "./remark.ts";

/** The owner's entries are kept as they are, faults included. */
export async function manifestFaults(file: string, bytes: Bytes): Promise<Remark[]> {
  const recorder = new Recorder(file, MANIFEST_RULES);
  await checkManifest({ name: file, bytes }, recorder);
  const errors = recorder.observations().findings.filter(({ severity }) => severity === "error");
  const text = `it has ${count(errors.length, "error")}, which "ard-check manifest" explains`;
  return errors.length > 0 ? [{ kind: "broken", subject: file, text }] : [];
}

/** What `check` will say against entries that init wrote, and against their files. */
export async function warningsAbout(entries: unknown[], site: SiteFolder, file: string): Promise<Remark[]> {
  if (entries.length === 0) return [];
  const { findings } = await assessDocument(
    { name: file, bytes: utf8(JSON.stringify({ entries }, null, 1)) },
    { siteFolder: site.path, baseUrl: site.base, judgesAtHand: true },
  );
  // Missing queries have a remark of their own.
  return findings.filter(({ severity, rule }) => severity !== "note" && rule.id !== "representative-queries")
    .map(({ entry, pointer, document, message, fix, rule }) => {
      const index = document === file ? /^\/entries\/(\d+)/.exec(pointer ?? "")?.[1] : undefined;
      const subject = entry ?? (index ? subjectOf(entries[Number(index)]) : document ?? file);
      return { kind: "to do", subject, text: `check will report: ${message}${fix ? `; ${fix}` : ""} [${rule.id}]` };
    });
}
