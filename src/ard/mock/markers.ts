import type { JsonObject } from "../../document/json/value.ts";
import type { Entry } from "./entry.ts";

export const MARKER_PUBLISHER = "ard-check.example.com";

/** Letters and digits that nobody can guess, short enough for a narrow column. */
export function drawToken(): string {
  return `m${crypto.randomUUID().replaceAll("-", "").slice(0, 11)}`;
}

/** A valid entry with a fresh identifier, which ends in a token that no other term holds. `terms` replace its own. */
export function drawMarker(terms: JsonObject = {}): Entry {
  return {
    identifier: `urn:air:${MARKER_PUBLISHER}:agent:${drawToken()}`,
    displayName: "Marker of ard-check",
    type: "application/a2a-agent-card+json",
    url: `https://${MARKER_PUBLISHER}/agent-card.json`,
    description: "A test entry that ard-check made. It offers nothing.",
    representativeQueries: ["find the marker of ard-check", "show a test entry"],
    ...terms,
  };
}

/** Only the token is sought, so that a layout may escape or drop the rest of the identifier. */
export function isPrinted({ identifier }: { identifier: string }, printed: string): boolean {
  return printed.includes(identifier.split(":").at(-1)!);
}
