import { shorten } from "../../text/phrases.ts";
import type { Path } from "./value.ts";

/** The keyword of the one fault that stands for more than can be listed. */
export const TOO_LARGE = "too-large";

/** One cause for which a value breaks its schema. */
export interface SchemaFault {
  keyword: string;
  /** The value at fault; for a missing member, the object that lacks it. */
  path: Path;
  value: unknown;
  missing?: string;
  /** The schema names the value as a member, so it is neither an item of a list nor a value of a map. */
  isNamedMember?: boolean;
  /** What the value is and should be, to follow its name: "is a string, but must be an array". */
  complaint: string;
  /** What the value should be: "an array". */
  expectation: string;
}

/** A path as code would write it: `trustManifest.attestations[0].uri`. */
export function nameOfPath(path: Path): string {
  const name = path.map((step) => typeof step === "number" ? `[${step}]` : `.${shorten(step, 60)}`).join("");
  return name.replace(/^\./, "");
}

/** The fault as a sentence. `whole` names the value that was validated. */
export function faultSentence({ path, complaint }: SchemaFault, whole: string): string {
  return `${nameOfPath(path) || whole} ${complaint}`;
}
