import { IoFailure } from "../../io/failure.ts";
import { isSuccess, type Reply } from "../../io/http/client.ts";
import { statusInWords } from "../../io/http/status.ts";
import { lossyText } from "../../io/streams.ts";

export type State = "found" | "missing" | "blocked" | "unreachable" | "catch-all" | "failed" | "none" | "not checked";

/** What one address answered. */
export interface Answer {
  state: State;
  answer: string;
  /** Present when the state is "found". */
  reply?: Reply;
}

const BOT_WALL =
  /cf-chl|cf_chl|just a moment\.\.\.|verify (that )?you are (a )?human|captcha-delivery|security checkpoint/i;

function isHtml({ body }: Reply): boolean {
  return /^\s*</.test(lossyText(body.subarray(0, 4096)));
}

/** Tells apart the ways in which a fetch can come to nothing: each has another fix. */
export function classify(reply: Reply | IoFailure): Answer {
  if (reply instanceof IoFailure) {
    const state = reply.kind === "unreachable"
      ? "unreachable"
      : reply.kind === "unavailable"
      ? "not checked"
      : "failed";
    return { state, answer: reply.message };
  }
  const status = statusInWords(reply.status);
  if (isBotWall(reply)) return { state: "blocked", answer: `${status}, a challenge page for bots` };
  if ([401, 403, 429, 451].includes(reply.status)) return { state: "blocked", answer: status };
  if (reply.status === 404 || reply.status === 410) return { state: "missing", answer: status };
  return isSuccess(reply) ? { state: "found", answer: status, reply } : { state: "failed", answer: status };
}

/** As `classify`, for an address that should hold a manifest. */
export function classifyManifest(reply: Reply | IoFailure): Answer {
  const answer = classify(reply);
  return answer.reply && isHtml(answer.reply)
    ? { state: "catch-all", answer: `${answer.answer} with an HTML page` }
    : answer;
}

function isBotWall(reply: Reply): boolean {
  if (["cf-mitigated", "x-amzn-waf-action", "x-vercel-mitigated"].some((name) => reply.headers.has(name))) return true;
  return reply.status !== 404 && isHtml(reply) && BOT_WALL.test(lossyText(reply.body.subarray(0, 2048)));
}
