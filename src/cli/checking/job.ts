import type { Observations } from "../../engine/result.ts";
import { offlineNetwork } from "../../engine/run_rules.ts";
import { IoFailure } from "../../io/failure.ts";
import type { ClientSettings } from "../../io/http/client.ts";
import type { Transport } from "../../io/http/transport.ts";
import { OFFLINE_MESSAGE } from "../options/http_settings.ts";

/** Checks one target. */
export type Job = (http: ClientSettings) => Promise<Observations>;

/** Counts the job's requests, and fails it if it needed a network that was forbidden. */
export async function runJob(job: Job, http: ClientSettings): Promise<Observations> {
  let wasForbidden = false;
  let requests = 0;
  const transport: Transport = (request) => {
    requests++;
    return http.transport(request).catch((error) => {
      wasForbidden ||= error instanceof IoFailure && error.isOffline;
      throw error;
    });
  };
  const observations = await job({ ...http, transport });
  // A target that could not be fetched at all has failed for this cause already.
  const hasFailed = observations.findings.some(({ rule, severity }) => rule.precondition && severity === "error");
  if (wasForbidden && !hasFailed) {
    observations.findings.push({
      rule: offlineNetwork,
      severity: "error",
      message: `a check needs the network, and ${OFFLINE_MESSAGE}`,
      fix: "check a saved copy, or --replay a recording",
    });
  }
  return { ...observations, amounts: { ...observations.amounts, requests } };
}
