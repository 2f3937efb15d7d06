import type { Complaint, PathProblem } from "../../../document/document.ts";
import { nameOfPath } from "../../../document/json/schema_fault.ts";
import { isObject, type JsonObject, member, type Path } from "../../../document/json/value.ts";
import type { Recorder } from "../../../engine/recorder.ts";
import type { Rule } from "../../../engine/rule.ts";
import { kindOf, listed, number, quote } from "../../../text/phrases.ts";
import { publisherOf } from "../../model/identifier.ts";
import { unique } from "../checks/identifier_unique.ts";
import {
  catalogAdvice,
  catalogDraft,
  catalogLevel,
  catalogParties,
  catalogStructure,
  catalogVersion,
  CURRENT_VERSION,
  draftStructure,
} from "./rules.ts";
import { checkEntry, type Fault, rootShape, type Walk } from "./shapes.ts";

/** Far below the limit on all findings, which would end ARD's checks too. */
const MOST_FINDINGS = 1000;

/** What is known of a catalog together with those that it holds inline. */
class Tally {
  findings = 0;
  isValid = true;
  isEveryEntrySigned = true;
  hasEntries = false;
  /** The terms on which ARD has an error. */
  readonly refusedByArd = new Set<string>();
}

/** Holds one catalog to AI Catalog's structure, while ARD's checks go through its entries. */
export class AiCatalogCheck implements Walk {
  readonly path: (string | number)[] = [];
  readonly #tally: Tally;
  /** The specVersion, if it is well formed and not the current one. */
  readonly #otherVersion?: string;
  readonly #hasHost: boolean;
  #index?: number;
  #entry: unknown;

  constructor(root: unknown, private readonly at: Path, private readonly draft: Recorder, outer?: AiCatalogCheck) {
    this.#tally = outer ? outer.#tally : new Tally();
    this.#hasHost = member(root, "host") !== undefined;
    const version = member(root, "specVersion");
    const isWellFormed = typeof version === "string" && /^\d+\.\d+$/.test(version);
    if (isWellFormed && version !== CURRENT_VERSION) {
      this.#otherVersion = version;
      draft.notOffered(`specVersion is not "${CURRENT_VERSION}"`, catalogStructure);
    }
    if (!Array.isArray(member(root, "entries"))) {
      this.reportedElsewhere();
      outer?.reportedElsewhere();
      return;
    }
    draft.ran(catalogVersion, catalogParties, catalogAdvice);
    if (this.#otherVersion === undefined) draft.ran(catalogStructure);
    else {
      draft.ran(draftStructure);
      if (outer && outer.#otherVersion !== version) this.#hold(this.#draftNote(""));
    }
    if (!isWellFormed) {
      this.#tally.isValid = false;
      const { path, message, fix } = versionFault(version);
      this.#hold({ rule: catalogVersion, path: [...at, ...path], message, fix });
    }
    rootShape(root, this);
  }

  visit(entry: unknown, index: number): void {
    this.#index = index;
    this.#entry = entry;
    checkEntry(entry, this);
    this.#tally.hasEntries = true;
    this.#tally.isEveryEntrySigned &&= isSignedByPublisher(entry);
  }

  /** Learns of an error of ARD's in an entry. */
  noteArdError(rule: Rule, { path }: Complaint, entry: unknown): void {
    if (rule === unique) return this.reportedElsewhere();
    // The finding for a missing term stands at the entry, or at the key that seems meant for it.
    const lacksName = rule.id === "entry-required" && member(entry, "displayName") === undefined;
    this.#tally.refusedByArd.add(lacksName ? "displayName" : String(path[0] ?? "entries"));
  }

  report({ says, fix, atKey, isAdvice }: Fault): void {
    const { path } = this;
    const isParty = path[0] === "host" || path[0] === "publisher";
    const structure = this.#otherVersion === undefined ? catalogStructure : draftStructure;
    const rule = isAdvice ? catalogAdvice : isParty ? catalogParties : structure;
    if (!isAdvice) this.#tally.isValid = false;
    const identifier = member(this.#entry, "identifier");
    this.#hold({
      rule,
      path: [...this.at, ...this.#index === undefined ? [] : ["entries", this.#index], ...path],
      message: `${nameOfPath(path)} ${says} (AI Catalog ${CURRENT_VERSION}; ARD allows this)`,
      cause: `${path.filter((step) => typeof step === "string").join(".")} ${says}`,
      subject: typeof identifier === "string" ? identifier : undefined,
      fix,
      atKey,
    });
  }

  reportedElsewhere(): void {
    this.#tally.isValid = false;
    if (this.#otherVersion !== undefined) return;
    this.draft.failedElsewhere("another rule reports the fault", catalogStructure);
  }

  /** Every entry carries its publisher's signature, which may or may not verify. */
  get isSigned(): boolean {
    return this.#tally.hasEntries && this.#tally.isEveryEntrySigned;
  }

  /** The notes on the draft or level, for an outermost catalog. `isTrusted` means signed and verified. */
  conclusion(isTrusted: boolean): PathProblem[] {
    const { findings, isValid, refusedByArd } = this.#tally;
    const notes: PathProblem[] = [];
    if (findings > MOST_FINDINGS) {
      const message = `only the first ${number(MOST_FINDINGS)} of ${number(findings)} AI Catalog findings are shown`;
      notes.push({ rule: catalogLevel, path: this.at, message, cause: "left out" });
    }
    const terms = listed([...refusedByArd].map(quote));
    const difference = isValid && terms ? `; the errors on ${terms} are ARD's, which is stricter` : "";
    if (this.#otherVersion !== undefined) notes.push(this.#draftNote(difference));
    else if (isValid) {
      const level = !this.#hasHost ? "Minimal" : isTrusted ? "Trusted" : "Discoverable";
      const message = `this is a valid AI Catalog at the ${level} level${difference}`;
      notes.push({ rule: catalogLevel, path: [...this.at, "specVersion"], message, cause: level });
    }
    return notes;
  }

  #draftNote(difference: string): PathProblem {
    const version = this.#otherVersion!;
    const meaning = version === "1.0"
      ? "an AI Catalog draft older than"
      : "not a known version of AI Catalog; the current one is";
    const message = `${quote(version)} is ${meaning} "${CURRENT_VERSION}"${difference}`;
    return { rule: catalogDraft, path: [...this.at, "specVersion"], message, cause: "other version" };
  }

  #hold(problem: PathProblem): void {
    if (++this.#tally.findings <= MOST_FINDINGS) this.draft.hold(problem);
    else if (problem.rule.core) this.draft.failedElsewhere("its findings are past the limit", problem.rule);
  }
}

function versionFault(version: unknown): Complaint {
  const fix = `"specVersion": "${CURRENT_VERSION}"`;
  if (version === undefined) {
    return { path: [], message: 'AI Catalog requires "specVersion", though ARD does not', fix: `add ${fix}` };
  }
  const shown = typeof version === "string" ? quote(version) : kindOf(version);
  const message =
    `specVersion is ${shown}, but must be a string of two numbers and a dot (AI Catalog; ARD allows this)`;
  return { path: ["specVersion"], message, fix };
}

function isSignedByPublisher(entry: unknown): boolean {
  if (!isObject(entry) || !Array.isArray(entry.trustManifests) || typeof entry.identifier !== "string") return false;
  const signer = `did:web:${publisherOf(entry.identifier)}`;
  return entry.trustManifests.some((each: JsonObject) => member(member(each, "signature"), "signer") === signer);
}
