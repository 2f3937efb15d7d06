import type { WalkOptions } from "../../ard/walk/walk_options.ts";
import { onDemand } from "../../artifacts/on_demand.ts";
import { HttpClient } from "../../io/http/client.ts";
import type { NamedJob } from "../checking/run_checks.ts";
import { baseUrlOf, walkOptions } from "../options/ard_options.ts";
import { parseAddress } from "../options/http_settings.ts";
import type { Invocation } from "../usage/command.ts";

const publisherChecks = onDemand(() =>
  Promise.all([import("../../ard/walk/publisher_target.ts"), import("../../ard/publisher/site.ts")])
);

export function siteFolderJob(folder: string, invocation: Invocation, extra?: WalkOptions): NamedJob {
  const baseUrl = baseUrlOf(invocation);
  return [folder, async (http, now) => {
    const [{ assessPublisher }, { folderSite }] = await publisherChecks();
    const options = await walkOptions(invocation, new HttpClient(http), now);
    return assessPublisher(folderSite(folder, http, baseUrl), { ...options, ...extra, baseUrl, siteFolder: folder });
  }];
}

export function liveSiteJob(address: string, invocation: Invocation, extra?: WalkOptions): NamedJob {
  const url = parseAddress(address);
  return [address, async (http, now) => {
    const [{ assessPublisher }, { liveSite }] = await publisherChecks();
    const client = new HttpClient(http, url);
    return assessPublisher(liveSite(url, client), { ...await walkOptions(invocation, client, now), ...extra });
  }];
}
