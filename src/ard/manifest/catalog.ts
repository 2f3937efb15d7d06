import { isCovered } from "../../artifacts/trust/coverage.ts";
import { onDemand } from "../../artifacts/on_demand.ts";
import type { Recorder } from "../../engine/recorder.ts";
import type { Rule } from "../../engine/rule.ts";
import { isObject, type JsonObject, member, type Path, type Sequence } from "../../document/json/value.ts";
import { isCatalogType } from "../model/media_type.ts";
import { hasTrustMaterial } from "../model/trust_material.ts";
import type { Revision } from "../model/revision.ts";
import { declaresAiCatalog } from "./ai_catalog/applies.ts";
import type { AiCatalogCheck } from "./ai_catalog/check.ts";
import { type Explain, SCHEMA_RULES, schemaExplainer, trustManifest, unexplainedTerms } from "./checks/entry_schema.ts";
import { catalogDepth, DEEPEST_CATALOG, TOO_DEEP } from "./checks/nesting.ts";
import { entriesOf, manifestRoot, ROOT_RULES, rootMembers, rootProblems } from "./checks/root.ts";
import type { Complaint, PathProblem } from "../../document/document.ts";
import type { Catalog } from "./entry_check.ts";
import { leavesUnchecked } from "./leaves_unchecked.ts";
import { References } from "./references.ts";
import { ENTRY_CHECKS } from "./rules.ts";
import {
  identifierAfter,
  type IdentifierRepair,
  leaveToSigner,
  withdrawCollisions,
  withdrawSplits,
} from "./safe_repairs.ts";

const aiCatalogChecks = onDemand(() => import("./ai_catalog/check.ts"));

const TERMS_EXPLAINED_BY = new Map(
  ENTRY_CHECKS.flatMap(({ rules, explainsTerms }) =>
    rules.filter(({ severity }) => severity === "error").map((rule) => [rule, explainsTerms] as const)
  ),
);

/** Entries that share one scope for identifiers, and where each is written. */
export interface EntryList {
  entries: Sequence;
  pathOf(index: number): Path;
  /** How many catalogs enclose these entries' own. */
  depth: number;
  inheritedContext?: unknown;
  /** A signature or digest may cover these entries, so that any repair would break it. */
  isSealed?: boolean;
  /** The indexes of the entries with inline data or trust material, once the entries have been checked. */
  atHand?: number[];
  /** Present where the entries are also held to AI Catalog. */
  aiCatalog?: AiCatalogCheck;
}

/** Runs every check on the parsed content of one document, inline catalogs included. */
export class DocumentChecker {
  /** A draft, because a document may be read a second time, and its findings need its text. */
  readonly draft: Recorder;
  root?: unknown;
  readonly lists: EntryList[] = [];
  readonly linkedTypes = new Set<string>();
  /** The outermost catalogs that are held to AI Catalog. */
  readonly aiCatalogs: AiCatalogCheck[] = [];

  /** ARD does not look inside an artifact, so by default a fault in a nested catalog cannot fail the manifest. */
  readonly #nested: Recorder;

  constructor(recorder: Recorder, readonly revision?: Revision, private readonly isAiCatalog = false) {
    this.draft = recorder.draft();
    this.#nested = this.draft.withinNested();
  }

  async checkCatalog(
    catalog: unknown,
    path: Path,
    depth: number,
    entries: Sequence | undefined = entriesOf(catalog),
    isInSealed = false,
    outer?: AiCatalogCheck,
  ): Promise<void> {
    for (const problem of rootProblems(catalog)) {
      if (depth === 0 || problem.rule !== rootMembers) {
        this.recorderAt(depth).hold({ ...problem, path: [...path, ...problem.path] });
      }
    }
    const isSealed = isInSealed || isCovered(catalog, ["entries"]);
    const aiCatalog = this.isAiCatalog || outer || declaresAiCatalog(catalog)
      ? new (await aiCatalogChecks()).AiCatalogCheck(catalog, path, this.draft, outer)
      : undefined;
    if (aiCatalog && !outer) this.aiCatalogs.push(aiCatalog);
    if (entries) {
      await this.checkEntries({
        entries,
        depth,
        isSealed,
        aiCatalog,
        pathOf: (index) => path.length === 0 ? ["entries", index] : [...path, "entries", index],
      });
    }
    this.draft.ran(...entries ? ROOT_RULES : [manifestRoot]);
  }

  async checkEntries(list: EntryList): Promise<void> {
    this.lists.push(list);
    const inline = await new EntriesRun(list, this).run();
    this.draft.notOffered("no catalog is nested", catalogDepth);
    for (const index of inline) {
      if (this.draft.isFull) return;
      this.draft.ran(catalogDepth);
      const path = [...list.pathOf(index), "data"];
      if (list.depth < DEEPEST_CATALOG) {
        const entry = list.entries.at(index) as JsonObject;
        const isSealed = list.isSealed || isCovered(entry, ["data"], "entry");
        await this.checkCatalog(entry.data, path, list.depth + 1, entriesOf(entry.data), isSealed, list.aiCatalog);
      } else this.recorderAt(list.depth).hold({ ...TOO_DEEP, rule: catalogDepth, path, atKey: true });
    }
  }

  recorderAt(depth: number): Recorder {
    return depth > 0 ? this.#nested : this.draft;
  }
}

class EntriesRun implements Catalog {
  readonly entries: Sequence;
  readonly identifiers: unknown[] = [];
  readonly revision?: Revision;
  readonly inheritedContext?: unknown;
  /** The terms of the current entry on which a check has reported an error. */
  readonly #explainedTerms = new Set<unknown>();
  readonly #identifierRepairs = new Map<number, IdentifierRepair>();
  #index = -1;
  #entry: unknown;

  constructor(private readonly list: EntryList, private readonly document: DocumentChecker) {
    this.entries = list.entries;
    this.inheritedContext = list.inheritedContext;
    this.revision = document.revision;
  }

  report(index: number, rule: Rule, fault: Complaint): void {
    if (this.document.draft.isFull) return;
    if (TERMS_EXPLAINED_BY.get(rule)?.includes(fault.path[0] as string)) this.#explainedTerms.add(fault.path[0]);
    const entry = index === this.#index ? this.#entry : this.entries.at(index);
    const problem = problemAt(this.list, index, rule, fault, entry);
    problem.blocks ||= rule.severity === "error" && leavesUnchecked(fault, entry);
    if ((fault.severity ?? rule.severity) === "error") this.list.aiCatalog?.noteArdError(rule, fault, entry);
    const hasRepair = (fault.replacement ?? fault.rewrite) !== undefined;
    const isUnsafe = hasRepair && (this.list.isSealed || isCovered(entry, fault.path, "entry"));
    if (isUnsafe) leaveToSigner(problem);
    const identifier = isUnsafe ? undefined : identifierAfter(fault, entry);
    if (identifier !== undefined) this.#identifierRepairs.set(index, { identifier, fault: problem });
    this.document.recorderAt(this.list.depth).hold(problem);
  }

  notVerified(reason: string, rule: Rule): void {
    this.document.draft.notVerified(reason, rule);
  }

  /** Returns the indexes of the entries that hold an inline catalog. */
  async run(): Promise<number[]> {
    const { draft, linkedTypes } = this.document;
    const visitors = ENTRY_CHECKS.map((check) => check.start(this));
    const applied = visitors.map(() => false);
    const inline: number[] = [];
    const atHand: number[] = this.list.atHand = [];
    const references = new References();
    let explain: Explain | undefined;
    let hasTrustManifest = false;
    for (const entry of this.entries) {
      if (this.document.draft.isFull) return [];
      const index = ++this.#index;
      this.#entry = entry;
      if (this.#explainedTerms.size > 0) this.#explainedTerms.clear();
      if (this.#identifierRepairs.size > 0) references.note(entry, index);
      this.identifiers.push(isObject(entry) ? entry.identifier : undefined);
      if (isObject(entry)) {
        for (let at = 0; at < visitors.length; at++) if (visitors[at].visit(entry, index)) applied[at] = true;
        hasTrustManifest ||= entry.trustManifest !== undefined;
        if (typeof entry.url === "string") linkedTypes.add(typeof entry.type === "string" ? entry.type : "");
        if (entry.data !== undefined || hasTrustMaterial(entry)) atHand.push(index);
        if (holdsCatalog(entry)) inline.push(index);
      }
      this.list.aiCatalog?.visit(entry, index);
      const terms = unexplainedTerms(entry, this.#explainedTerms);
      if (!terms) continue;
      explain ??= await schemaExplainer();
      for (const [rule, fault] of explain(entry, terms)) this.report(index, rule, fault);
    }
    for (const visitor of visitors) await visitor.finish?.();
    withdrawCollisions(this.#identifierRepairs, this.identifiers, this.entries);
    withdrawSplits(this.#identifierRepairs, this.identifiers);
    references.includeIn(this.#identifierRepairs, this.identifiers, this.list);

    draft.ran(...SCHEMA_RULES.filter((rule) => rule !== trustManifest || hasTrustManifest));
    draft.notOffered("no entry has a trustManifest", trustManifest);
    ENTRY_CHECKS.forEach(({ rules, looksAt }, at) => {
      if (applied[at]) draft.ran(...rules);
      else draft.notOffered(`no entry has ${looksAt}`, ...rules);
    });
    return inline;
  }
}

function holdsCatalog({ data, type }: JsonObject): boolean {
  return isObject(data) && isCatalogType(type);
}

/** Moves a fault's path from its entry to the document's root. */
export function problemAt(
  list: EntryList,
  index: number,
  rule: Rule,
  fault: Complaint,
  entry: unknown = list.entries.at(index),
): PathProblem {
  // Not a spread: faults have many shapes, and copying those is slow.
  const { message, cause, label, fix, severity, atKey, span, replacement, rewrite, isSuggested, blocks } = fault;
  const path = fault.path.length === 0 ? list.pathOf(index) : list.pathOf(index).concat(fault.path);
  const subject = subjectOf(entry);
  return {
    rule,
    path,
    subject,
    message,
    cause,
    label,
    fix,
    severity,
    atKey,
    span,
    replacement,
    rewrite,
    isSuggested,
    blocks,
  };
}

const NAMING_TERMS = ["identifier", "id", "url", "displayName", "name"];

function subjectOf(entry: unknown): string | undefined {
  for (const term of NAMING_TERMS) {
    const name = member(entry, term);
    if (typeof name === "string" && name !== "") return name;
  }
}
