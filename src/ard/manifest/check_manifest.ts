import type { Assessment } from "../../engine/assessment.ts";
import { parseJson } from "../../io/json/document.ts";
import { SourceText } from "../../io/source_text.ts";
import type { Bytes } from "../../io/streams.ts";
import type { Revision } from "../revision.ts";
import { checkCatalog, type Outcomes } from "./catalog.ts";
import { entriesOf } from "./checks/root.ts";
import { checkBom, checkParsedText, reportProblem } from "./checks/text.ts";
import { type Draft, placeDrafts } from "./draft.ts";

export type Reporter = Outcomes & Pick<Assessment, "report">;

export interface ManifestDocument {
  /** The path or URL that findings name. */
  name: string;
  bytes: Bytes;
}

export interface CheckedManifest {
  /** Absent when the document has no entries array. */
  entries?: unknown[];
  /** Reports more faults at their places in this document. */
  report(drafts: Draft[]): void;
}

export async function checkManifest(
  { name, bytes }: ManifestDocument,
  reporter: Reporter,
  revision?: Revision,
): Promise<CheckedManifest> {
  const json = await parseJson(bytes);
  const source = new SourceText(json.text);
  function report(drafts: Draft[]): void {
    for (const finding of placeDrafts(drafts, source, name)) reporter.report(finding.rule, finding);
  }

  checkBom(json.hasBom, source, name, reporter);
  if (json.problem) {
    reportProblem(json.problem, source, name, reporter);
    return { report };
  }
  checkParsedText(json, source, name, reporter);
  report(await checkCatalog(json.value, reporter, revision));
  return { entries: entriesOf(json.value), report };
}
