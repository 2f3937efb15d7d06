import { type Revision, specLabel } from "../../ard/model/revision.ts";
import type { WalkOptions } from "../../ard/walk/walk_options.ts";
import type { HttpClient } from "../../io/http/client.ts";
import { FORMATS_WITH_ENTRIES } from "../../report/formats.ts";
import { type Invocation, UsageError } from "../usage/command.ts";
import { followOptions } from "./follow_options.ts";
import { parseAddress } from "./http_settings.ts";
import { onlyRules } from "./named_rules.ts";
import { isRequested } from "../output/report_requests.ts";

export async function walkOptions(invocation: Invocation, client: HttpClient, now: Date): Promise<WalkOptions> {
  return {
    ...followOptions(invocation, client, now),
    revision: invocation.one("spec") as Revision | undefined,
    listsEntries: isRequested(invocation, ...FORMATS_WITH_ENTRIES),
    only: await onlyRules(invocation),
  };
}

export function baseUrlOf(invocation: Invocation): URL | undefined {
  const written = invocation.one("base-url");
  return written === undefined ? undefined : siteAddress(written, "--base-url");
}

export function siteAddress(written: string, setting: string): URL {
  const url = parseAddress(written);
  if (url.username || url.password || url.search || url.hash) {
    throw new UsageError(`${setting} takes a site's public address, with no user name, query or fragment.`);
  }
  return url;
}

export function ardSpec(invocation: Invocation): string {
  return specLabel(invocation.one("spec") as Revision | undefined);
}
