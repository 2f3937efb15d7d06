import { assessClient } from "../../ard/consumer/client/assess_client.ts";
import { assessReader } from "../../ard/consumer/reader/assess.ts";
import { READER_RULES } from "../../ard/consumer/reader/rules.ts";
import type { Revision } from "../../ard/model/revision.ts";
import { runJobs } from "../checking/run_checks.ts";
import { ardSpec } from "../options/ard_options.ts";
import { addCommandSecrets } from "../options/command_secrets.ts";
import { reachDirectly } from "../options/http_settings.ts";
import { onlyRules } from "../options/named_rules.ts";
import { type Invocation, UsageError } from "../usage/command.ts";
import { CONCURRENCY } from "../usage/flags.ts";

export async function run(invocation: Invocation): Promise<number> {
  invocation.expectOperands(0);
  const command = invocation.one("impl") ?? "";
  const isReader = command.includes("{site}");
  if (isReader === command.includes("{registry}")) {
    throw new UsageError(
      '--impl takes a command with either {site} or {registry}, as in --impl "node read.mjs {site}".',
    );
  }
  const rules = await onlyRules(invocation);
  const foreign = [...rules ?? []].find((rule) => READER_RULES.includes(rule) !== isReader);
  if (foreign) {
    throw new UsageError(`--only ${foreign.id} needs a command with ${isReader ? "{registry}" : "{site}"}.`);
  }
  const options = {
    only: rules && new Set([...rules].map(({ id }) => id)),
    atOnce: invocation.integer("concurrency", 1, CONCURRENCY.mostAsked),
    revision: invocation.one("spec") as Revision | undefined,
    onListen: reachDirectly,
  };
  const assess = isReader ? assessReader : assessClient;
  return runJobs(invocation, ardSpec(invocation), [[
    command,
    ({ timeoutSeconds, secrets }) => {
      addCommandSecrets(secrets, command);
      return assess(command, { ...options, timeoutSeconds });
    },
  ]]);
}
