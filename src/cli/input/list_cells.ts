import { isCredentialName, isTargetsCredential } from "../../io/credentials.ts";
import { MASK } from "../../io/secrets.ts";

export type ListCell = [heading: string, value: string];

// Long, with letters and digits run together, as a token is and a name, a date or a ticket's number is not.
const LIKE_TOKEN = /^(?=.*[a-z]\d)(?=.*\d[a-z])[\w+/=.~-]*[a-z\d]{20}[\w+/=.~-]*$|^(bearer|basic) [\w+/=.~-]{12,}$/i;
const LONGEST_TOKEN = 4096;

/** A column without a heading is named for its place, and so is one that repeats a heading. */
export function distinctHeadings(written: readonly string[], width: number): string[] {
  return Array.from({ length: width }, (_, column) => {
    const heading = written[column];
    if (!heading) return `column ${column + 1}`;
    return written.indexOf(heading) < column ? `${heading} (column ${column + 1})` : heading;
  });
}

function isSecret(heading: string, value: string): boolean {
  // "Country code" and "Project key" name no secret, so under such headings the value decides.
  const isAmbiguous = isCredentialName(heading) && !isTargetsCredential(heading, "word");
  return (value !== "" && isCredentialName(heading) && !isAmbiguous) || LIKE_TOKEN.test(value.slice(0, LONGEST_TOKEN));
}

/** The cells of a row besides its target, with those that hold a credential masked. */
export function cellsBeside(targetColumn: number, cells: readonly string[], headings: readonly string[]): ListCell[] {
  return headings.map((heading, column): ListCell => {
    const value = cells[column] ?? "";
    return [heading, isSecret(heading.replace(/ \(column \d+\)$/, ""), value) ? MASK : value];
  }).filter((_, column) => column !== targetColumn);
}
