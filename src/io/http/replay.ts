import { IoFailure } from "../failure.ts";
import type { Secrets } from "../secrets.ts";
import { tooLarge } from "../streams.ts";
import { bytesOf, type HarEntry, harRequest } from "./har.ts";
import type { Transport } from "./transport.ts";

function keyOf({ method, url, postData }: HarEntry["request"]): string {
  return `${method} ${url}\n${postData?.text ?? ""}`;
}

/** Answers from a recording alone. A repeated request gets its replies in their order, then the last again. */
export function replayed(entries: readonly HarEntry[], secrets: Secrets): Transport {
  const queues = Map.groupBy(entries, ({ request }) => keyOf(request));
  return (request) =>
    Promise.resolve().then(() => {
      const queue = queues.get(keyOf(harRequest(request, secrets)));
      if (!queue) throw new IoFailure("unavailable", "a request is not in the recording");
      const { response, _failure } = queue.length > 1 ? queue.shift()! : queue[0];
      if (_failure || response.status === 0) {
        throw new IoFailure(_failure?.kind ?? "unreachable", _failure?.message ?? "no reply was recorded");
      }
      const body = bytesOf(response.content);
      if (body.length > request.maxBytes) {
        throw tooLarge("the reply", request.maxBytes);
      }
      return {
        status: response.status,
        headers: new Headers(response.headers.map(({ name, value }) => [name, value])),
        body,
      };
    });
}
