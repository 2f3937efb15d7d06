import type { Recorder } from "../../engine/recorder.ts";
import type { Reply } from "../../io/http/client.ts";
import { listed, quote } from "../../text/phrases.ts";
import { publisherOf } from "../model/identifier.ts";
import type { CheckedManifest } from "../manifest/check_manifest.ts";
import { identifiersOf } from "../manifest/checks/identifier_unique.ts";
import { essenceOf } from "../../io/http/media_type.ts";
import { CATALOG_TYPE } from "../model/media_type.ts";
import { isSameOrBelow } from "../model/publisher_domain.ts";
import { withRedirect } from "./redirects.ts";
import { publisherCors, publisherForeign, publisherMediaType } from "./rules.ts";
import type { Visit } from "./visit.ts";

export const SERVING_RULES = [publisherMediaType, publisherCors, publisherForeign];

const FINE_TYPES = new Set<unknown>(["application/json", "application/ld+json", "application/ard+json", CATALOG_TYPE]);

export function checkMediaType({ url, headers }: Reply, visit: Visit, recorder: Recorder): void {
  recorder.ran(publisherMediaType);
  const document = url.href;
  const type = headers.get("content-type");
  if (!FINE_TYPES.has(essenceOf(type))) {
    const cause = `the manifest is served ${type ? `as ${quote(type)}` : "without a Content-Type"}`;
    recorder.report(publisherMediaType, {
      document,
      message: withRedirect(visit, cause),
      cause,
      fix: "serve it with Content-Type: application/json",
    });
  }
}

export function checkPublishers(manifests: readonly CheckedManifest[], host: string, recorder: Recorder): void {
  const identifiers = manifests.flatMap(({ lists }) => identifiersOf(lists[0]?.entries ?? []));
  const publishers = new Set(
    identifiers.flatMap((each) => typeof each === "string" && publisherOf(each)?.toLowerCase() || []),
  );
  if (publishers.size === 0) return recorder.notOffered("no entry names a publisher", publisherForeign);
  recorder.ran(publisherForeign);
  const site = host.replace(/^www\./, "");
  const foreign = [...publishers].filter((each) => !isSameOrBelow(each, site) && !isSameOrBelow(site, each));
  if (foreign.length === 0) return;
  recorder.report(publisherForeign, {
    message: `${host} serves entries of other publishers: ${listed(foreign)}`,
    cause: "foreign",
  });
}
