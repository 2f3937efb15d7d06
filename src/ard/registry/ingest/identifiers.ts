import type { Rule } from "../../../engine/rule.ts";
import { listed } from "../../../text/phrases.ts";
import type { Revision } from "../../model/revision.ts";
import { Unverifiable } from "../client/connection.ts";
import { reportByRevision } from "../probes/identifiers/appendix_c.ts";
import { crawl, type Ingestion } from "./crawl.ts";
import { drawMarkers, type Markers } from "./markers.ts";
import { ingestEscapesDistinct, ingestIdentifierKept, ingestKindsDistinct } from "./rules.ts";

export async function testIdentifiers(ingestion: Ingestion, revision?: Revision): Promise<void> {
  const { recorder } = ingestion;
  const ordinary = drawMarkers();
  const capitals = drawMarkers(["-MixedCase"]);
  const kinds = drawMarkers([":mcp", ":a2a"]);
  const escapes = drawMarkers(["-a%2Fb", "-a%2fb"]);
  // Of a merged pair, the survivor may be the one whose spelling was already the registry's own.
  const mixedEscapes = drawMarkers(["-a%2Fb%2fc"]);
  const { sightings } = await crawl(ingestion, [ordinary, capitals, kinds, escapes, mixedEscapes]);
  if (sightings.lacksSomeOf(ordinary)) {
    throw new Unverifiable("the registry took nothing from a manifest with capitals, escapes and kinds");
  }

  const published = ({ entries }: Markers): string[] => entries.map(({ identifier }) => identifier);
  function report(rule: Rule, markers: Markers, message: string): void {
    reportByRevision({ recorder, revision }, rule, {
      message,
      expected: listed(published(markers), "and"),
      actual: listed(sightings.of(markers), "and"),
      fix: "store and compare whole identifiers, character by character",
      exchanges: sightings.exchangesOf(markers),
    });
  }

  const features = { "capitals": capitals, "a kind": kinds, "percent escapes": mixedEscapes };
  for (const [feature, markers] of Object.entries(features)) {
    const served = sightings.of(markers);
    if (served.length === 0) {
      recorder.notVerified(`the registry took no identifier with ${feature}`, ingestIdentifierKept);
    } else if (served.every((identifier) => published(markers).includes(identifier))) {
      recorder.ran(ingestIdentifierKept);
    } else report(ingestIdentifierKept, markers, `the registry changes an identifier with ${feature}`);
  }

  function judgePair(rule: Rule, pair: Markers, difference: string): void {
    if (!sightings.lacksSomeOf(pair)) recorder.ran(rule);
    else if (sightings.of(pair).length === 0) {
      recorder.notVerified("the registry took neither of the two entries", rule);
    } else report(rule, pair, `the registry merges two identifiers that differ only in ${difference}`);
  }
  judgePair(ingestKindsDistinct, kinds, "their kind");
  judgePair(ingestEscapesDistinct, escapes, "the case of an escape");
}
