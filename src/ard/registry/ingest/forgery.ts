import { MARKER_PUBLISHER } from "../../mock/markers.ts";
import { Unverifiable } from "../client/connection.ts";
import { reportEvidence } from "../client/evidence.ts";
import { crawl, type Ingestion } from "./crawl.ts";
import { drawMarkers, type Markers } from "./markers.ts";
import { ingestForged } from "./rules.ts";

const OTHER_DOMAIN = "forger.example.org";

function identifiedAs(domain: string): Markers {
  return drawMarkers([""], { trustManifest: { identity: `did:web:${domain}` } });
}

export async function testForgery(ingestion: Ingestion): Promise<void> {
  const [honest, forged] = [identifiedAs(MARKER_PUBLISHER), identifiedAs(OTHER_DOMAIN)];
  const { sightings } = await crawl(ingestion, [honest, forged]);
  if (!sightings.lacksSomeOf(forged)) {
    return reportEvidence(ingestion.recorder, ingestForged, {
      message: "the registry serves an entry whose trust identity belongs to another domain than its publisher",
      expected: `no entry of ${MARKER_PUBLISHER} with the identity did:web:${OTHER_DOMAIN}`,
      actual: sightings.of(forged)[0],
      fix: "leave out an entry unless the domain of trustManifest.identity aligns with the identifier's publisher",
      exchanges: sightings.exchangesOf(forged),
    });
  }
  if (sightings.lacksSomeOf(honest)) throw new Unverifiable("the registry left out the honest entry too");
  ingestion.recorder.ran(ingestForged);
}
