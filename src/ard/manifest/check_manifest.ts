import type { Problem, TextDocument } from "../../document/document.ts";
import type { RepeatedKey } from "../../document/json/repeated_keys.ts";
import { readJson } from "../../document/json/read_json.ts";
import { type JsonObject, type Path, type Sequence, toPointer } from "../../document/json/value.ts";
import type { Reporter } from "../../engine/reporter.ts";
import { fingerprint } from "../../io/digest.ts";
import type { Bytes } from "../../io/streams.ts";
import { LIMITS } from "../../limits.ts";
import { count, number } from "../../text/phrases.ts";
import type { Revision } from "../model/revision.ts";
import { DocumentRun, type EntryList } from "./catalog.ts";
import { manifestReadable, textProblems } from "./checks/text.ts";
import { MANIFEST_RULES } from "./rules.ts";
import { shadowedIdentities } from "./shadowed_identities.ts";

export interface ManifestSource {
  /** The path or URL that findings name. */
  name: string;
  bytes: Bytes;
  /** The origins that had a say in fetching it. Absent for a local file. */
  route?: readonly string[];
}

export interface CheckedManifest {
  source: ManifestSource;
  /** The document's own entries, then those of its inline catalogs. Empty when it has no entries array. */
  lists: EntryList[];
  /** The types of the entries that have a url. */
  linkedTypes: ReadonlySet<string>;
  document: TextDocument;
  /** The root's members. Only `wholeRoot` is sure to hold every entry. */
  root: unknown;
  wholeRoot(): JsonObject;
  repeatsKeyBelow(path: Path): boolean;
  /** Reports more problems at their places in this document. */
  report(problems: readonly Problem[]): void;
}

export async function checkManifest(
  source: ManifestSource,
  reporter: Reporter,
  revision?: Revision,
  depth = 0,
): Promise<CheckedManifest> {
  const input = fingerprint(source); // Hashed on another thread while this one checks.
  const newRun = (): DocumentRun => new DocumentRun(reporter.findingCount, revision);
  async function examine(root: unknown, entries?: Sequence): Promise<DocumentRun> {
    const run = newRun();
    run.root = root;
    await run.checkCatalog(root, [], depth, entries);
    return run;
  }
  const json = await readJson(source, examine, "entries");
  reportIn(json.document, textProblems(json, reporter), reporter);
  if (depth === 0) reportIn(json.document, await shadowedIdentities(json.document.text, json.repeated), reporter);
  reporter.inputs.push(await input);
  return concludeRun(json.result ?? newRun(), source, json.document, reporter, json.repeated);
}

function reportIn(document: TextDocument, problems: readonly Problem[], reporter: Reporter): void {
  for (const finding of document.findingsOf(problems)) reporter.report(finding.rule, finding);
}

/** Reports what a run found. */
export function concludeRun(
  run: DocumentRun,
  source: ManifestSource,
  document: TextDocument,
  reporter: Reporter,
  repeated: readonly RepeatedKey[] = [],
): CheckedManifest {
  const manifest: CheckedManifest = {
    source,
    document,
    root: run.root,
    lists: run.lists,
    linkedTypes: run.linkedTypes,
    wholeRoot: () => JSON.parse(document.text),
    repeatsKeyBelow: (path) => repeated.some((key) => path.every((step, at) => key.path[at] === step)),
    report: (problems) => reportIn(document, problems, reporter),
  };
  reporter.include(run.outcomes);
  if (run.isFull) {
    const [{ rule, message, path }] = run.problems;
    reporter.notVerified("the check was given up", ...MANIFEST_RULES);
    reporter.report(manifestReadable, {
      message: `there are more findings than the limit of ${number(LIMITS.findings)}`,
      fix: `start with the first, ${rule.id} at ${toPointer(path)}: ${message}`,
      document: source.name,
    });
    return { ...manifest, lists: [], linkedTypes: new Set() };
  }
  manifest.report(run.problems);
  return manifest;
}

/** How much was checked, as in "in 3 entries". */
export function extentOf(manifests: readonly CheckedManifest[]): string | undefined {
  if (manifests.every(({ lists }) => lists.length === 0)) return undefined;
  const entries = manifests.reduce((sum, { lists }) => sum + (lists[0]?.entries.length ?? 0), 0);
  return `in ${count(entries, "entry", "entries")}`;
}
