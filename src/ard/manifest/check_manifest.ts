import type { PathProblem, Problem, TextDocument } from "../../document/document.ts";
import type { RepeatedKey } from "../../document/json/repeated_keys.ts";
import { readJson } from "../../document/json/read_json.ts";
import { type JsonObject, type Path, type Sequence, toPointer } from "../../document/json/value.ts";
import type { Recorder } from "../../engine/recorder.ts";
import { fingerprint } from "../../io/digest.ts";
import type { Bytes } from "../../io/streams.ts";
import { count } from "../../text/phrases.ts";
import type { Revision } from "../model/revision.ts";
import { isNamedAiCatalog } from "./ai_catalog/applies.ts";
import type { AiCatalogCheck } from "./ai_catalog/check.ts";
import { DocumentChecker, type EntryList } from "./catalog.ts";
import { manifestReadable, textProblems } from "./checks/text.ts";
import { MANIFEST_RULES } from "./rules.ts";
import { shadowedIdentities } from "./shadowed_identities.ts";

export interface ManifestSource {
  /** The path or URL that findings name. */
  name: string;
  bytes: Bytes;
  /** The origins that had a say in fetching it. Absent for a local file. */
  route?: readonly string[];
  /** It is offered as an AI Catalog, whatever its name and members. */
  isAiCatalog?: boolean;
}

export interface CheckedManifest {
  source: ManifestSource;
  /** The document's own entries, then those of its inline catalogs. Empty when it has no entries array. */
  lists: EntryList[];
  /** The types of the entries that have a url. */
  linkedTypes: ReadonlySet<string>;
  /** Their closing notes wait until signatures and digests have been checked. */
  aiCatalogs: AiCatalogCheck[];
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
  recorder: Recorder,
  revision?: Revision,
  depth = 0,
): Promise<CheckedManifest> {
  const input = fingerprint(source); // Hashed on another thread while this one checks.
  const isAiCatalog = source.isAiCatalog || isNamedAiCatalog(source.name);
  const newRun = (): DocumentChecker => new DocumentChecker(recorder, revision, isAiCatalog);
  async function examine(root: unknown, entries?: Sequence): Promise<DocumentChecker> {
    const run = newRun();
    run.root = root;
    await run.checkCatalog(root, [], depth, entries);
    return run;
  }
  const json = await readJson(source, examine, "entries");
  recorder.reportIn(json.document, textProblems(json, recorder));
  if (depth === 0) recorder.reportIn(json.document, await shadowedIdentities(json.document.text, json.repeated));
  recorder.inputs.push(await input);
  return concludeRun(json.result ?? newRun(), source, json.document, recorder, json.repeated);
}

/** Reports what a run found. */
export function concludeRun(
  run: DocumentChecker,
  source: ManifestSource,
  document: TextDocument,
  recorder: Recorder,
  repeated: readonly RepeatedKey[] = [],
): CheckedManifest {
  const manifest: CheckedManifest = {
    source,
    document,
    root: run.root,
    lists: run.lists,
    linkedTypes: run.linkedTypes,
    aiCatalogs: run.aiCatalogs,
    wholeRoot: () => JSON.parse(document.text),
    repeatsKeyBelow: (path) => repeated.some((key) => path.every((step, at) => key.path[at] === step)),
    report: (problems) => recorder.reportIn(document, problems),
  };
  recorder.accept(run.draft, document);
  if (run.draft.isFull) {
    const { rule, message, path } = run.draft.firstHeld as PathProblem;
    recorder.notVerified("the check was given up", ...MANIFEST_RULES);
    recorder.reportLimit(manifestReadable, {
      fix: `start with the first, ${rule.id} at ${toPointer(path)}: ${message}`,
      document: source.name,
    });
    return { ...manifest, lists: [], linkedTypes: new Set(), aiCatalogs: [] };
  }
  return manifest;
}

/** How much was checked, as in "in 3 entries". `listed` leaves out the entries that a second document repeats. */
export function extentOf(manifests: readonly CheckedManifest[], listed?: readonly unknown[]): string | undefined {
  const lists = manifests.flatMap(({ lists }) => lists);
  if (lists.length === 0) return undefined;
  const amount = listed?.length ?? lists.reduce((sum, { entries }) => sum + entries.length, 0);
  return `in ${count(amount, "entry", "entries")}`;
}
