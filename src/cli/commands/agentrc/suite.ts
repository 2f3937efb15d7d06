import { ALL_PROFILES, profileNamed, SPEC_LABEL } from "../../../agentrc/profiles.ts";
import { referenceImplementation } from "../../../agentrc/reference/adapter.ts";
import { Store } from "../../../agentrc/reference/store.ts";
import { commandImplementation } from "../../../agentrc/suite/command_adapter.ts";
import { LARGEST_SEED } from "../../../agentrc/suite/harness/draw.ts";
import { runSuite } from "../../../agentrc/suite/suite.ts";
import { listed, quote } from "../../../text/phrases.ts";
import { runJobs } from "../../checking/run_checks.ts";
import { type Invocation, UsageError } from "../../usage/command.ts";
import { reachDirectly } from "../../options/http_settings.ts";
import { onlyRules } from "../../options/named_rules.ts";
import { exitCleanlyOnInterrupt } from "../../../io/signals.ts";

export async function run(invocation: Invocation): Promise<number> {
  invocation.expectOperands(0);
  exitCleanlyOnInterrupt();
  const command = invocation.one("impl");
  const claims = invocation.all("claim").map((name) => {
    const profile = profileNamed(name);
    if (profile) return profile;
    throw new UsageError(
      `there is no profile ${quote(name)}; there are ${listed(ALL_PROFILES.map((each) => each.split("/")[1]))}.`,
    );
  });
  const only = await onlyRules(invocation);
  const seed = invocation.integer("seed", 0, LARGEST_SEED);
  const name = command ?? "the built-in reference";
  return runJobs(invocation, SPEC_LABEL, [[name, (http) => {
    const implementation = command
      ? commandImplementation(command, http.timeoutSeconds)
      : referenceImplementation(new Store(http));
    return runSuite(implementation, {
      name,
      claims,
      only,
      seed,
      command,
      keepIn: invocation.one("keep"),
      onListen: reachDirectly,
    });
  }]]);
}
