import { assessManifest } from "../../ard/manifest/target.ts";
import { HttpClient } from "../../io/http/client.ts";
import { looksLikeUrl } from "../../io/http/url.ts";
import { runChecks } from "../checking.ts";
import type { Invocation } from "../command.ts";
import { parseAddress } from "../http_settings.ts";

export function run(invocation: Invocation): Promise<number> {
  return runChecks(invocation, (target) => {
    const url = looksLikeUrl(target) ? parseAddress(target) : undefined;
    return [(http) => assessManifest(url ?? target, new HttpClient(http, url), {})];
  });
}
