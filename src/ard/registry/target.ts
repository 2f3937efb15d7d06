import type { JsonObject } from "../../document/json/value.ts";
import { Recorder } from "../../engine/recorder.ts";
import type { Observations } from "../../engine/result.ts";
import type { HttpClient } from "../../io/http/client.ts";
import { withoutSecrets } from "../../io/http/url.ts";
import { count } from "../../text/phrases.ts";
import { routeUrl } from "../model/registry_api.ts";
import type { Revision } from "../model/revision.ts";
import { CheckedClient } from "./client/checked_client.ts";
import { Connection, type ConnectionOptions } from "./client/connection.ts";
import { latencyOf } from "./client/latency.ts";
import { registryReachable } from "./client/route_rules.ts";
import { INGEST_RULES } from "./ingest/rules.ts";
import { reachable } from "./probes/reachable.ts";
import { PROBES } from "./probes/all.ts";
import { FILTER_RULES } from "./client/request_rules.ts";
import { EXPECT_PROBES } from "./probes/relevance/all.ts";
import { rulesDecidedBy } from "./rules.ts";
import { searchText } from "./probes/relevance/text_effect.ts";
import { runProbes } from "./schedule.ts";
import { probesFor } from "./selection.ts";

/** The most requests that looking for ingested entries may take. */
const INGEST_REQUESTS = 100;

export interface RegistryOptions extends ConnectionOptions {
  /** Texts that the user knows to find entries. */
  texts?: readonly string[];
  /** The entries that the registry should hold. */
  expected?: readonly JsonObject[];
  /** A shell command that has the registry ingest {site}. */
  ingest?: string;
  revision?: Revision;
  /** The ids of the only rules that are wanted. */
  only?: ReadonlySet<string>;
}

export async function assessRegistry(
  named: URL,
  client: HttpClient,
  { texts = [], expected, ingest, revision, only, maxRequests, rate, ledBy, pause }: RegistryOptions,
): Promise<Observations> {
  const base = ledBy ? named : withoutSecrets(named);
  const catalogue = expected ? PROBES : PROBES.filter((probe) => !EXPECT_PROBES.includes(probe));
  const ingests = ingest !== undefined && INGEST_RULES.some(({ id }) => !only || only.has(id));
  const rules = [...rulesDecidedBy(catalogue), ...ingests ? INGEST_RULES : []];
  const recorder = new Recorder(routeUrl(base, "").href.replace(/\/$/, ""), rules);
  const connect = (maxRequests?: number): Connection =>
    new Connection(base, client, { maxRequests, rate, ledBy, pause });
  const reserved = ingests && maxRequests ? Math.min(INGEST_REQUESTS, Math.floor(maxRequests / 2)) : 0;
  const connection = connect(maxRequests && maxRequests - reserved);
  recorder.require(FILTER_RULES.term, searchText);
  const probes = only ? probesFor(catalogue, only) : catalogue;
  await runProbes(
    ingests ? [...new Set([reachable, ...probes])] : probes,
    new CheckedClient(connection, recorder),
    texts,
    { expected, revision },
  );
  let { requestsSent } = connection;
  // Last, so that the other probes judge the registry's own data, and not our odd entries.
  if (ingests && recorder.outcomeOf(registryReachable) === "passed") {
    const { assessIngestion } = await import("./ingest/assess.ts");
    const lookout = connect(maxRequests ? maxRequests - requestsSent : INGEST_REQUESTS);
    await assessIngestion({ command: ingest, connection: lookout, recorder }, { revision, only });
    requestsSent += lookout.requestsSent;
  }
  recorder.extent = `in ${count(requestsSent, "request")}`;
  recorder.obstacle = connection.obstacle;
  recorder.latency = latencyOf(connection.timings);
  return recorder.observations();
}
