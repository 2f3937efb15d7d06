import type { Assessment } from "../../engine/assessment.ts";
import type { Rule } from "../../engine/rule.ts";
import { isObject, type JsonObject, member, type Path } from "../../io/json/value.ts";
import { isCatalogType } from "../media_type.ts";
import type { Revision } from "../revision.ts";
import { SCHEMA_RULES, schemaExplainer, trustManifest, unexplainedTerms } from "./checks/entry_schema.ts";
import { catalogDepth, DEEPEST_CATALOG, TOO_DEEP } from "./checks/nesting.ts";
import { entriesOf, manifestRoot, ROOT_RULES, rootFaults, rootMembers } from "./checks/root.ts";
import type { Draft, Fault } from "./draft.ts";
import type { Catalog } from "./entry_check.ts";
import { ENTRY_CHECKS } from "./rules.ts";
import { identifierAfter, type IdentifierRepair, withdrawCollisions } from "./safe_repairs.ts";

export type Outcomes = Pick<Assessment, "ran" | "notOffered" | "notVerified">;

/** Entries that share one scope for identifiers, and where each is written. */
export interface EntryList {
  entries: readonly unknown[];
  pathOf(index: number): Path;
  /** How many catalogs enclose these entries' own. */
  depth: number;
  inheritedContext?: unknown;
}

/** Runs every check on the parsed content of one document, inline catalogs included. */
export class DocumentRun {
  readonly drafts: Draft[] = [];
  readonly lists: EntryList[] = [];

  constructor(readonly outcomes: Outcomes, readonly revision?: Revision) {}

  async checkCatalog(catalog: unknown, path: Path, depth: number, inheritedContext?: unknown): Promise<void> {
    for (const draft of rootFaults(catalog)) {
      if (depth === 0 || draft.rule !== rootMembers) this.add({ ...draft, path: [...path, ...draft.path] }, depth);
    }
    const entries = entriesOf(catalog);
    this.outcomes.ran(...entries ? ROOT_RULES : [manifestRoot]);
    if (entries) {
      await this.checkEntries({ entries, depth, inheritedContext, pathOf: (index) => [...path, "entries", index] });
    }
  }

  async checkEntries(list: EntryList): Promise<void> {
    this.lists.push(list);
    const inline = await new EntriesRun(list, this).run();
    this.outcomes.notOffered("no catalog is nested", catalogDepth);
    for (const index of inline) {
      this.outcomes.ran(catalogDepth);
      const path = [...list.pathOf(index), "data"];
      if (list.depth < DEEPEST_CATALOG) {
        await this.checkCatalog(member(list.entries[index], "data"), path, list.depth + 1);
      } else this.add({ ...TOO_DEEP, rule: catalogDepth, path, atKey: true }, list.depth);
    }
  }

  /** ARD does not look inside an artifact, so a fault in a nested catalog cannot fail the manifest. */
  add(draft: Draft, depth: number): void {
    if (depth > 0 && draft.rule.severity === "error") draft.severity = "warning";
    this.drafts.push(draft);
  }
}

class EntriesRun implements Catalog {
  readonly entries: readonly unknown[];
  readonly revision?: Revision;
  readonly inheritedContext?: unknown;
  /** The terms of the current entry on which a check has reported an error. */
  readonly #explainedTerms = new Set<unknown>();
  readonly #identifierRepairs = new Map<number, IdentifierRepair>();

  constructor(private readonly list: EntryList, private readonly document: DocumentRun) {
    this.entries = list.entries;
    this.inheritedContext = list.inheritedContext;
    this.revision = document.revision;
  }

  report(index: number, rule: Rule, fault: Fault): void {
    if (rule.severity === "error" && fault.path.length === 1) this.#explainedTerms.add(fault.path[0]);
    const draft = draftAt(this.list, index, rule, fault);
    const identifier = identifierAfter(fault, this.entries[index]);
    if (identifier !== undefined) this.#identifierRepairs.set(index, { identifier, fault: draft });
    this.document.add(draft, this.list.depth);
  }

  notVerified(reason: string, rule: Rule): void {
    this.document.outcomes.notVerified(reason, rule);
  }

  /** Returns the indexes of the entries that hold an inline catalog. */
  async run(): Promise<number[]> {
    const visitors = ENTRY_CHECKS.map((check) => check.start(this));
    const applied = visitors.map(() => false);
    const inline: number[] = [];
    const rejected: [index: number, terms: string[]][] = [];
    let hasTrustManifest = false;
    this.entries.forEach((entry, index) => {
      if (this.#explainedTerms.size > 0) this.#explainedTerms.clear();
      if (isObject(entry)) {
        for (let at = 0; at < visitors.length; at++) if (visitors[at].visit(entry, index)) applied[at] = true;
        hasTrustManifest ||= entry.trustManifest !== undefined;
        if (holdsCatalog(entry)) inline.push(index);
      }
      const terms = unexplainedTerms(entry, this.#explainedTerms);
      if (terms) rejected.push([index, terms]);
    });
    const explain = rejected.length > 0 ? await schemaExplainer() : undefined;
    for (const [index, terms] of rejected) {
      for (const [rule, fault] of explain!(this.entries[index], terms)) this.report(index, rule, fault);
    }
    for (const visitor of visitors) await visitor.finish?.();
    withdrawCollisions(this.#identifierRepairs, this.entries);

    const { outcomes } = this.document;
    outcomes.ran(...SCHEMA_RULES.filter((rule) => rule !== trustManifest || hasTrustManifest));
    outcomes.notOffered("no entry has a trustManifest", trustManifest);
    ENTRY_CHECKS.forEach(({ rules, looksAt }, at) => {
      if (applied[at]) outcomes.ran(...rules);
      else outcomes.notOffered(`no entry has ${looksAt}`, ...rules);
    });
    return inline;
  }
}

function holdsCatalog({ data, type }: JsonObject): boolean {
  return isObject(data) && isCatalogType(type);
}

/** Moves a fault's path from its entry to the document's root. */
export function draftAt(list: EntryList, index: number, rule: Rule, fault: Fault): Draft {
  return { ...fault, rule, subject: subjectOf(list.entries[index]), path: [...list.pathOf(index), ...fault.path] };
}

const NAMING_TERMS = ["identifier", "id", "url", "displayName", "name"];

function subjectOf(entry: unknown): string | undefined {
  for (const term of NAMING_TERMS) {
    const name = member(entry, term);
    if (typeof name === "string" && name !== "") return name;
  }
}
