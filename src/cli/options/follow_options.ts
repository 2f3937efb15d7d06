import type { ArtifactOptions } from "../../artifacts/assess_artifact.ts";
import type { HttpClient } from "../../io/http/client.ts";
import { count, number } from "../../text/phrases.ts";
import type { Invocation } from "../usage/command.ts";
import { stderr } from "../output/terminal.ts";

/** What --follow and --live ask for one target. */
export function followOptions(invocation: Invocation, client: HttpClient, now: Date): ArtifactOptions {
  // With several targets, the line of progress counts those.
  const showsProgress = invocation.operands.length === 1 && !invocation.has("targets") && stderr.isTerminal;
  const onRequest = showsProgress ? requestProgress() : undefined;
  return { client, now, onRequest, mayFollow: invocation.has("follow"), isLive: invocation.has("live") };
}

function requestProgress(): (change: 1 | -1) => void {
  let started = 0;
  let ended = 0;
  return (change) => {
    if (change > 0) started++;
    else ended++;
    stderr.write(ended === started ? "\r\x1b[K" : `\r${number(ended)} of ${count(started, "request")} answered`);
  };
}
