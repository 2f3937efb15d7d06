import type { Assessment } from "../../engine/assessment.ts";
import { decodeUtf8 } from "../../io/decode.ts";
import { fingerprint } from "../../io/digest.ts";
import { parseDecoded } from "../../io/json/document.ts";
import type { Layout } from "../../io/json/locate.ts";
import { SourceText } from "../../io/source_text.ts";
import type { Bytes } from "../../io/streams.ts";
import type { Revision } from "../revision.ts";
import { DocumentRun, type EntryList, type Outcomes } from "./catalog.ts";
import { checkBom, checkParsedText, reportProblem } from "./checks/text.ts";
import { type Draft, placeDrafts } from "./draft.ts";

export type Reporter = Outcomes & Pick<Assessment, "report" | "inputs">;

export interface ManifestDocument {
  /** The path or URL that findings name. */
  name: string;
  bytes: Bytes;
  /** The origins that had a say in fetching it. Absent for a local file. */
  route?: readonly string[];
}

export interface CheckedManifest {
  document: ManifestDocument;
  /** The document's own entries, then those of its inline catalogs. Empty when it has no entries array. */
  lists: EntryList[];
  /** Reports more faults at their places in this document. */
  report(drafts: Draft[]): void;
}

export async function checkManifest(
  document: ManifestDocument,
  reporter: Reporter,
  revision?: Revision,
  depth = 0,
): Promise<CheckedManifest> {
  // Hashed on another thread while this one decodes, and done before parsing, which needs the memory that its copy takes.
  const [input, decoded] = [fingerprint(document), decodeUtf8(document.bytes)];
  reporter.inputs.push(await input);
  const json = await parseDecoded(decoded);
  const source = new SourceText(json.text);
  const run = new DocumentRun(reporter, revision);
  checkBom(json.hasBom, source, document.name, reporter);
  if (json.problem) reportProblem(json.problem, source, document.name, reporter);
  const hasRepeatedKeys = !json.problem && checkParsedText(json, source, document.name, reporter);
  if (!json.problem) await run.checkCatalog(json.value, [], depth);
  return concludeRun(run, document, source, reporter, { hasRepeatedKeys });
}

/** Reports what a run found. */
export function concludeRun(
  run: DocumentRun,
  document: ManifestDocument,
  source: SourceText,
  reporter: Reporter,
  layout: Layout,
): CheckedManifest {
  function report(drafts: Draft[]): void {
    for (const finding of placeDrafts(drafts, source, document.name, layout)) reporter.report(finding.rule, finding);
  }
  report(run.drafts);
  return { document, lists: run.lists, report };
}

/** For a document whose faults must not fail the target. */
export function withErrorsLowered(reporter: Reporter): Reporter {
  return {
    inputs: reporter.inputs,
    ran: (...rules) => reporter.ran(...rules),
    notOffered: (reason, ...rules) => reporter.notOffered(reason, ...rules),
    notVerified: (reason, ...rules) => reporter.notVerified(reason, ...rules),
    report: (rule, detail) =>
      reporter.report(rule, rule.severity === "error" ? { ...detail, severity: "warning" } : detail),
  };
}

export function entryCount({ lists }: CheckedManifest): number {
  return lists[0]?.entries.length ?? 0;
}
