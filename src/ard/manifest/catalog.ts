import type { Assessment } from "../../engine/assessment.ts";
import type { Rule } from "../../engine/rule.ts";
import { isObject, member, type Path } from "../../io/json/value.ts";
import type { Revision } from "../revision.ts";
import { SCHEMA_RULES, schemaFaults, trustManifest } from "./checks/entry_schema.ts";
import { entriesOf, manifestRoot, ROOT_RULES, rootFaults } from "./checks/root.ts";
import type { Draft, Fault } from "./draft.ts";
import type { Catalog } from "./entry_check.ts";
import { ENTRY_CHECKS } from "./rules.ts";

export type Outcomes = Pick<Assessment, "ran" | "notOffered" | "notVerified">;

/** Runs every check of a parsed manifest. */
export async function checkCatalog(manifest: unknown, outcomes: Outcomes, revision?: Revision): Promise<Draft[]> {
  const drafts = [...rootFaults(manifest)];
  const entries = entriesOf(manifest);
  outcomes.ran(...entries ? ROOT_RULES : [manifestRoot]);
  if (entries) await new EntriesRun(entries, ["entries"], drafts, outcomes, revision).run();
  return drafts;
}

class EntriesRun implements Catalog {
  /** The terms of the current entry on which a check has reported an error. */
  readonly #explainedTerms = new Set<unknown>();

  constructor(
    readonly entries: readonly unknown[],
    private readonly path: Path,
    private readonly drafts: Draft[],
    private readonly outcomes: Outcomes,
    readonly revision?: Revision,
  ) {}

  report(index: number, rule: Rule, fault: Fault): void {
    if (rule.severity === "error" && fault.path.length === 1) this.#explainedTerms.add(fault.path[0]);
    const subject = subjectOf(this.entries[index]);
    this.drafts.push({ ...fault, rule, subject, path: [...this.path, index, ...fault.path] });
  }

  notVerified(reason: string, rule: Rule): void {
    this.outcomes.notVerified(reason, rule);
  }

  async run(): Promise<void> {
    const visitors = ENTRY_CHECKS.map((check) => check.start(this));
    const applied = visitors.map(() => false);
    let hasTrustManifest = false;
    this.entries.forEach((entry, index) => {
      if (this.#explainedTerms.size > 0) this.#explainedTerms.clear();
      if (isObject(entry)) {
        for (let at = 0; at < visitors.length; at++) if (visitors[at].visit(entry, index)) applied[at] = true;
        hasTrustManifest ||= entry.trustManifest !== undefined;
      }
      for (const [rule, fault] of schemaFaults(entry, this.#explainedTerms)) this.report(index, rule, fault);
    });
    for (const visitor of visitors) await visitor.finish?.();

    this.outcomes.ran(...SCHEMA_RULES.filter((rule) => rule !== trustManifest || hasTrustManifest));
    this.outcomes.notOffered("no entry has a trustManifest", trustManifest);
    ENTRY_CHECKS.forEach(({ rules, looksAt }, at) => {
      if (applied[at]) this.outcomes.ran(...rules);
      else this.outcomes.notOffered(`no entry has ${looksAt}`, ...rules);
    });
  }
}

const NAMING_TERMS = ["identifier", "id", "url", "displayName", "name"];

function subjectOf(entry: unknown): string | undefined {
  for (const term of NAMING_TERMS) {
    const name = member(entry, term);
    if (typeof name === "string" && name !== "") return name;
  }
}
