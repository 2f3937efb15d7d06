import { attempt, IoFailure, systemReason } from "../../io/failure.ts";
import { parseJson } from "../../document/json/parse_text.ts";
import { faultSentence } from "../../document/json/schema_fault.ts";
import { killTree } from "../../io/process.ts";
import { lossyText, readLimited, utf8 } from "../../io/streams.ts";
import { LIMITS } from "../../limits.ts";
import { count, shorten } from "../../text/phrases.ts";
import { type AdapterReply, type Implementation, PROTOCOL_VERSION, type Response } from "../protocol.ts";
import { AGENTRC_SCHEMAS } from "../schemas.ts";

/** How the system's shell is given a command, exactly as it was typed. */
export function shellCall(
  command: string,
  os: string,
): { shell: string; args: string[]; windowsRawArguments: boolean } {
  if (os !== "windows") return { shell: "/bin/sh", args: ["-c", command], windowsRawArguments: false };
  // cmd does not understand the usual escaping of quotes. With /s it removes the outer pair and keeps the rest.
  return { shell: "cmd", args: ["/d", "/s", "/c", `"${command}"`], windowsRawArguments: true };
}

/** Runs a shell command once for each request. */
export function commandImplementation(command: string, timeoutSeconds: number): Implementation {
  const { shell, ...call } = shellCall(command, Deno.build.os);
  return async (request, env) => {
    let child: Deno.ChildProcess;
    try {
      child = new Deno.Command(shell, { ...call, env, stdin: "piped", stdout: "piped", stderr: "piped" })
        .spawn();
    } catch (error) {
      return { failure: `it could not be started: ${systemReason(error)}`, printed: "" };
    }
    // An adapter may exit without reading its request.
    new Blob([`${JSON.stringify({ protocol: PROTOCOL_VERSION, ...request })}\n`]).stream().pipeTo(child.stdin).catch(
      () => {},
    );

    const stop = (): void => killTree(child);
    addEventListener("unload", stop);
    const late = Promise.withResolvers<never>();
    const timer = setTimeout(
      late.reject,
      timeoutSeconds * 1000,
      new IoFailure("unreachable", `no reply within ${count(timeoutSeconds, "second")}`),
    );
    const outputs = [child.stdout, child.stderr].map((stream) => readLimited(stream, LIMITS.replyBytes, "its output"));
    const ended = await attempt(Promise.race([Promise.all([child.status, ...outputs] as const), late.promise]));
    clearTimeout(timer);
    removeEventListener("unload", stop);
    if (!(ended instanceof IoFailure)) return responseOf(ended[0].code, ended[1], ended[2]);
    stop();
    return { failure: ended.message, printed: "" };
  };
}

export async function responseOf(
  exitCode: number,
  stdout: Uint8Array,
  stderr: Uint8Array = utf8(""),
): Promise<Response> {
  const log = lossyText(stderr);
  const printed = `${lossyText(stdout)}\n${log}`;
  const lastWords = shorten(log.trim().split("\n").at(-1)!, 200);
  if (exitCode !== 0) return { printed, failure: `it exited with ${exitCode}${lastWords && `: ${lastWords}`}` };
  const json = await parseJson(stdout);
  if (json.problem) return { printed, failure: `its standard output is not one JSON value: ${json.problem.message}` };
  const [fault] = AGENTRC_SCHEMAS.explainer("adapter-reply").faults(json.value);
  if (fault) return { printed, failure: faultSentence(fault, "its reply") };
  // Written again, so that no choice of JSON escapes hides a secret.
  return { reply: json.value as AdapterReply, printed: printed + JSON.stringify(json.value) };
}
