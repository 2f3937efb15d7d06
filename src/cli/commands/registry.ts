import { assessRegistry } from "../../ard/registry/target.ts";
import { HttpClient } from "../../io/http/client.ts";
import { runChecks } from "../checking.ts";
import type { Invocation } from "../command.ts";
import { parseAddress } from "../http_settings.ts";

export function run(invocation: Invocation): Promise<number> {
  return runChecks(invocation, (target) => {
    const url = parseAddress(target);
    return [(http) => assessRegistry(url, new HttpClient(http, url), { texts: invocation.all("query") })];
  });
}
