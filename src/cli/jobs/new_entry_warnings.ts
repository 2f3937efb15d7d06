import { subjectOf } from "../../ard/init/catalogs.ts";
import type { Remark } from "../../ard/init/remark.ts";
import { assessDocument } from "../../ard/walk/manifest_target.ts";
import type { SiteFolder } from "../../io/site_folder.ts";
import { utf8 } from "../../io/streams.ts";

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
