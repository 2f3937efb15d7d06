import type { Revision } from "../../ard/model/revision.ts";
import { assessRegistry } from "../../ard/registry/target.ts";
import { fingerprint } from "../../io/digest.ts";
import { HttpClient } from "../../io/http/client.ts";
import { ardSpec } from "../options/ard_options.ts";
import { runChecks } from "../checking/run_checks.ts";
import { type Invocation, UsageError } from "../usage/command.ts";
import { parseAddress } from "../options/http_settings.ts";
import { onlyRules } from "../options/named_rules.ts";

const MOST_REQUESTS = 100_000;

export async function run(invocation: Invocation): Promise<number> {
  const rules = await onlyRules(invocation);
  const options = {
    texts: invocation.all("query"),
    only: rules && new Set([...rules].map(({ id }) => id)),
    maxRequests: invocation.integer("max-requests", 1, MOST_REQUESTS),
    rate: rateOf(invocation),
    revision: invocation.one("spec") as Revision | undefined,
  };
  const written = invocation.one("expect");
  const needy = [...rules ?? []].find(({ id }) => id.startsWith("expect-"));
  if (needy && written === undefined) throw new UsageError(`--only ${needy.id} needs --expect MANIFEST.`);
  const readExpected = written === undefined
    ? undefined
    : await (await import("../options/expectation.ts")).expectationReader(written);
  return runChecks(invocation, ardSpec(invocation), (target) => {
    const url = parseAddress(target);
    return [[target, async (http) => {
      const { entries, documents = [] } = await readExpected?.(http) ?? {};
      const seen = await assessRegistry(url, new HttpClient(http, url), { ...options, expected: entries });
      return { ...seen, inputs: [...seen.inputs, ...await Promise.all(documents.map(fingerprint))] };
    }]];
  });
}

function rateOf(invocation: Invocation): number | undefined {
  if (!invocation.has("rate")) return undefined;
  const rate = Number(invocation.one("rate"));
  if (rate >= 0.01 && Number.isFinite(rate)) return rate;
  throw new UsageError("--rate takes a number of requests a second, from 0.01 up.");
}
