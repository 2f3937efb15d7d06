import { artifactContent } from "../../artifacts/check_artifact.ts";
import { artifactType, TRUST_PROFILE } from "../../artifacts/content_rules.ts";
import { NEEDS_FOLLOW } from "../../artifacts/fetcher.ts";
import { digestForm, digestMatch, signatureValid, signerNote } from "../../artifacts/trust/rules.ts";
import type { ListedEntry } from "../../engine/inventory.ts";
import type { Rule } from "../../engine/rule.ts";
import type { EntryHistory } from "../../engine/scope.ts";
import { artifactReachable, artifactRegistry } from "./rules.ts";

export type Reach = Pick<ListedEntry, "verified" | "notVerified">;

// With no semicolon, after which a CSV cell would need an apostrophe.
export const UNFOLLOWED = "it is fetched only with --follow";

/** After a finding of these, what was fetched is not known to be the entry's artifact. */
const IDENTIFYING = new Set<Rule>([artifactReachable, artifactType, digestForm, digestMatch]);

/** The same whichever check ended first. */
function firstOf(reasons: string[]): string | undefined {
  return reasons.sort().at(0)?.replace(NEEDS_FOLLOW, UNFOLLOWED);
}

/** How far an entry's inspections came. `unread` is the reason to give if they say nothing of its artifact. */
export function reachOf({ ran, reports, gaps }: EntryHistory, unread?: string): Reach {
  const faults = reports.filter(({ severity }) => severity !== "note");
  const faultOf = (fits: (rule: Rule) => boolean): string | undefined =>
    firstOf(faults.filter(({ rule }) => fits(rule)).map(({ message }) => message));
  const gapOf = (fits: (rule: Rule) => boolean): string | undefined =>
    firstOf(gaps.filter(({ rule }) => fits(rule)).map(({ reason }) => reason));

  const isRead = ran.has(artifactType) || ran.has(artifactRegistry);
  const stop = faultOf((rule) => IDENTIFYING.has(rule)) ??
    gapOf((rule) => rule === artifactReachable) ??
    gapOf((rule) => IDENTIFYING.has(rule) || rule === artifactContent) ??
    (isRead ? undefined : unread);
  if (stop !== undefined) return { verified: "entry", notVerified: stop };

  const doubt = faultOf(({ profile }) => profile === TRUST_PROFILE) ?? gapOf((rule) => rule === signatureValid);
  const isSigned = doubt === undefined && reports.some(({ rule }) => rule === signerNote);
  return { verified: isSigned ? "signature" : "artifact", notVerified: doubt ?? gapOf(() => true) };
}
