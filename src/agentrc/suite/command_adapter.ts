import { parseJson } from "../../document/json/parse_text.ts";
import { faultSentence } from "../../document/json/schema_fault.ts";
import { exitFailure, runShell } from "../../io/shell.ts";
import { lossyText, utf8 } from "../../io/streams.ts";
import { count } from "../../text/phrases.ts";
import { type AdapterReply, type Implementation, PROTOCOL_VERSION, type Response } from "../protocol.ts";
import { AGENTRC_SCHEMAS } from "../schemas.ts";

/** Runs a shell command once for each request. */
export function commandImplementation(command: string, timeoutSeconds: number): Implementation {
  return async (request, env) => {
    const input = `${JSON.stringify({ protocol: PROTOCOL_VERSION, ...request })}\n`;
    const { ending, exitCode, failure, stdout, stderr } = await runShell(command, { timeoutSeconds, env, input });
    if (exitCode !== undefined) return responseOf(exitCode, stdout, stderr);
    if (ending === "timed-out") return { failure: `no reply within ${count(timeoutSeconds, "second")}`, printed: "" };
    return { failure: failure!, printed: "" };
  };
}

export async function responseOf(
  exitCode: number,
  stdout: Uint8Array,
  stderr: Uint8Array = utf8(""),
): Promise<Response> {
  const printed = `${lossyText(stdout)}\n${lossyText(stderr)}`;
  const failure = exitFailure(exitCode, stderr);
  if (failure) return { printed, failure };
  const json = await parseJson(stdout);
  if (json.problem) return { printed, failure: `its standard output is not one JSON value: ${json.problem.message}` };
  const [fault] = AGENTRC_SCHEMAS.explainer("adapter-reply").faults(json.value);
  if (fault) return { printed, failure: faultSentence(fault, "its reply") };
  // Written again, so that no choice of JSON escapes hides a secret.
  return { reply: json.value as AdapterReply, printed: printed + JSON.stringify(json.value) };
}
