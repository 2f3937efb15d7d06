import type { Revision } from "../../ard/model/revision.ts";
import { assessRegistry } from "../../ard/registry/target.ts";
import { fingerprint } from "../../io/digest.ts";
import { HttpClient } from "../../io/http/client.ts";
import { ardSpec } from "../options/ard_options.ts";
import { runChecks } from "../checking/run_checks.ts";
import { type Invocation, UsageError } from "../usage/command.ts";
import { addCommandSecrets } from "../options/command_secrets.ts";
import { parseAddress } from "../options/http_settings.ts";
import { onlyRules } from "../options/named_rules.ts";

const MOST_REQUESTS = 100_000;

export async function run(invocation: Invocation): Promise<number> {
  const rules = await onlyRules(invocation);
  const options = {
    texts: invocation.all("query"),
    ingest: ingestCommand(invocation),
    only: rules && new Set([...rules].map(({ id }) => id)),
    maxRequests: invocation.integer("max-requests", 1, MOST_REQUESTS),
    rate: rateOf(invocation),
    revision: invocation.one("spec") as Revision | undefined,
  };
  const written = invocation.one("expect");
  const needy = [...rules ?? []].find(({ id }) => id.startsWith("expect-"));
  if (needy && written === undefined) throw new UsageError(`--only ${needy.id} needs --expect MANIFEST.`);
  const ingesting = [...rules ?? []].find(({ id }) => id.startsWith("ingest-"));
  if (ingesting && options.ingest === undefined) {
    throw new UsageError(`--only ${ingesting.id} needs --ingest "COMMAND {site}".`);
  }
  const readExpected = written === undefined
    ? undefined
    : await (await import("../options/expectation.ts")).expectationReader(written);
  return runChecks(invocation, ardSpec(invocation), (target) => {
    const url = parseAddress(target);
    return [[target, async (http) => {
      if (options.ingest) addCommandSecrets(http.secrets, options.ingest);
      const { entries, documents = [] } = await readExpected?.(http) ?? {};
      const seen = await assessRegistry(url, new HttpClient(http, url), { ...options, expected: entries });
      return { ...seen, inputs: [...seen.inputs, ...await Promise.all(documents.map(fingerprint))] };
    }]];
  });
}

function ingestCommand(invocation: Invocation): string | undefined {
  const command = invocation.one("ingest");
  if (command === undefined) return undefined;
  if (!command.includes("{site}")) {
    throw new UsageError('--ingest needs {site} where the address of the test site goes, as in "./crawl.sh {site}".');
  }
  const conflict = ["replay", "offline"].find((flag) => invocation.has(flag));
  if (conflict) throw new UsageError(`--ingest changes a live registry, so it cannot be used with --${conflict}.`);
  if (invocation.operands.length > 1 || invocation.has("targets")) {
    throw new UsageError("--ingest fills one registry, so name just one, as an operand.");
  }
  return command;
}

function rateOf(invocation: Invocation): number | undefined {
  if (!invocation.has("rate")) return undefined;
  const rate = Number(invocation.one("rate"));
  if (rate >= 0.01 && Number.isFinite(rate)) return rate;
  throw new UsageError("--rate takes a number of requests a second, from 0.01 up.");
}
