import type { Rule } from "../../../engine/rule.ts";
import { MARKER_PUBLISHER } from "../../mock/markers.ts";
import type { Revision } from "../../model/revision.ts";
import { CutShort } from "../client/connection.ts";
import { recordReason } from "../probes/comparison.ts";
import { CommandFailed, type Ingestion } from "./crawl.ts";
import { testForgery } from "./forgery.ts";
import { testIdentifiers } from "./identifiers.ts";
import {
  ingestEscapesDistinct,
  ingestForged,
  ingestIdentifierKept,
  ingestInPage,
  ingestKindsDistinct,
  ingestLeftovers,
  ingestManifest,
  ingestRuns,
} from "./rules.ts";
import { testSources } from "./sources.ts";

/** A site leaves entries behind, so none is offered without the requests to look for them. */
const FEWEST_REQUESTS = 10;

/** Offers one site for each question, since a single odd entry may sink its whole manifest. */
export async function assessIngestion(
  given: Omit<Ingestion, "offered">,
  { revision, only }: { revision?: Revision; only?: ReadonlySet<string> },
): Promise<void> {
  const ingestion: Ingestion = { ...given, offered: [] };
  const { recorder, connection, offered } = ingestion;

  async function ask<Result>(rules: Rule[], test: () => Promise<Result>): Promise<Result | undefined> {
    try {
      if (connection.maxRequests - connection.requestsSent < FEWEST_REQUESTS) {
        throw new CutShort("too few requests were left to look for test entries; raise --max-requests");
      }
      return await test();
    } catch (error) {
      if (!(error instanceof CommandFailed)) return void recordReason(recorder, rules, error);
      recorder.report(ingestRuns, { message: `the command of --ingest failed: ${error.message}`, cause: "command" });
      recorder.notVerified("the command failed", ...rules);
    }
  }

  const takesManifests = await ask([ingestRuns, ingestManifest, ingestInPage], () => testSources(ingestion));
  const questions: [Rule[], () => Promise<void>][] = [
    [[ingestIdentifierKept, ingestKindsDistinct, ingestEscapesDistinct], () => testIdentifiers(ingestion, revision)],
    [[ingestForged], () => testForgery(ingestion)],
  ];
  for (const [rules, test] of questions) {
    if (!takesManifests) recorder.notVerified("no ordinary entry of a manifest was seen in the registry", ...rules);
    else if (!only || rules.some(({ id }) => only.has(id))) await ask(rules, test);
  }

  if (offered.length === 0) return recorder.notOffered("no test site was read", ingestLeftovers);
  recorder.report(ingestLeftovers, {
    message: `the registry was offered test entries of the publisher ${MARKER_PUBLISHER}, and nothing withdraws them`,
    fix: `remove the entries whose identifiers start with urn:air:${MARKER_PUBLISHER}:, and the test sites' addresses`,
  });
}
