import { byteString } from "../byte_string.ts";
import { IoFailure } from "../failure.ts";
import type { Secrets } from "../secrets.ts";
import { standInFor } from "../spellings.ts";
import { tooLarge } from "../streams.ts";
import { REDIRECTS, type SentRequest } from "./client.ts";
import { bytesOf, type HarEntry, type HarLog, recordedForm } from "./har.ts";
import type { Transport, WireReply } from "./transport.ts";

/** Whose exchanges these are. */
export type Owner = Pick<HarEntry, "_target" | "_twin">;

type Index = Map<string, HarEntry[]>;

function keyOf(method: string, { url, text }: { url: string; text?: string }): string {
  return `${method} ${url}\n${text ?? ""}`;
}

function indexOf(entries: readonly HarEntry[]): Index {
  return Map.groupBy(entries, ({ request: { method, url, postData } }) => keyOf(method, { url, text: postData?.text }));
}

function hasOrigin({ request }: HarEntry): boolean {
  return request.headers?.some(({ name }) => name.toLowerCase() === "origin") ?? false;
}

function ownerKey({ _target, _twin }: Owner): string {
  return JSON.stringify([_target, _twin]);
}

/** Answers from a recording alone. */
export class Replay {
  readonly #byOwner: Map<string, HarEntry[]>;
  /** For a target that the recording does not name. What only a certain secret obtained is not among them. */
  readonly #common: Index;
  /** Format 1 wrote "***", or a run of "x", where a request held a secret. */
  readonly #maskedKeys: [RegExp, string][] = [];
  readonly #isFormat1: boolean;

  constructor({ entries, _ardCheck }: Pick<HarLog, "entries" | "_ardCheck">) {
    this.#byOwner = Map.groupBy(entries, ownerKey);
    this.#common = indexOf(entries.filter(({ _twin }) => !_twin));
    this.#isFormat1 = _ardCheck?.formatVersion === 1;
    for (const key of this.#isFormat1 ? this.#common.keys() : []) {
      const literal = key.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
      let pattern = literal.replaceAll("\\*\\*\\*", '[^&"\\n]+');
      if (_ardCheck?.headers.length) pattern = pattern.replace(/\bx{2,}\b/g, (run) => `[a-zA-Z]{${run.length}}`);
      if (pattern !== literal) this.#maskedKeys.push([new RegExp(`^${pattern}$`), key]);
    }
  }

  /** A repeated request gets its replies in their order, then the last again. `secrets` learns the stand-ins. */
  transportFor(owner: Owner, secrets: Secrets): Transport {
    const own = this.#byOwner.get(ownerKey(owner));
    const index = own || owner._twin ? indexOf(own ?? []) : this.#common;
    const answered = new Map<HarEntry[], number>();
    return (request) =>
      Promise.resolve().then(() => {
        const queue = this.#find(index, request, secrets) ??
          (this.#byOwner.has(ownerKey({})) ? this.#find(this.#common, request, secrets) : undefined);
        if (!queue) throw new IoFailure("unavailable", "a request is not in the recording");
        const turn = answered.get(queue) ?? 0;
        answered.set(queue, turn + 1);
        const entry = queue[Math.min(turn, queue.length - 1)];
        // A reply to a request without an Origin says nothing of what a browser would get.
        if (new Headers(request.headers).has("origin") && !queue.some(hasOrigin)) {
          throw new IoFailure("unavailable", "the recording holds this request only without an Origin header");
        }
        for (const standIn of entry._standIns ?? []) secrets.add(standIn);
        return this.#replyOf(entry, request);
      });
  }

  #find(index: Index, request: SentRequest, secrets: Secrets): HarEntry[] | undefined {
    const keyWith = (form: SentRequest, scrub = (text: string) => text): string =>
      keyOf(request.method, recordedForm(form, scrub));
    // A browser's recording holds the typed query itself.
    const asSent = keyWith({ ...request, shownUrl: undefined });
    return index.get(keyWith(request)) ??
      index.get(keyWith(request, (text) => secrets.replace(text, (found) => secrets.standInFor(found)))) ??
      // Stored recordings may have these fillers.
      index.get(keyWith(request, (text) => secrets.replace(text, (found) => standInFor(found, "x", "9")))) ??
      index.get(asSent) ??
      index.get(this.#maskedKeys.find(([pattern]) => pattern.test(asSent))?.[1] ?? "");
  }

  #replyOf(entry: HarEntry, request: SentRequest): WireReply {
    const { response: { status, headers, content }, time, _failure, _millisecondsPaced: millisecondsPaced } = entry;
    if (_failure) {
      // Format 1 says only in words that a request timed out.
      const isTimeout = this.#isFormat1 ? _failure.message.startsWith("timed out") : _failure.isTimeout;
      throw new IoFailure(_failure.kind, _failure.message, { isTimeout });
    }
    if (status === 0) throw new IoFailure("unreachable", "no reply was recorded");
    const needsNoBody = REDIRECTS.has(status) || status === 204 || request.method === "HEAD";
    if (!needsNoBody && !content.text && (content.text === undefined || content.size > 0)) {
      throw new IoFailure("unavailable", "the recording does not hold the body of the reply");
    }
    const body = bytesOf(content);
    if (body.length > request.maxBytes) throw tooLarge("the reply", request.maxBytes);
    // Browsers list HTTP/2's pseudo-headers, put repeated headers on lines of one value, and decode values.
    const pairs = headers.filter(({ name }) => !name.startsWith(":")).flatMap(({ name, value }) =>
      value.split(/[\r\n]+/).map((line) => [name, /[\u0100-\uffff]/.test(line) ? byteString(line) : line])
    );
    const milliseconds = Number.isFinite(time) && time >= 0 ? Math.round(time) : undefined;
    return { status, headers: new Headers(pairs), body, milliseconds, millisecondsPaced, isReplayed: true };
  }
}
