import { valid } from "../../../agentrc/reference/agent/agent.ts";
import { agentName } from "../../../agentrc/reference/agentfile/declarations.ts";
import { buildPackage } from "../../../agentrc/reference/package/build.ts";
import { writeLayout } from "../../../agentrc/reference/package/layout.ts";
import { refreshLock } from "../../../agentrc/reference/package/lock.ts";
import { attempt, IoFailure } from "../../../io/failure.ts";
import { textFindings } from "../../../report/text_findings.ts";
import { sourceDate } from "../../input/clock.ts";
import { EXIT, type Invocation } from "../../usage/command.ts";
import { complain, stderr, stdout } from "../../output/terminal.ts";
import { defaultLayout, withStore } from "./common.ts";

export function run(invocation: Invocation): Promise<number> {
  const [path = "."] = invocation.expectOperands(0, 1);
  return withStore(invocation, async (store) => {
    const agent = valid(await store.agent(path));
    stderr.write(textFindings(agent.warnings, stderr.paint));
    const built = await buildPackage(agent, sourceDate());
    const place = invocation.one("output") ?? defaultLayout(agentName(agent.directives));
    await writeLayout(built, place);
    complain(`wrote ${place}`);
    const lock = await attempt(refreshLock(agent, built));
    if (lock instanceof IoFailure) complain(`the lock is out of date, and was left as it is: ${lock.message}`);
    else if (lock) complain(`refreshed ${lock}`);
    stdout.write(`${built.digest}\n`);
    return EXIT.pass;
  });
}
