import { IoFailure } from "../../io/failure.ts";
import { isSuccess } from "../../io/http/client.ts";
import { statusInWords } from "../../io/http/status.ts";
import type { HeaderList } from "../../io/http/transport.ts";
import { quote } from "../../text/phrases.ts";
import type { Inspection } from "../inspection.ts";
import { mcpCaching, mcpCors } from "./rules.ts";
import { CARD_TYPE } from "./shape.ts";

const CACHING_HEADERS = ["cache-control", "etag", "expires", "last-modified"];
const ALLOW_ORIGIN = "Access-Control-Allow-Origin";
const CLIENT_ORIGIN = "https://consumer.example";
const WITH_ORIGIN = "a request with an Origin header";

/** `headers` are those of the reply that brought the card. */
export async function checkServing(headers: Headers, inspection: Inspection): Promise<void> {
  if (headers.get(ALLOW_ORIGIN) === "*") inspection.ran(mcpCors);
  else await checkAsBrowser(inspection);
  inspection.ran(mcpCaching);
  if (CACHING_HEADERS.some((name) => headers.has(name))) return;
  const fix = "send Cache-Control: public, max-age=3600";
  inspection.report({ rule: mcpCaching, message: "the card is served with no caching header", fix });
}

/** Many servers send the header only when they see an Origin, as they do from a browser. */
async function checkAsBrowser(inspection: Inspection): Promise<void> {
  const { url } = inspection.scope;
  if (!url) return inspection.notVerified(`the card has no address for ${WITH_ORIGIN}`, mcpCors);
  const headers: HeaderList = [["Accept", `${CARD_TYPE}, */*;q=0.1`], ["Origin", CLIENT_ORIGIN]];
  const reply = await inspection.send({ url, headers });
  if (reply instanceof IoFailure) {
    return inspection.notVerified(`${WITH_ORIGIN} was not answered: ${reply.message}`, mcpCors);
  }
  const answer = `${WITH_ORIGIN} got ${statusInWords(reply.status)}`;
  if (reply.status === 429 || reply.status === 503) return inspection.notVerified(answer, mcpCors);
  inspection.ran(mcpCors);
  const allowed = reply.headers.get(ALLOW_ORIGIN);
  if (isSuccess(reply) && (allowed === "*" || allowed === CLIENT_ORIGIN)) return;
  const fault = isSuccess(reply) ? `${ALLOW_ORIGIN} is ${allowed === null ? "missing" : quote(allowed)}` : answer;
  inspection.report({
    rule: mcpCors,
    cause: "not open to every origin",
    message: `${fault}, so not every client in a browser can read the card`,
    fix: `${isSuccess(reply) ? "send" : "serve the card to any origin, with"} ${ALLOW_ORIGIN}: *`,
  });
}
