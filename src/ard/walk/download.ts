import type { Observations } from "../../engine/result.ts";
import { attempt, IoFailure } from "../../io/failure.ts";
import { type HttpClient, type HttpRequest, isSuccess, type Reply } from "../../io/http/client.ts";
import { statusInWords } from "../../io/http/status.ts";
import { withoutSecrets } from "../../io/http/url.ts";

/** How a target that is an address is asked for, and judged. */
export interface DownloadCheck {
  request?: Pick<HttpRequest, "headers" | "maxBytes">;
  assess(name: string, reply: Reply): Promise<Observations>;
  unreadable(name: string, failure: IoFailure, fix?: string): Observations;
}

const AGENT_CARD_PATH = /\/\.well-known\/agent-card\.json$/;
const OLDER_PATH_FIX = "serve the card here; before A2A 0.3 its place was /.well-known/agent.json, so it may be there";

export async function assessDownload(url: URL, client: HttpClient, check: DownloadCheck): Promise<Observations> {
  const name = withoutSecrets(url).href;
  const reply = await attempt(client.send({ url, ...check.request }));
  if (reply instanceof IoFailure) {
    return check.unreadable(name, new IoFailure(reply.kind, `cannot fetch ${name}: ${reply.message}`));
  }
  const fix = reply.status === 404 && AGENT_CARD_PATH.test(url.pathname) ? OLDER_PATH_FIX : undefined;
  const observations = isSuccess(reply)
    ? await check.assess(name, reply)
    : check.unreadable(name, new IoFailure("missing", `${name} answered ${statusInWords(reply.status)}`), fix);
  const wasRecognised = observations.extent !== undefined;
  if (wasRecognised) return observations;
  return { ...observations, obstacle: (await import("../model/obstacle.ts")).obstacleIn(reply) };
}
