import { SPEC_LABEL } from "../../../agentrc/profiles.ts";
import { referenceImplementation, unclaimedProfiles } from "../../../agentrc/reference/adapter.ts";
import { SUPPORT_STATEMENT } from "../../../agentrc/reference/runner_support.ts";
import { runSuite } from "../../../agentrc/suite/suite.ts";
import { judge } from "../../../engine/verdict.ts";
import { inertJson } from "../../../report/json.ts";
import { alignColumns } from "../../../report/table.ts";
import { outcomeInWords } from "../../../report/wording.ts";
import { printable } from "../../../text/printable.ts";
import { EXIT, type Invocation } from "../../usage/command.ts";
import { section } from "../../usage/help.ts";
import { reachDirectly } from "../../options/http_settings.ts";
import { exitCleanlyOnInterrupt } from "../../../io/signals.ts";
import { stdout } from "../../output/terminal.ts";
import { withStore } from "./common.ts";

export function run(invocation: Invocation): Promise<number> {
  invocation.expectOperands(0);
  exitCleanlyOnInterrupt();
  return withStore(invocation, async (store) => {
    const { profiles, findings, verdict } = judge(
      await runSuite(referenceImplementation(store), { name: "", onListen: reachDirectly }),
    );
    const unclaimed = await unclaimedProfiles();
    const rows = profiles.map(({ name, status }) => {
      return {
        name,
        status,
        reason: unclaimed.get(name) ?? findings.find(({ rule }) => rule.profile === name)?.message,
      };
    });
    if (invocation.one("format") === "json") {
      stdout.write(`${inertJson({ spec: SPEC_LABEL, profiles: rows, support: SUPPORT_STATEMENT })}\n`);
    } else {
      const table = alignColumns(
        rows.map(({ name, status, reason }) => [name, outcomeInWords(status), printable(reason ?? "")]),
      );
      stdout.write(
        `${section(`Profiles of ${SPEC_LABEL} on this machine`, table)}\n${
          section("Support", alignColumns(Object.entries(SUPPORT_STATEMENT)))
        }`,
      );
    }
    return EXIT[verdict];
  });
}
