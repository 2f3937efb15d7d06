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
import { PROBES } from "./probes/all.ts";
import { FILTER_RULES } from "./client/request_rules.ts";
import { EXPECT_PROBES } from "./probes/relevance/all.ts";
import { rulesDecidedBy } from "./rules.ts";
import { searchText } from "./probes/relevance/text_effect.ts";
import { runProbes } from "./schedule.ts";
import { probesFor } from "./selection.ts";

export interface RegistryOptions extends ConnectionOptions {
  /** Texts that the user knows to find entries. */
  texts?: readonly string[];
  /** The entries that the registry should hold. */
  expected?: readonly JsonObject[];
  revision?: Revision;
  /** The ids of the only rules that are wanted. */
  only?: ReadonlySet<string>;
}

export async function assessRegistry(
  named: URL,
  client: HttpClient,
  { texts = [], expected, revision, only, maxRequests, rate, ledBy, pause }: RegistryOptions,
): Promise<Observations> {
  const base = ledBy ? named : withoutSecrets(named);
  const catalogue = expected ? PROBES : PROBES.filter((probe) => !EXPECT_PROBES.includes(probe));
  const recorder = new Recorder(routeUrl(base, "").href.replace(/\/$/, ""), rulesDecidedBy(catalogue));
  const connection = new Connection(base, client, { maxRequests, rate, ledBy, pause });
  recorder.require(FILTER_RULES.term, searchText);
  const probes = only ? probesFor(catalogue, only) : catalogue;
  await runProbes(probes, new CheckedClient(connection, recorder), texts, { expected, revision });
  recorder.extent = `in ${count(connection.requestsSent, "request")}`;
  recorder.obstacle = connection.obstacle;
  recorder.latency = latencyOf(connection.timings);
  return recorder.observations();
}
