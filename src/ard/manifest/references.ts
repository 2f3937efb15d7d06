import { isCovered } from "../../artifacts/trust/coverage.ts";
import type { Complaint } from "../../document/document.ts";
import { type JsonObject, type Path, type Sequence } from "../../document/json/value.ts";
import { withoutSlips } from "../model/identifier.ts";
import type { IdentifierRepair } from "./safe_repairs.ts";

const URN = /^\s*urn:/i;

interface Reference {
  urn: string;
  index: number;
  /** From the entry. */
  path: Path;
}

/** The strings in a list's entries, such as @id, that may name one of them. */
export class References {
  readonly #found: Reference[] = [];
  readonly #path: (string | number)[] = [];
  #entry: unknown;
  #firstNoted = Infinity;

  /** Once an identifier needs repair, each later entry is passed here, so that it need not be parsed again. */
  note(entry: unknown, index: number): void {
    this.#firstNoted = Math.min(this.#firstNoted, index);
    this.#search(entry, index);
  }

  #search(value: unknown, index: number): void {
    const path = this.#path;
    if (path.length === 0) this.#entry = value;
    if (typeof value === "string") {
      if (URN.test(value) && !isCovered(this.#entry, path, "entry")) {
        this.#found.push({ urn: value, index, path: [...path] });
      }
    } else if (Array.isArray(value)) {
      for (let at = 0; at < value.length; at++) this.#searchBelow(at, value[at], index);
    } else if (typeof value === "object" && value !== null) {
      for (const key in value) {
        if (path.length > 0 || !isKept(key)) this.#searchBelow(key, (value as JsonObject)[key], index);
      }
    }
  }

  #searchBelow(step: string | number, value: unknown, index: number): void {
    this.#path.push(step);
    this.#search(value, index);
    this.#path.pop();
  }

  /** Makes the repair of a URN also change the strings that equal it, in every entry of the list. */
  includeIn(
    repairs: ReadonlyMap<number, IdentifierRepair>,
    written: readonly unknown[],
    list: { entries: Sequence; pathOf(index: number): Path },
  ): void {
    if (repairs.size === 0) return;
    let unnoted = 0;
    for (const entry of list.entries) {
      if (unnoted === this.#firstNoted) break;
      this.#search(entry, unnoted++);
    }
    if (this.#found.length === 0) return;

    const faults = new Map<unknown, Complaint>();
    for (const [index, { fault }] of repairs) {
      const old = written[index];
      if (fault.replacement === undefined || typeof old !== "string" || !URN.test(old)) continue;
      faults.set(old, fault);
      // An @id may have the right prefix already.
      if (fault.isSuggested) faults.set(withoutSlips(old), fault);
    }
    for (const { urn, index, path } of this.#found) {
      const named = faults.get(urn);
      // Each version of a resource takes its own references along.
      const fault = named && (faults.get(written[index]) === named ? repairs.get(index)?.fault : named);
      const isAnothersId = path.length === 1 && path[0] === "@id" && fault !== repairs.get(index)?.fault;
      if (fault && !isAnothersId) (fault.sameAt ??= []).push([...list.pathOf(index), ...path]);
    }
  }
}

/** An inline artifact is not ours to change, and a name or address is no reference. */
function isKept(term: string): boolean {
  return term === "identifier" || term === "displayName" || term === "url" || term === "data";
}
