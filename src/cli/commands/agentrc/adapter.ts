import type { AdapterRequest } from "../../../agentrc/protocol.ts";
import { referenceImplementation } from "../../../agentrc/reference/adapter.ts";
import { AGENTRC_SCHEMAS } from "../../../agentrc/schemas.ts";
import { readInput, STDIN } from "../../../io/files.ts";
import { parseJson } from "../../../document/json/parse_text.ts";
import { faultSentence } from "../../../document/json/schema_fault.ts";
import { LIMITS } from "../../../limits.ts";
import { inertJson } from "../../../report/json.ts";
import { EXIT, type Invocation, UsageError } from "../../usage/command.ts";
import { exitCleanlyOnInterrupt } from "../../../io/signals.ts";
import { stdout } from "../../output/terminal.ts";
import { withStore } from "./common.ts";

export async function run(invocation: Invocation): Promise<number> {
  invocation.expectOperands(0);
  exitCleanlyOnInterrupt();
  const json = await parseJson(await readInput(STDIN, LIMITS.replyBytes));
  if (json.problem) throw new UsageError(`the request on standard input is not JSON: ${json.problem.message}.`);
  const [fault] = AGENTRC_SCHEMAS.explainer("adapter-request").faults(json.value);
  if (fault) throw new UsageError(`${faultSentence(fault, "the request")}.`);
  return withStore(invocation, async (store) => {
    const { reply } = await referenceImplementation(store)(json.value as AdapterRequest, {});
    stdout.write(`${inertJson(reply)}\n`);
    return EXIT.pass;
  });
}
