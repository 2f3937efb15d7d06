import { assessRegistry } from "../../ard/registry/target.ts";
import { HttpClient } from "../../io/http/client.ts";
import { ardSpec } from "../ard_options.ts";
import { runChecks } from "../checking/run_checks.ts";
import type { Invocation } from "../command.ts";
import { parseAddress } from "../http_settings.ts";

export function run(invocation: Invocation): Promise<number> {
  return runChecks(invocation, ardSpec(invocation), (target) => {
    const url = parseAddress(target);
    return [[target, (http) => assessRegistry(url, new HttpClient(http, url), { texts: invocation.all("query") })]];
  });
}
