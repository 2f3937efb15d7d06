import { folderSite, liveSite } from "../../ard/publisher/site.ts";
import { assessPublisher } from "../../ard/walk/publisher_target.ts";
import { isFolder } from "../../io/files.ts";
import { HttpClient } from "../../io/http/client.ts";
import { looksLikeUrl } from "../../io/http/url.ts";
import { ardSpec, baseUrlOf, walkOptions } from "../options/ard_options.ts";
import { runChecks } from "../checking/run_checks.ts";
import type { Invocation } from "../usage/command.ts";
import { parseAddress } from "../options/http_settings.ts";

export function run(invocation: Invocation): Promise<number> {
  const baseUrl = baseUrlOf(invocation);
  return runChecks(invocation, ardSpec(invocation), (target) => {
    const url = isPath(target) ? undefined : parseAddress(target);
    return [[target, async (http, now) => {
      const client = new HttpClient(http, url);
      const options = await walkOptions(invocation, client, now);
      if (url) return assessPublisher(liveSite(url, client), options);
      return assessPublisher(folderSite(target, http, baseUrl), { ...options, baseUrl, siteFolder: target });
    }]];
  }, (target) => !isPath(target));
}

/** A mistyped or unbuilt folder, such as "dist", must not be looked up as a domain. */
function isPath(target: string): boolean {
  if (looksLikeUrl(target)) return false;
  const [first] = target.split(/[/\\]/);
  return isFolder(target) || /^(\.|[a-z]:$|$)/i.test(first) || !/[.:]|^localhost$/.test(first);
}
