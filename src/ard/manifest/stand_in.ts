import type { JsonObject } from "../../document/json/value.ts";
import { quote } from "../../text/phrases.ts";
import type { Complaint } from "../../document/document.ts";
import { misnamedMemberFor } from "./terms.ts";

/** One fault for an absent `term` and the key that stands in for it, if there is such a key. */
export function renameComplaint(owner: string, term: string, object: JsonObject): Complaint | undefined {
  const standIn = misnamedMemberFor(term, object);
  return standIn && {
    path: [standIn.key],
    atKey: true,
    message: `${owner} has ${quote(standIn.key)} where ARD expects "${term}"`,
    label: `expected "${term}"`,
    fix: `rename ${quote(standIn.key)} to "${term}"`,
    replacement: standIn.isCertain ? term : undefined,
  };
}
