import type { JsonObject } from "../../../document/json/value.ts";
import type { Entry } from "../../mock/entry.ts";
import { drawMarker, drawToken, MARKER_PUBLISHER } from "../../mock/markers.ts";

/** Entries with one token in their identifiers. A search for that token finds them, however they are respelled. */
export interface Markers {
  token: string;
  entries: Entry[];
}

/** One entry for each ending of the identifier. */
export function drawMarkers(endings: readonly string[] = [""], terms: JsonObject = {}): Markers {
  const token = drawToken();
  const entries = endings.map((ending, index) =>
    drawMarker({
      identifier: `urn:air:${MARKER_PUBLISHER}:${token}${ending}`,
      // A registry may merge entries with one name or one address.
      displayName: `Marker ${token} ${drawToken()}`,
      url: `https://${MARKER_PUBLISHER}/${token}/${index + 1}.json`,
      description: `A test entry that ard-check made, named ${token}. It offers nothing.`,
      representativeQueries: [token, `find the marker ${token}`],
      ...terms,
    })
  );
  return { token, entries };
}

export function hasToken(identifier: string, { token }: Markers): boolean {
  return identifier.toLowerCase().includes(token);
}
