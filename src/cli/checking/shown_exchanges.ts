import type { ShownExchange } from "../../engine/result.ts";
import type { HarEntry } from "../../io/http/har.ts";
import type { Secrets } from "../../io/secrets.ts";
import { shorten } from "../../text/phrases.ts";

const BODY_SHOWN = 2000;

/** Sorted, because the order of concurrent requests differs from run to run. */
export function shownInOrder(entries: HarEntry[], secrets: Secrets): ShownExchange[] {
  return entries.map(shown).map((exchange) => ({ exchange, key: secrets.mask(exchange.request + exchange.response) }))
    .sort((a, b) => a.key < b.key ? -1 : Number(a.key > b.key)).map(({ exchange }) => exchange);
}

/** Without the reply's other headers: Date and its like would make two reports of one input differ. */
function shown({ request, response: { status, content }, _failure }: HarEntry): ShownExchange {
  const line = `${request.method} ${request.url}`;
  const headers = request.headers.map(({ name, value }) => `${name}: ${value}`);
  const body = content.encoding ? "(not text)" : shorten(content.text ?? "", BODY_SHOWN);
  return {
    summary: `${line} → ${_failure ? "no reply" : status}`,
    request: [line, ...headers, "", shorten(request.postData?.text ?? "", BODY_SHOWN)].join("\n").trimEnd(),
    response: _failure?.message ?? `${status} ${content.mimeType}\n\n${body}`.trimEnd(),
  };
}
