import { member } from "../../../document/json/value.ts";
import type { Recorder } from "../../../engine/recorder.ts";
import { quote } from "../../../text/phrases.ts";
import { readIdentity } from "../../manifest/checks/trust_identity.ts";
import { publisherOf } from "../../model/identifier.ts";
import { isSameOrBelow, loadOwnerOf } from "../../model/publisher_domain.ts";
import { reportEvidence } from "./evidence.ts";
import type { Page, PagedRoute } from "./paged_reply.ts";
import { ITEM_RULES } from "./route_rules.ts";

/** ARD puts this duty on the entry, and lets a registry serve entries unverified, so it is only a warning here. */
export async function checkBindings(route: PagedRoute, pages: readonly Page[], recorder: Recorder): Promise<void> {
  for (const { items, exchange } of pages) {
    for (const { identifier, trustManifest } of items) {
      const identity = member(trustManifest, "identity");
      const publisher = publisherOf(identifier)?.toLowerCase();
      if (typeof identity !== "string" || !publisher) continue;
      const { domain, apparentDomain, malformed } = readIdentity(identity);
      const hosts = (malformed?.hosts ?? [domain ?? apparentDomain ?? publisher])
        .filter((host) => !isSameOrBelow(host, publisher));
      if (hosts.length === 0) continue;
      const ownerOf = await loadOwnerOf();
      if (hosts.every((host) => ownerOf(host) === ownerOf(publisher))) continue;
      reportEvidence(recorder, ITEM_RULES[route].termValue, {
        message: "an entry's trust identity belongs to another domain than its publisher",
        expected: `an identity under ${publisher}`,
        actual: `${identifier} with ${quote(identity)}`,
        fix: "reject such entries when they are ingested, since they may be forged",
        exchanges: [exchange],
      });
      break;
    }
  }
}
