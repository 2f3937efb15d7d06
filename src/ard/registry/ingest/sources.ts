import type { Rule } from "../../../engine/rule.ts";
import { WELL_KNOWN } from "../../model/well_known.ts";
import { reportEvidence } from "../client/evidence.ts";
import { crawl, type Ingestion } from "./crawl.ts";
import { drawMarkers, type Markers } from "./markers.ts";
import { ingestInPage, ingestManifest, ingestRuns } from "./rules.ts";

/** {site} with no longer path after it, which is the address of the home page. */
const NAMES_HOME_PAGE = /\{site\}(?!\/[\w.])/;

/** Tests both sources of entries. Returns whether the manifest's entry got through. */
export async function testSources(ingestion: Ingestion): Promise<boolean> {
  const { recorder, command } = ingestion;
  const [inManifest, inPage] = [drawMarkers(), drawMarkers()];
  const { sightings, requested } = await crawl(ingestion, [inManifest], [inPage]);
  if (sightings.lacksSomeOf(inManifest) && sightings.lacksSomeOf(inPage)) {
    const wasRead = requested.size > 0;
    recorder.report(ingestRuns, {
      message: wasRead
        ? "the test site was read, and the registry serves none of its entries"
        : `the command ended, and nothing asked the test site for its home page or ${WELL_KNOWN}`,
      fix: wasRead
        ? "let the command return only when the crawl is done, and let the registry accept entries from a loopback site"
        : "let the registry reach the site, which listens on 127.0.0.1; docs/consumers.md shows how",
    });
    recorder.notVerified("no entry of the test site was seen in the registry", ingestManifest, ingestInPage);
    return false;
  }
  recorder.ran(ingestRuns);

  function judge(rule: Rule, markers: Markers, path: string, source: string): void {
    if (!sightings.lacksSomeOf(markers)) return recorder.ran(rule);
    reportEvidence(recorder, rule, {
      message: `the registry does not ingest ${source}`,
      expected: markers.entries[0].identifier,
      actual: requested.has(path) ? `${path} was read, and its entry is not served` : `${path} was never requested`,
      fix: `index the entries of ${source}`,
      exchanges: sightings.exchangesOf(markers),
    });
  }
  judge(ingestManifest, inManifest, WELL_KNOWN, "a site's manifest");
  if (requested.has("/") || NAMES_HOME_PAGE.test(command)) judge(ingestInPage, inPage, "/", "a page's JSON-LD markup");
  else recorder.notVerified("the command does not name the home page; also give the registry {site}", ingestInPage);
  return !sightings.lacksSomeOf(inManifest);
}
